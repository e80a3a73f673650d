// Calls to the service. Every URL is relative, so the page works under a proxy's path prefix.

/**
 * @typedef {object} Call
 * @property {string} path without a leading slash
 * @property {Record<string, string | number | boolean | undefined>} [parameters]
 * @property {"POST" | "DELETE"} [method] GET if absent
 * @property {{type: string, text: string}} [body] without one, a POST sends its parameters as a form
 * @property {string} [token]
 * @property {number} [waitSeconds] for a route that answers sooner than a deadline would
 *
 * @typedef {object} Answer a reply of /solve
 * @property {number} n
 * @property {number | null} count
 * @property {string} [count_text]
 * @property {number} elapsed_ms
 * @property {number} cpu_ms
 * @property {boolean} cached
 * @property {any[]} solutions
 * @property {string | null} [next_cursor]
 * @property {number} [squares_tried]
 * @property {number} [checks]
 */

// The server counts no larger board, not even as a job.
export const LARGEST_COUNTED = 29;
// Proxies refuse long URLs.
const LONGEST_QUERY = 2000;
// The server's deadline for a request that names none, unless its operator has set another.
const DEFAULT_DEADLINE_S = 30;
// The page waits this much longer than the deadline, and then takes the server to be hung.
const TRANSFER_S = 5;
export const FORM = "application/x-www-form-urlencoded";
const TEMPORARY_CODES = ["unreachable", "overloaded", "unavailable"];

/** A refusal by the server, with its `detail` as the message, or the lack of any answer. */
export class ApiError extends Error {
    /** @param {{code: string, detail: string}} problem */
    constructor({ code, detail }) {
        super(detail);
        this.code = code;
    }
}

/** @param {unknown} error @param {string[]} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** @param {unknown} error */
export const isTooSlow = (error) => hasCode(error, "too-expensive", "timed-out");

/** Whether the same request may well succeed later. @param {unknown} error */
export const isTemporary = (error) => hasCode(error, ...TEMPORARY_CODES);

/** Omits what is absent or empty, and keeps squares readable. @param {Call["parameters"]} parameters */
export function queryText(parameters = {}) {
    return Object.entries(parameters)
        .filter(([, value]) => value !== undefined && value !== "")
        .map(([name, value]) => `${name}=${encodeURIComponent(`${value}`)}`)
        .join("&")
        .replaceAll("%3A", ":")
        .replaceAll("%2C", ",")
        .replaceAll("'", "%27");
}

/** What goes on the wire. @param {Call} call */
export function httpRequest({ path, parameters, method, body }) {
    const query = queryText(parameters);
    if (!body && (method === "POST" || query.length > LONGEST_QUERY))
        return { method: "POST", url: path, body: { type: FORM, text: query } };
    return { method: method ?? "GET", url: query ? `${path}?${query}` : path, body };
}

/** @param {Response} response @param {string} body */
function errorOf(response, body) {
    const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    const detail = `The server, or a proxy before it, answered with status ${response.status}.`;
    return new ApiError(isOurs ? JSON.parse(body) : { code: "unreachable", detail });
}

/** The reply's text. After an abort it always throws. @param {Call} call @param {AbortSignal} signal */
export async function fetchText(call, signal) {
    const { method, url, body } = httpRequest(call);
    const headers = new Headers();
    if (body) headers.set("Content-Type", body.type);
    if (call.token) headers.set("Authorization", `Bearer ${call.token}`);
    const seconds =
        call.waitSeconds ?? Number(call.parameters?.timeout ?? DEFAULT_DEADLINE_S) + TRANSFER_S;
    const expiry = new AbortController();
    const timer = setTimeout(() => expiry.abort(), seconds * 1000);
    const either = AbortSignal.any([signal, expiry.signal]);
    let response, text;
    try {
        response = await fetch(url, {
            method,
            headers,
            body: body?.text,
            signal: either,
            cache: "no-store",
        });
        text = await response.text();
    } catch {
        signal.throwIfAborted();
        const detail = expiry.signal.aborted
            ? `The server has not answered within ${seconds} s.`
            : "The server does not answer. Is it still running?";
        throw new ApiError({ code: "unreachable", detail });
    } finally {
        clearTimeout(timer);
    }
    signal.throwIfAborted();
    if (!response.ok) throw errorOf(response, text);
    return text;
}

/** @param {Call} call @param {AbortSignal} signal @returns {Promise<any>} */
export async function fetchJson(call, signal) {
    return JSON.parse(await fetchText(call, signal));
}

/** JSON.parse rounds above 2^53. @param {{count: number | null, count_text?: string | null}} reply */
export function exactCount(reply) {
    return BigInt(reply.count_text ?? reply.count ?? 0);
}
