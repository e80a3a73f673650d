// Play: place queens and block squares, while the server says what can still become of the board.
import { fromAddress, remember, wholeBetween } from "../../lib/url-state.js";
import { ask, exactCount, isTooSlow, Latest } from "../../lib/api.js";
import { BoardInput } from "../../components/board-input.js";
import { Board } from "../../components/board.js";
import { headline, sizeField } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import { enable, input, onPress, part, write } from "../../lib/dom.js";
import { clearNotice, report, showNotice } from "../../components/notice.js";
import { offerPasting } from "./paste.js";
import { changed, describe, LARGEST_PLAYED, sceneOf } from "./position.js";
import { attackLine, conflicts, includes, readSquares, writeSquares } from "../../lib/squares.js";
import { duration, grouped, plural, squareName } from "../../lib/format.js";

/** @typedef {import("../../lib/squares.js").Square} Square */
/** @typedef {import("./position.js").Position} Position */

// A count that takes longer is no longer feedback on a click.
const COUNT_TIMEOUT_S = 3;

/** @param {AbortSignal} lifetime */
export function openPlay(lifetime) {
    const n = fromAddress("n") ?? "8";
    const size = playedSize(n);
    const texts = ["queens", "blocked"].map((name) => fromAddress(name) ?? "");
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
const playedSize = (n) => wholeBetween(n, 1, LARGEST_PLAYED) ?? 0;

class Play {
    #board = new Board(part("board"));
    #input = new BoardInput(this.#board.surface, (square, action) => this.#act(square, action));
    #position;
    /** @type {Position[]} */
    #history = [];
    /** The queens that one completion adds. @type {Square[]} */
    #missing = [];

    /** @param {Position} position @param {AbortSignal} lifetime */
    constructor(position, lifetime) {
        this.#position = position;
        this.asking = new Latest(lifetime);
        sizeField(position.n, (n) => this.#move({ n, queens: [], blocked: [] }));
        offerPasting(() => this.#position, this.#move.bind(this), lifetime);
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
        write(part("advice"), `Try ${squareName(square)}.`);
    }

    /** @param {Square} [hint] */
    #draw(hint) {
        const n = playedSize(this.#position.n);
        if (n) this.#board.show(sceneOf(this.#position, hint));
        else this.#board.showNothing();
        this.#input.update(n, (square) => describe(this.#position, square));
    }

    /** @param {Square[]} missing */
    #offer(missing) {
        this.#missing = missing;
        enable("hint", missing.length > 0);
        enable("finish", missing.length > 0);
    }

    async refresh() {
        const signal = this.asking.start();
        const { n, queens, blocked } = this.#position;
        const problem = { n, queens: writeSquares(queens), blocked: writeSquares(blocked) };
        const counting = { path: "solve", parameters: { ...problem, timeout: COUNT_TIMEOUT_S } };
        const finding = { path: "solve", parameters: { ...problem, mode: "one" } };
        remember({ view: "play", ...problem });
        showCurl(counting, finding);
        clearNotice();
        input("size").value = n;
        write(part("advice"), "");
        enable("undo", this.#history.length > 0);
        enable("clear", queens.length + blocked.length > 0);
        this.#offer([]);
        this.#draw();
        if (this.#showConflict()) return;
        headline("…", "Looking ahead", "waiting");
        try {
            // One completion comes fast even where there are too many to count.
            if (await this.#find(finding, signal)) await this.#count(counting, signal);
        } catch (error) {
            if (!signal.aborted) headline("No answer", "", "waiting");
            report(error, signal, () => this.refresh());
        }
    }

    #showConflict() {
        const pairs = conflicts(this.#position.queens);
        if (pairs.length === 0) return false;
        const [one, other] = pairs[0];
        const figure = `${pairs.length} ${plural(pairs.length, "attack")}`;
        headline(figure, "No completion is possible", "bad");
        const queens = `The queens on ${squareName(one)} and ${squareName(other)}`;
        write(part("advice"), `${queens} share a ${attackLine(one, other)}.`);
        return true;
    }

    /** True if there is something to count. @param {import("../../lib/api.js").Call} call @param {AbortSignal} signal */
    async #find(call, signal) {
        const { n, queens } = this.#position;
        const [solution] = (await ask(call, signal)).solutions;
        if (!solution) {
            headline("Dead end", "No solution fits this board", "bad");
            if (queens.length > 0)
                write(part("advice"), "Take a queen back, and try another square.");
            return false;
        }
        this.#offer(readSquares(solution, playedSize(n)).filter((each) => !includes(queens, each)));
        if (queens.length === Number(n)) headline("Solved", "No queen attacks another", "good");
        return queens.length < Number(n);
    }

    /** @param {import("../../lib/api.js").Call} call @param {AbortSignal} signal */
    async #count(call, signal) {
        try {
            const answer = await ask(call, signal);
            const count = exactCount(answer);
            const time = duration(answer.elapsed_ms);
            headline(grouped(count), `${plural(count, "completion")} left, counted in ${time}`);
        } catch (error) {
            if (!isTooSlow(error)) throw error;
            headline("Solvable", "Too many completions to count now");
        }
    }
}
