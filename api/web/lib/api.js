// Calls to the service. Every URL is relative, so the page works under a proxy's path prefix.

/**
 * @typedef {object} Call
 * @property {string} path without a leading slash
 * @property {Record<string, string | number | boolean | undefined>} [parameters]
 * @property {"POST" | "DELETE"} [method] GET if absent
 * @property {string} [token]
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
 * @property {[number, number][]} [blocked]
 */

// Proxies refuse long URLs.
const LONGEST_QUERY = 2000;

/** A refusal by the server, with its `detail` as the message, or the lack of any answer. */
export class ApiError extends Error {
    /** @param {{code: string, detail: string}} problem */
    constructor({ code, detail }) {
        super(detail);
        this.code = code;
    }
}

/** @param {unknown} error @returns {error is ApiError} */
export function isTooSlow(error) {
    return error instanceof ApiError && ["too-expensive", "timed-out"].includes(error.code);
}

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
export function httpRequest({ path, parameters, method }) {
    const query = queryText(parameters);
    if (method === "POST" || query.length > LONGEST_QUERY)
        return { method: "POST", url: path, form: query };
    return { method: method ?? "GET", url: query ? `${path}?${query}` : path };
}

/** @param {Response} response @param {string} body */
function errorOf(response, body) {
    const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    const detail = `The server, or a proxy before it, answered with status ${response.status}.`;
    return new ApiError(isOurs ? JSON.parse(body) : { code: "unreachable", detail });
}

/** The reply's text. After an abort it always throws. @param {Call} call @param {AbortSignal} signal */
export async function fetchText(call, signal) {
    const { method, url, form } = httpRequest(call);
    const headers = new Headers();
    if (form) headers.set("Content-Type", "application/x-www-form-urlencoded");
    if (call.token) headers.set("Authorization", `Bearer ${call.token}`);
    let response, body;
    try {
        response = await fetch(url, { method, headers, body: form, signal, cache: "no-store" });
        body = await response.text();
    } catch {
        signal.throwIfAborted();
        const detail = "The server does not answer. Is it still running?";
        throw new ApiError({ code: "unreachable", detail });
    }
    signal.throwIfAborted();
    if (!response.ok) throw errorOf(response, body);
    return body;
}

/** @param {Call} call @param {AbortSignal} signal @returns {Promise<any>} */
export async function fetchJson(call, signal) {
    return JSON.parse(await fetchText(call, signal));
}

/** JSON.parse rounds above 2^53. @param {{count: number | null, count_text?: string | null}} reply */
export function exactCount(reply) {
    return BigInt(reply.count_text ?? reply.count ?? 0);
}

/** Work of which only the newest matters: each start aborts the one before. */
export class LatestTask {
    #controller = new AbortController();
    #lifetime;

    /** @param {AbortSignal} lifetime aborts everything */
    constructor(lifetime) {
        this.#lifetime = lifetime;
        lifetime.addEventListener("abort", () => this.stop());
    }

    start() {
        this.stop();
        if (!this.#lifetime.aborted) this.#controller = new AbortController();
        return this.#controller.signal;
    }

    stop() {
        this.#controller.abort();
    }
}
