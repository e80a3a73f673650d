// Browse: the count of a board, and its solutions one by one.
import { urlParameter, saveInUrl, integerBetween, integerFromUrl } from "../../lib/url-state.js";
import { fetchJson, exactCount, isTooSlow, LatestTask, httpRequest } from "../../lib/api.js";
import { Board } from "../../components/board.js";
import { setUpCopyButton } from "../../components/copy-button.js";
import { showHeadline, setUpSizeField } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import {
    setEnabled,
    elementOfType,
    input,
    onPress,
    element,
    addShortcuts,
    setText,
    setWrappedText,
} from "../../lib/dom.js";
import { LARGEST_JOB } from "../jobs/jobs.js";
import { clearNotice, isTemporary, showError, showNotice } from "../../components/notice.js";
import { readSquares } from "../../lib/squares.js";
import { formatDuration, formatInteger, plural } from "../../lib/format.js";

/** @typedef {import("../../lib/api.js").Answer} Answer */
/** @typedef {import("../../lib/api.js").Call} Call */

const LARGEST_DRAWN = 256;
// Beyond this even the first solution in order is out of reach, so the view shows samples.
const LARGEST_ORDERED = 32;
// Beyond this an offset is slow enough that the next solution is better asked for by cursor.
const LARGEST_BY_OFFSET = 16;
// The characters of a solution that fit a line in large type.
const LONGEST_HEADING = 36;
const LARGEST_POSITION = Number.MAX_SAFE_INTEGER;

/** @param {AbortSignal} lifetime */
export function openBrowse(lifetime) {
    new Browse(lifetime).load();
}

class Browse {
    #n = urlParameter("n") ?? "8";
    #k = integerFromUrl("k", 1, LARGEST_POSITION) ?? 1;
    #unique = input("unique");
    #format = elementOfType("format", HTMLSelectElement);
    #board = new Board(element("board"));
    #last = LARGEST_POSITION;
    /** @type {{k: number, cursor: string} | undefined} */
    #following;
    #solution = "";
    /** The count failed for a reason that may have passed. */
    #lacksCount = false;
    /** Why the server will not count this board. */
    #refusal = "";

    /** @param {AbortSignal} lifetime */
    constructor(lifetime) {
        this.counting = new LatestTask(lifetime);
        this.listing = new LatestTask(lifetime);
        this.formatting = new LatestTask(lifetime);
        this.#unique.checked = urlParameter("unique") === "true";
        this.#format.value = urlParameter("format") ?? "compact";
        this.#format.value ||= "compact";
        setUpSizeField(this.#n, (n) => this.#restart(n));
        this.#unique.addEventListener("change", () => this.#restart(this.#n));
        this.#format.addEventListener("change", () => this.#reformat());
        input("k").addEventListener("change", () => this.#jump(input("k").value));
        onPress("previous", () => this.#go(this.#k - 1));
        onPress("next", () => this.#go(this.#k + 1));
        addShortcuts({ ArrowLeft: "previous", ArrowRight: "next" }, lifetime);
        setUpCopyButton(element("copy"), element("solution"));
    }

    load() {
        clearNotice();
        this.#last = LARGEST_POSITION;
        this.#following = undefined;
        this.#show("");
        this.#count();
        this.#list();
    }

    /** Undefined if the board cannot be drawn. */
    get #size() {
        return integerBetween(this.#n, 1, LARGEST_DRAWN);
    }

    get #isSampled() {
        return (this.#size ?? 0) > LARGEST_ORDERED;
    }

    get #problem() {
        return { n: this.#n, unique: this.#unique.checked || undefined };
    }

    /** @returns {Call} */
    get #listCall() {
        const skipped = this.#k - 1;
        if (this.#isSampled)
            return { path: "solve", parameters: { n: this.#n, mode: "one", seed: skipped } };
        const place =
            this.#following?.k === this.#k
                ? { cursor: this.#following.cursor }
                : { offset: skipped };
        return { path: "solve", parameters: { ...this.#problem, limit: 1, ...place } };
    }

    /** @param {string} n */
    #restart(n) {
        this.#n = n;
        this.#k = 1;
        this.load();
    }

    /** @param {string} typed */
    #jump(typed) {
        const k = integerBetween(typed.replace(/[,\s]/g, ""), 1, Infinity);
        if (k) this.#go(Math.min(k, Math.max(this.#last, 1)));
        else showNotice("Solutions are numbered 1, 2, 3 and so on.");
    }

    /** @param {number} k */
    #go(k) {
        this.#clearNotice();
        this.#k = k;
        if (this.#lacksCount) this.#count();
        this.#list();
    }

    /** A refusal to count still holds, and without it the buttons would move from under the pointer. */
    #clearNotice() {
        if (element("notice").textContent !== this.#refusal) clearNotice();
    }

    async #count() {
        const signal = this.counting.start();
        this.#lacksCount = false;
        this.#refusal = "";
        showHeadline("…", "Counting", "waiting");
        setText(element("total"), "");
        element("as-job").hidden = true;
        try {
            /** @type {Answer} */
            const answer = await fetchJson({ path: "solve", parameters: this.#problem }, signal);
            const count = exactCount(answer);
            const noun = plural(count, this.#unique.checked ? "unique solution" : "solution");
            const time = `${formatDuration(answer.elapsed_ms)}${answer.cached ? ", then cached" : ""}`;
            showHeadline(formatInteger(count), `${noun}, counted in ${time}`);
            setText(element("total"), `of ${formatInteger(count)}`);
            this.#last = Math.min(Number(count), LARGEST_POSITION);
            if (count > 0 && this.#k > this.#last) this.#go(this.#last);
            else this.#showPosition();
        } catch (error) {
            if (!signal.aborted) this.#showCountError(error);
            showError(error, signal, () => this.load());
        }
    }

    /** @param {unknown} error */
    #showCountError(error) {
        this.#lacksCount = isTemporary(error);
        if (error instanceof Error && !this.#lacksCount) this.#refusal = error.message;
        if (!isTooSlow(error)) return showHeadline("No count", "", "waiting");
        showHeadline("Too many", "to count while you wait");
        const offer = elementOfType("as-job", HTMLAnchorElement);
        offer.hidden = !integerBetween(this.#n, 1, LARGEST_JOB);
        offer.setAttribute(
            "href",
            httpRequest({ path: "", parameters: { view: "jobs", ...this.#problem } }).url,
        );
    }

    async #list() {
        const signal = this.listing.start();
        const call = this.#listCall;
        this.#saveInUrl();
        this.#showPosition();
        showCurl({ path: "solve", parameters: this.#problem }, ...(this.#size ? [call] : []));
        element("board").ariaBusy = `${Boolean(this.#size)}`;
        if (!this.#size) return;
        try {
            /** @type {Answer} */
            const { solutions, next_cursor: cursor } = await fetchJson(call, signal);
            const usesCursor = cursor && this.#size > LARGEST_BY_OFFSET;
            this.#following = usesCursor ? { k: this.#k + 1, cursor } : undefined;
            this.#show(solutions[0] ?? "");
        } catch (error) {
            if (signal.aborted) return;
            this.#show("");
            showError(error, signal, () => this.load());
        }
        element("board").ariaBusy = "false";
    }

    #saveInUrl() {
        const format = this.#format.value === "compact" ? undefined : this.#format.value;
        saveInUrl({ ...this.#problem, k: this.#k > 1 ? this.#k : undefined, format });
    }

    #showPosition() {
        const exists = Boolean(this.#size) && this.#last > 0;
        setText(element("k-label"), this.#isSampled ? "Sample" : "Solution");
        input("k").value = exists ? `${this.#k}` : "";
        input("k").disabled = !exists;
        setEnabled("previous", exists && this.#k > 1);
        setEnabled("next", exists && this.#k < this.#last);
    }

    /** @param {string} solution in the compact form; empty for none */
    #show(solution) {
        const n = this.#size;
        this.#solution = solution;
        const label = solution ? `The solution ${solution}` : undefined;
        if (n) this.#board.show({ n, queens: readSquares(solution, n), label });
        else this.#board.showNothing();
        element("export").hidden = !solution;
        const picture = { path: "board.svg", parameters: { solution: solution.slice(1, -1) } };
        const save = elementOfType("save", HTMLAnchorElement);
        save.href = httpRequest(picture).url;
        save.download = `queens-${n}-${this.#k}.svg`;
        this.#showInFormat();
    }

    #reformat() {
        this.#clearNotice();
        this.#saveInUrl();
        this.#showInFormat();
    }

    /** The server writes the formats: a full board has one completion, itself. */
    async #showInFormat() {
        const signal = this.formatting.start();
        const format = this.#format.value;
        showText(format === "compact" ? this.#solution : "");
        if (format === "compact" || !this.#solution) return;
        try {
            const parameters = { n: this.#n, queens: this.#solution, mode: "first", format };
            const [written] = (await fetchJson({ path: "solve", parameters }, signal)).solutions;
            showText(asText(written));
        } catch (error) {
            showError(error, signal, () => this.#showInFormat());
        }
    }
}

/** @param {string} text */
function showText(text) {
    setWrappedText(element("solution"), text, text.includes("\n") ? /$/ : /(?<=[,/])/);
    element("solution").classList.toggle("long", text.length > LONGEST_HEADING);
    element("solution").classList.toggle("grid", text.includes("\n"));
}

/** JSON, with each row of a grid on a line of its own. @param {string | unknown[]} solution */
function asText(solution) {
    if (typeof solution === "string") return solution;
    const entries = solution.map((entry) => JSON.stringify(entry));
    return `[${entries.join(typeof solution[0] === "number" ? "," : ",\n ")}]`;
}
