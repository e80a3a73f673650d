// An invisible grid over a board, for the pointer, the keyboard and screen readers.
import { html } from "../lib/dom.js";
import { allSquares } from "../lib/squares.js";
import { squareName } from "../lib/format.js";

/** @typedef {import("../lib/squares.js").Square} Square */
/** @typedef {"tool" | "queen" | "block" | "clear"} Action `tool` is whichever the user has chosen */

/** @type {Record<string, Action>} */
const ACTIONS = {
    Enter: "tool",
    " ": "tool",
    q: "queen",
    x: "block",
    Delete: "clear",
    Backspace: "clear",
};

/** @type {Record<string, [number, number]>} rows and columns to move by */
const MOVES = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    Home: [0, -Infinity],
    End: [0, Infinity],
    PageUp: [-Infinity, 0],
    PageDown: [Infinity, 0],
};

export class BoardInput {
    #grid = html("div", { role: "grid", "aria-label": "Board", "aria-describedby": "keys" });
    /** @type {HTMLElement[][]} */
    #cells = [];
    #current = { row: 1, column: 1 };
    #act;

    /** @param {HTMLElement} surface @param {(square: Square, action: Action) => void} act */
    constructor(surface, act) {
        this.#act = act;
        surface.append(this.#grid);
        this.#grid.addEventListener("keydown", (event) => this.#press(event));
    }

    /** @param {number} n @param {(square: Square) => string} describe */
    update(n, describe) {
        if (n !== this.#cells.length) this.#build(n);
        for (const square of allSquares(n))
            this.#cell(square).ariaLabel = `${squareName(square)}: ${describe(square)}`;
    }

    /** Makes `square` the one that Tab reaches. @param {Square} square */
    moveTo(square) {
        this.#cell(this.#current).tabIndex = -1;
        this.#cell(square).tabIndex = 0;
        this.#current = square;
    }

    /** @param {Square} square */
    #cell({ row, column }) {
        return this.#cells[row - 1][column - 1];
    }

    /** @param {number} n */
    #build(n) {
        const hadFocus = this.#grid.contains(document.activeElement);
        this.#cells = Array.from({ length: n }, () => []);
        for (const square of allSquares(n)) {
            const cell = html("div", { role: "gridcell", tabindex: -1 });
            cell.addEventListener("focus", () => this.moveTo(square));
            cell.addEventListener("click", () => this.#act(square, "tool"));
            cell.addEventListener("contextmenu", (event) => {
                event.preventDefault();
                this.#act(square, "block");
            });
            this.#cells[square.row - 1].push(cell);
        }
        this.#grid.replaceChildren(
            ...this.#cells.map((row) => html("div", { role: "row" }, ...row)),
        );
        this.#current = { row: 1, column: 1 };
        this.moveTo(this.#current);
        if (hadFocus) this.#cell(this.#current).focus();
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
        if (event.altKey || event.ctrlKey || event.metaKey || !(ACTIONS[key] || MOVES[key])) return;
        event.preventDefault();
        if (ACTIONS[key]) return this.#act(this.#current, ACTIONS[key]);
        /** @param {number} value */
        const clamp = (value) => Math.min(Math.max(value, 1), this.#cells.length);
        const [down, across] = MOVES[key];
        const { row, column } = this.#current;
        this.#cell({ row: clamp(row + down), column: clamp(column + across) }).focus();
    }
}
