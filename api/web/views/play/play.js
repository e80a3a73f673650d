// Play: place queens and block squares, while the server says what can still become of the board.
import { BoardInput } from "../../components/board-input.js";
import { Board } from "../../components/board.js";
import { showCurl } from "../../components/curl.js";
import { showHeadline } from "../../components/headline.js";
import { clearNotice, showError, showNotice } from "../../components/notice.js";
import { SizeField } from "../../components/size-field.js";
import { exactCount, fetchJson, isTooSlow } from "../../lib/api.js";
import { element, input, onPress, setEnabled, setText } from "../../lib/dom.js";
import {
    counted,
    formatDuration,
    formatInteger,
    formatPercent,
    plural,
    squareName,
} from "../../lib/format.js";
import {
    allSquares,
    attackLine,
    conflicts,
    countAttacks,
    includes,
    readSquares,
    writeSquares,
} from "../../lib/squares.js";
import { LatestTask } from "../../lib/tasks.js";
import { saveInUrl, urlParameter } from "../../lib/url-state.js";
import { PasteBox } from "./paste.js";
import {
    changed,
    describe,
    isClue,
    LARGEST_PLAYED,
    ownQueens,
    positionFromUrl,
    sceneOf,
    startPosition,
    urlStateOf,
} from "./position.js";
import { PuzzleControls } from "./puzzle.js";

/**
 * @typedef {import("../../lib/api.js").Call} Call
 * @typedef {import("../../lib/squares.js").Square} Square
 * @typedef {import("./position.js").Position} Position
 */

// A count that takes longer is no longer feedback on a click.
const COUNT_TIMEOUT_S = 3;

/** @param {string} text */
const advise = (text) => setText(element("advice"), text);

/** @param {Position} position */
function callsFor({ n, queens, blocked }) {
    const problem = { n, queens: writeSquares(queens), blocked: writeSquares(blocked) };
    return {
        finding: { path: "solve", parameters: { ...problem, mode: "one" } },
        counting: { path: "solve", parameters: { ...problem, timeout: COUNT_TIMEOUT_S } },
        shading: { path: "heatmap", parameters: { ...problem, timeout: COUNT_TIMEOUT_S } },
    };
}

/** The reply, or undefined if it would take too long. @param {Call} call @param {AbortSignal} signal */
function fetchIfQuick(call, signal) {
    return fetchJson(call, signal).catch((error) => {
        if (!isTooSlow(error)) throw error;
    });
}

export class Play {
    #size = new SizeField({ initial: 8, largest: LARGEST_PLAYED }, (n) =>
        this.#move(startPosition(n)),
    );
    #board = new Board(element("board"));
    #input = new BoardInput(this.#board.surface, (square, action) => this.#act(square, action));
    #paste = new PasteBox((position) => this.#move(position));
    #puzzle;
    #loading = new LatestTask();
    #position;
    /** @type {Position[]} */
    #history = [];
    /** The queens that one completion adds. @type {Square[]} */
    #missing = [];
    /** @type {Square | undefined} */
    #hint;
    /** For each square, the share of the completions with a queen on it. @type {number[][] | undefined} */
    #shares;

    constructor() {
        const { position, isWhole } = positionFromUrl(this.#size.n);
        this.#position = position;
        this.#puzzle = new PuzzleControls(position, (next) => this.#move(next));
        if (!isWhole) {
            const advice = `write squares as row:column, up to ${position.n}`;
            // After `enter`, which clears the notice.
            queueMicrotask(() => showNotice(`Part of the address was left out: ${advice}.`));
        }
        input("shade").checked = urlParameter("shade") === "true";
        input("shade").addEventListener("change", () => this.#refresh());
        onPress("hint", () => this.#showHint());
        onPress("finish", () => {
            const queens = [...this.#position.queens, ...this.#missing];
            this.#move({ ...this.#position, queens });
        });
        onPress("clear", () => this.#move(startPosition(this.#position.n, this.#position.puzzle)));
        onPress("undo", () => {
            this.#position = this.#history.pop() ?? this.#position;
            this.#refresh();
        });
    }

    enter() {
        this.#paste.enter();
        this.#refresh();
    }

    /** @param {Square} square @param {import("../../components/board-input.js").Action} action */
    #act(square, action) {
        if (isClue(this.#position, square)) return advise("That queen is a clue, and stays.");
        const tool = input("block-tool").checked ? "block" : "queen";
        this.#move(changed(this.#position, square, action === "tool" ? tool : action));
    }

    /** @param {Position} position */
    #move(position) {
        this.#history.push(this.#position);
        this.#position = position;
        this.#refresh();
    }

    #showHint() {
        [this.#hint] = this.#missing;
        this.#draw();
        this.#input.moveTo(this.#hint);
        advise(`Try ${squareName(this.#hint)}.`);
    }

    #draw() {
        const position = this.#position;
        /** @param {Square} square */
        const shareOf = (square) => {
            const share = this.#shares?.[square.row - 1][square.column - 1];
            return share && !includes(position.queens, square) ? share : 0;
        };
        const shares = allSquares(position.n).map((square) => ({
            ...square,
            share: shareOf(square),
        }));
        this.#board.show({
            ...sceneOf(position, this.#hint),
            shares: shares.filter(({ share }) => share > 0),
        });
        this.#input.update(position.n, (square) => {
            const share = shareOf(square);
            return (
                describe(position, square) +
                (share ? `, in ${formatPercent(share)} of the solutions` : "")
            );
        });
    }

    /** @param {Square[]} missing */
    #setCompletion(missing) {
        this.#missing = missing;
        setEnabled("hint", missing.length > 0);
        setEnabled("finish", missing.length > 0);
    }

    /** Shows all that needs no reply. */
    #showPosition() {
        const position = this.#position;
        clearNotice();
        advise("");
        this.#size.n = position.n;
        this.#paste.show(position);
        this.#puzzle.show(position);
        setEnabled("undo", this.#history.length > 0);
        setEnabled("clear", ownQueens(position).length + position.blocked.length > 0);
        this.#setCompletion([]);
        this.#hint = this.#shares = undefined;
        this.#draw();
    }

    async #refresh() {
        const signal = this.#loading.start();
        const { finding, counting, shading } = callsFor(this.#position);
        const shades = input("shade").checked;
        saveInUrl({ ...urlStateOf(this.#position), shade: shades || undefined });
        showCurl(counting, finding, ...(shades ? [shading] : []));
        this.#showPosition();
        if (this.#showConflict()) return;
        showHeadline("…", "Looking ahead", "waiting");
        try {
            // One completion comes fast even where there are too many to count.
            if (!(await this.#find(finding, signal))) return;
            const isCounted = await this.#count(counting, signal);
            if (shades && !(isCounted && (await this.#shade(shading, signal))))
                advise("There are too many completions to shade. Place more queens first.");
        } catch (error) {
            if (!signal.aborted) showHeadline("No answer", "", "waiting");
            showError(error, signal, () => this.#refresh());
        }
    }

    #showConflict() {
        const { queens } = this.#position;
        const [pair] = conflicts(queens);
        if (!pair) return false;
        showHeadline(counted(countAttacks(queens), "attack"), "No completion is possible", "bad");
        advise(
            `The queens on ${pair.map(squareName).join(" and ")} share a ${attackLine(...pair)}.`,
        );
        return true;
    }

    /** True if there is something to count. @param {Call} call @param {AbortSignal} signal */
    async #find(call, signal) {
        const { n, queens } = this.#position;
        const [solution] = (await fetchJson(call, signal)).solutions;
        if (!solution) {
            showHeadline("Dead end", "No solution fits this board", "bad");
            if (ownQueens(this.#position).length > 0)
                advise("Take a queen back, and try another square.");
            return false;
        }
        this.#setCompletion(readSquares(solution, n).filter((each) => !includes(queens, each)));
        if (queens.length === n) showHeadline("Solved", "No queen attacks another", "good");
        return queens.length < n;
    }

    /** False if it would take too long. @param {Call} call @param {AbortSignal} signal */
    async #count(call, signal) {
        const answer = await fetchIfQuick(call, signal);
        if (!answer) {
            showHeadline("Solvable", "Too many completions to count now");
            return false;
        }
        const count = exactCount(answer);
        const time = formatDuration(answer.elapsed_ms);
        showHeadline(
            formatInteger(count),
            `${plural(count, "completion")} left, counted in ${time}`,
        );
        return true;
    }

    /** False if it would take too long. @param {Call} call @param {AbortSignal} signal */
    async #shade(call, signal) {
        /** @type {{count: number, squares: number[][]} | undefined} */
        const heatmap = await fetchIfQuick(call, signal);
        if (!heatmap) return false;
        this.#shares = heatmap.squares.map((row) =>
            row.map((solutions) => solutions / heatmap.count),
        );
        this.#draw();
        return true;
    }
}
