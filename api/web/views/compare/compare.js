// Compare: the three algorithms over a range of n. One request runs at a time, so that the times
// do not disturb each other and the server is never buried.
import { showCurl } from "../../components/curl.js";
import { showHeadline } from "../../components/headline.js";
import { clearNotice, showError } from "../../components/notice.js";
import { Plot, range } from "../../components/plot.js";
import { fetchJson, isTooSlow, LARGEST_COUNTED } from "../../lib/api.js";
import { element, elementOfType, input, onSubmit, setText } from "../../lib/dom.js";
import { formatInteger } from "../../lib/format.js";
import { LatestTask } from "../../lib/tasks.js";
import { integerFromUrl, saveInUrl } from "../../lib/url-state.js";
import { ALGORITHMS, answerOf, saving, showResultsTable } from "./results-table.js";
import { timePlot } from "./time-plot.js";

/** @typedef {import("./results-table.js").Run} Run */
/** @typedef {import("./results-table.js").Row} Row */

// From one n to the next, a run of any length grows at least this much.
const LEAST_GROWTH = 5;

/** @param {Run | undefined} run */
const timeOf = (run) => answerOf(run)?.cpu_ms;

/** How far the fast counter is ahead on the largest board with both times. @param {Row[]} rows */
function speedupSentence(rows) {
    for (const { n, runs } of [...rows].reverse()) {
        const [two, fast] = [timeOf(runs["2d"]), timeOf(runs.fast)];
        if (!two || !fast) continue;
        const factor = Math.round(two / fast);
        return factor < 2
            ? ""
            : `At n = ${n}, fast is ${formatInteger(factor)} times as quick as 2-D.`;
    }
    return "";
}

export class Compare {
    #plot = new Plot(element("plot"));
    #running = new LatestTask();
    /** @type {Row[]} */
    #rows = [];
    /** In seconds, for each run. */
    #timeout = 0;
    #isRunning = false;

    constructor() {
        input("from").value = `${integerFromUrl("from", 1, LARGEST_COUNTED) ?? 8}`;
        input("to").value = `${integerFromUrl("to", 1, LARGEST_COUNTED) ?? 12}`;
        onSubmit("range", () => {
            this.#reset();
            this.#run();
        });
        element("stop").addEventListener("click", () => {
            this.#running.stop();
            this.#end();
        });
        this.#reset();
    }

    /** A comparison that was left unfinished goes on, and a finished one keeps its times. */
    enter() {
        if (this.#isRunning) this.#run();
    }

    #reset() {
        const ends = [input("from").valueAsNumber, input("to").valueAsNumber];
        const [from, to] = [Math.min(...ends), Math.max(...ends)];
        this.#timeout = Number(elementOfType("timeout", HTMLSelectElement).value);
        saveInUrl({ view: "compare", from, to });
        clearNotice();
        this.#rows = range(from, to).map((n) => ({ n, runs: {} }));
        this.#isRunning = true;
    }

    async #run() {
        const signal = this.#running.start();
        try {
            for (const [i, row] of this.#rows.entries())
                for (const name of ALGORITHMS)
                    if (!answerOf(row.runs[name]) && row.runs[name] !== "too slow")
                        await this.#time(row, name, this.#rows[i - 1]?.runs[name], signal);
        } catch (error) {
            showError(error, signal, () => elementOfType("range", HTMLFormElement).requestSubmit());
        }
        if (!signal.aborted) this.#end();
    }

    /**
     * @param {Row} row @param {string} algorithm @param {Run | undefined} before its run on n - 1
     * @param {AbortSignal} signal
     */
    async #time(row, algorithm, before, signal) {
        const timeout = this.#timeout;
        const expected = typeof before === "object" ? before.elapsed_ms * LEAST_GROWTH : 0;
        const wouldTimeOut = before === "too slow" || expected > timeout * 1000;
        row.runs[algorithm] = wouldTimeOut ? "too slow" : "running";
        this.#show();
        if (wouldTimeOut) return;
        const call = { path: "solve", parameters: { n: row.n, algorithm, cache: false, timeout } };
        showCurl(call);
        try {
            row.runs[algorithm] = await fetchJson(call, signal);
        } catch (error) {
            if (!isTooSlow(error)) throw error;
            row.runs[algorithm] = "too slow";
        }
    }

    #end() {
        this.#isRunning = false;
        for (const { runs } of this.#rows)
            for (const name of ALGORITHMS) if (runs[name] === "running") delete runs[name];
        this.#show();
    }

    #show() {
        const rows = this.#rows;
        if (!this.#isRunning && document.activeElement === element("stop")) element("run").focus();
        elementOfType("stop", HTMLButtonElement).disabled = !this.#isRunning;
        showResultsTable(rows);
        const series = ALGORITHMS.map((name) => ({
            name,
            points: rows.flatMap(({ n, runs }) => {
                const milliseconds = timeOf(runs[name]);
                return milliseconds === undefined ? [] : [{ n, milliseconds }];
            }),
        }));
        this.#plot.show((area) => timePlot(area, rows[0].n, rows[rows.length - 1].n, series));
        this.#showSummary();
    }

    /** The median, since one run on a busy machine can be far off. */
    #showSummary() {
        const percents = this.#rows.flatMap((row) => saving(row) ?? []);
        percents.sort((one, other) => one - other);
        element("headline").ariaBusy = `${this.#isRunning}`;
        setText(element("advice"), speedupSentence(this.#rows));
        if (percents.length === 0) {
            if (this.#isRunning) return showHeadline("…", "No times to compare yet", "waiting");
            return showHeadline("No times", "2-D and 1-D did not both finish", "waiting");
        }
        const middle = (percents.length - 1) / 2;
        const median = Math.round((percents[Math.floor(middle)] + percents[Math.ceil(middle)]) / 2);
        const verb = median < 0 ? "more time for 1-D than for 2-D" : "of 2-D’s time saved by 1-D";
        showHeadline(`${Math.abs(median)}%`, `${verb} (median)`);
    }
}
