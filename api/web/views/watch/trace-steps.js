// The steps of /trace, loaded page by page. Each step links to the queens above it, so the board
// at any step is at hand without a replay, and stepping back costs as little as stepping forward.
import { fetchJson } from "../../lib/api.js";
import { LatestTask } from "../../lib/tasks.js";

/**
 * @typedef {object} Step
 * @property {"start" | "place" | "reject" | "remove" | "solution"} action
 * @property {number} row 0 at the start
 * @property {number} column
 * @property {string} [solution]
 * @property {Step} [above] the step that placed the lowest queen above this one
 * @property {number} tried squares tried so far
 * @property {number} found solutions so far
 */

const PAGE_SIZE = 5000;
// A large board has billions of steps, and the tab keeps all that it has loaded.
const MOST_STEPS = 500_000;

export class TraceSteps {
    /** @type {Step[]} */
    steps = [{ action: "start", row: 0, column: 0, tried: 0, found: 0 }];
    /** The search has no steps after these. */
    isComplete = false;
    /** @type {string | undefined} */
    #cursor;
    /** @type {Step | undefined} */
    #lowest;
    /** @type {Promise<void> | undefined} */
    #loading;
    #request = new LatestTask();
    #willLoad;

    /** @param {number} n @param {() => void} willLoad called before each page is asked for */
    constructor(n, willLoad) {
        this.n = n;
        this.#willLoad = willLoad;
    }

    /** Aborts the loading, so that every call that waits for steps throws. */
    stop() {
        this.#request.stop();
    }

    get last() {
        return this.steps.length - 1;
    }

    get canGrow() {
        return !this.isComplete && this.last < MOST_STEPS;
    }

    /** The next page. @returns {import("../../lib/api.js").Call} */
    get call() {
        return { path: "trace", parameters: { n: this.n, limit: PAGE_SIZE, cursor: this.#cursor } };
    }

    /** Loads up to step `index`, or as far as there is. @param {number} index @param {AbortSignal} signal */
    async loadUpTo(index, signal) {
        while (this.last < index && this.canGrow) {
            this.#willLoad();
            this.#loading ??= this.#load().finally(() => (this.#loading = undefined));
            await this.#loading;
            signal.throwIfAborted();
        }
    }

    /** The first solution after step `index`, or else the last step. @param {number} index @param {AbortSignal} signal */
    async nextSolution(index, signal) {
        do {
            index++;
            if (index > this.last) await this.loadUpTo(index, signal);
        } while (index <= this.last && this.steps[index].action !== "solution");
        return Math.min(index, this.last);
    }

    async #load() {
        const page = await fetchJson(this.call, this.#request.start());
        for (const step of page.steps) this.#add(step);
        this.#cursor = page.next_cursor;
        this.isComplete = page.next_cursor === null;
    }

    /** @param {Step} step as the server sent it */
    #add({ action, row, column, solution }) {
        const before = this.steps[this.last];
        if (action === "remove") this.#lowest = this.#lowest?.above;
        const step = {
            action,
            row: row ?? before.row,
            column,
            solution,
            above: this.#lowest,
            tried: before.tried + Number(action === "place" || action === "reject"),
            found: before.found + Number(action === "solution"),
        };
        if (action === "place") this.#lowest = step;
        this.steps.push(step);
    }
}

/** From the top row down. @param {Step} step */
export function queensAbove(step) {
    const queens = [];
    for (let each = step.above; each; each = each.above)
        queens.unshift({ row: each.row, column: each.column });
    return queens;
}
