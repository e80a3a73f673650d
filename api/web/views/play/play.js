// Play: place queens and block squares, while the server says what can still become of the board.
import { urlParameter, saveInUrl, integerBetween } from "../../lib/url-state.js";
import { fetchJson, exactCount, isTooSlow, LatestTask } from "../../lib/api.js";
import { BoardInput } from "../../components/board-input.js";
import { Board } from "../../components/board.js";
import { showHeadline, setUpSizeField } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import { setEnabled, input, onPress, element, setText } from "../../lib/dom.js";
import { clearNotice, showError, showNotice } from "../../components/notice.js";
import { setUpPasting } from "./paste.js";
import { changed, describe, LARGEST_PLAYED, sceneOf } from "./position.js";
import { attackLine, conflicts, includes, readSquares, writeSquares } from "../../lib/squares.js";
import { formatDuration, formatInteger, plural, squareName } from "../../lib/format.js";

/** @typedef {import("../../lib/squares.js").Square} Square */
/** @typedef {import("./position.js").Position} Position */

// A count that takes longer is no longer feedback on a click.
const COUNT_TIMEOUT_S = 3;

/** @param {AbortSignal} lifetime */
export function openPlay(lifetime) {
    const n = urlParameter("n") ?? "8";
    const size = playedSize(n);
    const texts = ["queens", "blocked"].map((name) => urlParameter(name) ?? "");
    const [queens, blocked] = texts.map((text) => readSquares(text, size));
    new Play({ n, queens, blocked }, lifetime).refresh();
    if (size && texts.some((text) => losesSquares(text, size)))
        showNotice(`Part of the address was left out: write squares as row:column, up to ${size}.`);
}

/** @param {string} text @param {number} n */
function losesSquares(text, n) {
    const entries = new Set(text.split(/[<>,]/).filter((entry) => !/^\s*_?\s*$/.test(entry)));
    return readSquares(text, n).length < entries.size;
}

/** 0 if the board cannot be played on. @param {string} n */
const playedSize = (n) => integerBetween(n, 1, LARGEST_PLAYED) ?? 0;

class Play {
    #board = new Board(element("board"));
    #input = new BoardInput(this.#board.surface, (square, action) => this.#act(square, action));
    #position;
    /** @type {Position[]} */
    #history = [];
    /** The queens that one completion adds. @type {Square[]} */
    #missing = [];

    /** @param {Position} position @param {AbortSignal} lifetime */
    constructor(position, lifetime) {
        this.#position = position;
        this.asking = new LatestTask(lifetime);
        setUpSizeField(position.n, (n) => this.#move({ n, queens: [], blocked: [] }));
        setUpPasting(() => this.#position, this.#move.bind(this), lifetime);
        onPress("hint", () => this.#hint());
        onPress("finish", () => {
            const queens = [...this.#position.queens, ...this.#missing];
            this.#move({ ...this.#position, queens });
        });
        onPress("clear", () => this.#move({ n: this.#position.n, queens: [], blocked: [] }));
        onPress("undo", () => {
            this.#position = this.#history.pop() ?? this.#position;
            this.refresh();
        });
    }

    /** @param {Square} square @param {import("../../components/board-input.js").Action} action */
    #act(square, action) {
        const tool = input("block-tool").checked ? "block" : "queen";
        this.#move(changed(this.#position, square, action === "tool" ? tool : action));
    }

    /** @param {Position} position */
    #move(position) {
        this.#history.push(this.#position);
        this.#position = position;
        this.refresh();
    }

    #hint() {
        const [square] = this.#missing;
        this.#draw(square);
        this.#input.moveTo(square);
        setText(element("advice"), `Try ${squareName(square)}.`);
    }

    /** @param {Square} [hint] */
    #draw(hint) {
        const n = playedSize(this.#position.n);
        if (n) this.#board.show(sceneOf(this.#position, hint));
        else this.#board.showNothing();
        this.#input.update(n, (square) => describe(this.#position, square));
    }

    /** @param {Square[]} missing */
    #setCompletion(missing) {
        this.#missing = missing;
        setEnabled("hint", missing.length > 0);
        setEnabled("finish", missing.length > 0);
    }

    async refresh() {
        const signal = this.asking.start();
        const { n, queens, blocked } = this.#position;
        const problem = { n, queens: writeSquares(queens), blocked: writeSquares(blocked) };
        const counting = { path: "solve", parameters: { ...problem, timeout: COUNT_TIMEOUT_S } };
        const finding = { path: "solve", parameters: { ...problem, mode: "one" } };
        saveInUrl({ view: "play", ...problem });
        showCurl(counting, finding);
        clearNotice();
        input("size").value = n;
        setText(element("advice"), "");
        setEnabled("undo", this.#history.length > 0);
        setEnabled("clear", queens.length + blocked.length > 0);
        this.#setCompletion([]);
        this.#draw();
        if (this.#showConflict()) return;
        showHeadline("…", "Looking ahead", "waiting");
        try {
            // One completion comes fast even where there are too many to count.
            if (await this.#find(finding, signal)) await this.#count(counting, signal);
        } catch (error) {
            if (!signal.aborted) showHeadline("No answer", "", "waiting");
            showError(error, signal, () => this.refresh());
        }
    }

    #showConflict() {
        const pairs = conflicts(this.#position.queens);
        if (pairs.length === 0) return false;
        const [one, other] = pairs[0];
        const figure = `${pairs.length} ${plural(pairs.length, "attack")}`;
        showHeadline(figure, "No completion is possible", "bad");
        const queens = `The queens on ${squareName(one)} and ${squareName(other)}`;
        setText(element("advice"), `${queens} share a ${attackLine(one, other)}.`);
        return true;
    }

    /** True if there is something to count. @param {import("../../lib/api.js").Call} call @param {AbortSignal} signal */
    async #find(call, signal) {
        const { n, queens } = this.#position;
        const [solution] = (await fetchJson(call, signal)).solutions;
        if (!solution) {
            showHeadline("Dead end", "No solution fits this board", "bad");
            if (queens.length > 0)
                setText(element("advice"), "Take a queen back, and try another square.");
            return false;
        }
        this.#setCompletion(
            readSquares(solution, playedSize(n)).filter((each) => !includes(queens, each)),
        );
        if (queens.length === Number(n)) showHeadline("Solved", "No queen attacks another", "good");
        return queens.length < Number(n);
    }

    /** @param {import("../../lib/api.js").Call} call @param {AbortSignal} signal */
    async #count(call, signal) {
        try {
            const answer = await fetchJson(call, signal);
            const count = exactCount(answer);
            const time = formatDuration(answer.elapsed_ms);
            showHeadline(
                formatInteger(count),
                `${plural(count, "completion")} left, counted in ${time}`,
            );
        } catch (error) {
            if (!isTooSlow(error)) throw error;
            showHeadline("Solvable", "Too many completions to count now");
        }
    }
}
