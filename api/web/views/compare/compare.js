// Compare: the three algorithms over a range of n. One request runs at a time, so that the times
// do not disturb each other and the server is never buried.
import { saveInUrl, integerFromUrl } from "../../lib/url-state.js";
import { fetchJson, exactCount, isTooSlow, LatestTask } from "../../lib/api.js";
import { showHeadline } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import { elementOfType, html, input, onSubmit, element, setText } from "../../lib/dom.js";
import { clearNotice, showError } from "../../components/notice.js";
import { Plot, range } from "../../components/plot.js";
import { timePlot } from "./time-plot.js";
import { formatDuration, formatInteger } from "../../lib/format.js";

/** @typedef {import("../../lib/api.js").Answer | "running" | "too slow"} Run */
/** @typedef {{n: number, runs: Record<string, Run | undefined>}} Row */

const ALGORITHMS = ["2d", "1d", "fast"];
const LARGEST_COUNTED = 29;
// From one n to the next, a run of any length grows at least this much.
const LEAST_GROWTH = 5;

/** @param {AbortSignal} lifetime */
export function openCompare(lifetime) {
    input("from").value = `${integerFromUrl("from", 1, LARGEST_COUNTED) ?? 8}`;
    input("to").value = `${integerFromUrl("to", 1, LARGEST_COUNTED) ?? 12}`;
    new Compare(lifetime).run();
}

/** @param {Run | undefined} run */
const timeOf = (run) => (typeof run === "object" ? run.cpu_ms : undefined);

/** The share of 2-D's time that 1-D saves, in percent. @param {Row} row */
function saving({ runs }) {
    const [two, one] = [timeOf(runs["2d"]), timeOf(runs["1d"])];
    return two && one ? Math.round(100 * (1 - one / two)) : undefined;
}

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

/** @param {Row} row */
function tableRow(row) {
    const counts = Object.values(row.runs).flatMap((run) =>
        typeof run === "object" ? [formatInteger(exactCount(run))] : [],
    );
    const times = ALGORITHMS.map((name) => {
        const run = row.runs[name] ?? "";
        if (typeof run === "object") return html("td", {}, formatDuration(run.cpu_ms));
        return html("td", { class: "muted" }, run);
    });
    const percent = saving(row);
    return html(
        "tr",
        {},
        html("th", { scope: "row" }, `${row.n}`),
        html("td", {}, [...new Set(counts)].join(" ≠ ")),
        ...times,
        html("td", {}, percent === undefined ? "" : `${percent}%`.replace("-", "−")),
    );
}

class Compare {
    /** @type {Row[]} */
    #rows = [];
    #isRunning = false;

    /** @param {AbortSignal} lifetime */
    constructor(lifetime) {
        this.running = new LatestTask(lifetime);
        this.plot = new Plot(element("plot"), lifetime);
        onSubmit("range", () => this.run());
        element("stop").addEventListener("click", () => {
            this.running.stop();
            this.#end();
        });
    }

    async run() {
        const signal = this.running.start();
        const ends = [input("from").valueAsNumber, input("to").valueAsNumber];
        const [from, to] = [Math.min(...ends), Math.max(...ends)];
        const timeout = Number(elementOfType("timeout", HTMLSelectElement).value);
        saveInUrl({ view: "compare", from, to });
        clearNotice();
        this.#rows = range(from, to).map((n) => ({ n, runs: {} }));
        this.#isRunning = true;
        try {
            for (const [i, row] of this.#rows.entries())
                for (const name of ALGORITHMS)
                    await this.#time(row, name, this.#rows[i - 1]?.runs[name], timeout, signal);
        } catch (error) {
            showError(error, signal, () => elementOfType("range", HTMLFormElement).requestSubmit());
        }
        if (!signal.aborted) this.#end();
    }

    /**
     * @param {Row} row @param {string} algorithm @param {Run | undefined} before its run on n - 1
     * @param {number} timeout in seconds @param {AbortSignal} signal
     */
    async #time(row, algorithm, before, timeout, signal) {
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
        element("times").replaceChildren(...rows.map(tableRow));
        const series = ALGORITHMS.map((name) => ({
            name,
            points: rows.flatMap(({ n, runs }) => {
                const milliseconds = timeOf(runs[name]);
                return milliseconds === undefined ? [] : [{ n, milliseconds }];
            }),
        }));
        this.plot.show((area) => timePlot(area, rows[0].n, rows[rows.length - 1].n, series));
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
