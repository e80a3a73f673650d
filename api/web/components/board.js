// Draws a board. One unit of the picture is one square.
import { html, svg } from "../lib/dom.js";

/**
 * @typedef {import("../lib/squares.js").Square} Square
 * @typedef {Square & {state?: "attacking" | "rejected" | "removed" | "hint" | "given" | "solved"}} Queen
 *
 * @typedef {object} Scene
 * @property {number} n
 * @property {Queen[]} [queens]
 * @property {Square[]} [blocked]
 * @property {Square[]} [attacked] empty squares, which get a dot
 * @property {[Square, Square][]} [attacks] lines between queens
 * @property {number} [row] a row to stand out
 * @property {string} [label] for those who cannot see it
 */

const MOST_NUMBERED = 26;

/** Every other row and every other column; where two cross, they cancel. @param {number} n */
function darkSquares(n) {
    let path = "";
    for (let i = 1; i < n; i += 2) path += `M0 ${i}h${n}v1H0zM${i} 0v${n}h1V0z`;
    return path;
}

/** One path with a copy of `shape` on each square. @param {string} name @param {string} shape @param {Square[]} squares */
function shapeOnEach(name, shape, squares) {
    const path = squares.map(({ row, column }) => `M${column - 1} ${row - 1}${shape}`).join("");
    return svg("path", { class: name, d: path });
}

/** @param {[Square, Square]} ends */
function attack([from, to]) {
    const path = `M${from.column - 0.5} ${from.row - 0.5}L${to.column - 0.5} ${to.row - 0.5}`;
    return svg("path", { class: "attack", d: path });
}

/** @param {Square} square */
function highlight({ row, column }) {
    return svg("rect", { class: "highlight", x: column - 1, y: row - 1, width: 1, height: 1 });
}

export class Board {
    #n = 0;
    #dark = svg("path", { class: "dark" });
    #marks = svg("g");
    #queens = svg("g");
    #picture = svg("svg", { role: "img" }, this.#dark, this.#marks, this.#queens);
    #rowNumbers = html("div", { class: "numbers rows", "aria-hidden": "true" });
    #columnNumbers = html("div", { class: "numbers columns", "aria-hidden": "true" });
    /** @type {Map<string, SVGUseElement>} */
    #pieces = new Map();
    /** The squares without the numbers around them. */
    surface = html("div", { class: "surface" }, this.#picture);

    /** @param {HTMLElement} frame */
    constructor(frame) {
        frame.append(this.#columnNumbers, this.#rowNumbers, this.surface);
    }

    /** @param {Scene} scene */
    show({ n, queens = [], blocked = [], attacked = [], attacks = [], row, label }) {
        if (n !== this.#n) this.#resize(n);
        this.#picture.setAttribute("aria-label", label ?? `An empty board of size ${n}`);
        this.#marks.replaceChildren(
            ...(row ? [svg("rect", { class: "row", y: row - 1, width: n, height: 1 })] : []),
            ...queens.filter(({ state }) => state === "attacking").map(highlight),
            shapeOnEach("attacked", "m.43 .5a.07 .07 0 0 0 .14 0a.07 .07 0 0 0-.14 0", attacked),
            shapeOnEach("blocked", "h1v1h-1z", blocked),
            shapeOnEach("cross", "m.34 .34l.32 .32m0-.32l-.32 .32", blocked),
            ...attacks.map(attack),
        );
        this.#placeQueens(queens);
    }

    /** Stands in for a board that cannot be drawn. */
    showNothing() {
        this.show({ n: 8, label: "No board" });
        this.#number(0);
        this.#n = 0;
        this.surface.classList.add("absent");
    }

    /** @param {number} n */
    #resize(n) {
        this.#n = n;
        this.surface.classList.remove("absent");
        this.surface.classList.toggle("fine", n > MOST_NUMBERED);
        this.#picture.setAttribute("viewBox", `0 0 ${n} ${n}`);
        this.#dark.setAttribute("d", darkSquares(n));
        this.#number(n <= MOST_NUMBERED ? n : 0);
        this.#placeQueens([]);
    }

    /** @param {number} n */
    #number(n) {
        for (const edge of [this.#rowNumbers, this.#columnNumbers]) {
            edge.style.setProperty("--n", `${n || 1}`);
            edge.replaceChildren(
                ...Array.from({ length: n }, (_, i) => html("span", {}, `${i + 1}`)),
            );
        }
    }

    /** A row keeps its piece from one scene to the next, so that it slides. @param {Queen[]} queens */
    #placeQueens(queens) {
        const old = this.#pieces;
        this.#pieces = new Map();
        for (const { row, column, state } of queens) {
            const key = this.#pieces.has(`${row}`) ? `${row}:${column}` : `${row}`;
            const piece = old.get(key) ?? svg("use", { href: "#queen", width: 1, height: 1 });
            piece.setAttribute("class", `queen ${state ?? ""}`);
            piece.dataset.square = `${row}:${column}`;
            piece.style.transform = `translate(${column - 1}px, ${row - 1}px)`;
            if (!old.delete(key)) this.#queens.append(piece);
            this.#pieces.set(key, piece);
        }
        for (const piece of old.values()) piece.remove();
    }
}
