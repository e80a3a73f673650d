// One step of backtracking, as a picture and as a sentence.
import { attackLine } from "../../lib/squares.js";
import { queensAbove } from "./trace-steps.js";
import { formatInteger, squareName } from "../../lib/format.js";

/** @typedef {import("../../components/board.js").Queen} Queen */

/**
 * @param {number} n @param {import("./trace-steps.js").Step} step
 * @returns {{scene: import("../../components/board.js").Scene, sentence: string}}
 */
export function narrate(n, step) {
    const { action, row, column } = step;
    const square = { row, column };
    /** @type {Queen[]} */
    const queens = queensAbove(step);
    const attackers = action === "reject" ? queens.filter((each) => attackLine(each, square)) : [];
    let sentence = "Each row tries its columns from the left, and goes back when none is safe.";
    if (action === "place") {
        queens.push(square);
        sentence = `A queen is safe on ${squareName(square)}.`;
    } else if (action === "reject") {
        for (const queen of attackers) queen.state = "attacking";
        queens.push({ ...square, state: "rejected" });
        const line = attackLine(attackers[0], square);
        sentence = `The queen of row ${attackers[0].row} attacks ${squareName(square)} along a ${line}.`;
    } else if (action === "remove") {
        queens.push({ ...square, state: "removed" });
        sentence = `Nothing is left to try below. Take back the queen of row ${row}.`;
    } else if (action === "solution") {
        for (const queen of queens) queen.state = "solved";
        sentence = `Solution ${formatInteger(step.found)}: ${step.solution}`;
    }
    /** @type {[Queen, Queen][]} */
    const attacks = attackers.map((queen) => [queen, square]);
    const current = action === "solution" ? undefined : row;
    return { scene: { n, queens, attacks, row: current, label: sentence }, sentence };
}
