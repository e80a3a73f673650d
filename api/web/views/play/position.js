// A board in play. A move makes a new position, which is all that undo needs.
import { allSquares, attackLine, conflicts, includes, without } from "../../lib/squares.js";

/**
 * @typedef {import("../../lib/squares.js").Square} Square
 * @typedef {{n: string, queens: Square[], blocked: Square[]}} Position `n` is as it was typed
 */

// The server takes at most this many open rows.
export const LARGEST_PLAYED = 64;

/**
 * Puts a queen or a block on a square, or takes it away if it is there already.
 * @param {Position} position @param {Square} square @param {"queen" | "block" | "clear"} action
 * @returns {Position}
 */
export function changed({ n, queens, blocked }, square, action) {
    const next = { n, queens: without(queens, square), blocked: without(blocked, square) };
    if (action === "queen" && !includes(queens, square)) next.queens.push(square);
    if (action === "block" && !includes(blocked, square)) next.blocked.push(square);
    return next;
}

/** @param {Position} position @param {Square} square */
export function describe({ queens, blocked }, square) {
    const isAttacked = queens.some((queen) => attackLine(queen, square));
    if (includes(queens, square)) return isAttacked ? "queen under attack" : "queen";
    if (includes(blocked, square)) return "blocked";
    return isAttacked ? "attacked" : "free";
}

/** @param {Position} position @param {Square} [hint] @returns {import("../../components/board.js").Scene} */
export function sceneOf(position, hint) {
    const n = Number(position.n);
    const attacks = conflicts(position.queens);
    const attackers = attacks.flat();
    /** @type {import("../../components/board.js").Queen[]} */
    const queens = position.queens.map((queen) => ({
        ...queen,
        state: attackers.includes(queen) ? "attacking" : undefined,
    }));
    return {
        n,
        queens: hint ? [...queens, { ...hint, state: "hint" }] : queens,
        blocked: position.blocked,
        attacked: allSquares(n).filter((square) => describe(position, square) === "attacked"),
        attacks,
        label: `Queens placed: ${queens.length} of ${n}`,
    };
}
