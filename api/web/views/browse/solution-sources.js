// The two ways in which Browse finds its k-th solution. Each `fetch` gives it in the compact form,
// or an empty string if there is none, and `calls` gives the requests to show as curl lines.
import { fetchJson } from "../../lib/api.js";

/**
 * @typedef {import("../../lib/api.js").Call} Call
 * @typedef {{n: number, unique?: true}} Problem
 */

// Beyond this an offset is slow enough that the next solution is better asked for by cursor.
const LARGEST_BY_OFFSET = 16;

/**
 * Has the server write a solution in a format: a full board has one completion, itself.
 * @param {number} n @param {string} solution @param {string} format @returns {Call}
 */
export function formatCall(n, solution, format) {
    return { path: "solve", parameters: { n, queens: solution, mode: "first", format } };
}

export class OrderedSolutions {
    last = Number.MAX_SAFE_INTEGER;
    #problem;
    /** @type {Map<number, string>} by k */
    #cursors = new Map();

    /** @param {Problem} problem */
    constructor(problem) {
        this.#problem = problem;
    }

    /** @param {number} k @param {string} [format] @returns {Call[]} */
    calls(k, format) {
        const place = this.#cursors.has(k) ? { cursor: this.#cursors.get(k) } : { offset: k - 1 };
        return [{ path: "solve", parameters: { ...this.#problem, limit: 1, ...place, format } }];
    }

    /** @param {number} k @param {AbortSignal} signal @returns {Promise<string>} */
    async fetch(k, signal) {
        const { solutions, next_cursor: cursor } = await fetchJson(this.calls(k)[0], signal);
        if (cursor && this.#problem.n > LARGEST_BY_OFFSET) this.#cursors.set(k + 1, cursor);
        return solutions[0] ?? "";
    }
}

/** Here k is the seed. With `unique`, a draw gives way to the least solution of its class. */
export class RandomSolutions {
    last = 2 ** 32 - 1;
    #problem;
    /** @type {{k: number, drawn: string, least: string} | undefined} */
    #latestClass;

    /** @param {Problem} problem */
    constructor(problem) {
        this.#problem = problem;
    }

    /** @param {number} k @param {string} [format] @returns {Call[]} */
    calls(k, format) {
        const known = this.#latestClass;
        if (known?.k !== k) return [this.#drawCall(k, format)];
        const formatting = format ? [formatCall(this.#problem.n, known.least, format)] : [];
        return [this.#drawCall(k), verifyCall(known.drawn), ...formatting];
    }

    /** @param {number} k @param {AbortSignal} signal @returns {Promise<string>} */
    async fetch(k, signal) {
        const [drawn = ""] = (await fetchJson(this.#drawCall(k), signal)).solutions;
        if (!drawn || !this.#problem.unique) return drawn;
        const least = (await fetchJson(verifyCall(drawn), signal)).canonical;
        this.#latestClass = { k, drawn, least };
        return least;
    }

    /** @param {number} seed @param {string} [format] @returns {Call} */
    #drawCall(seed, format) {
        return { path: "solve", parameters: { n: this.#problem.n, mode: "random", seed, format } };
    }
}

/** @param {string} solution @returns {Call} */
const verifyCall = (solution) => ({
    path: "verify",
    parameters: { solution: solution.slice(1, -1) },
});
