// Boards as people type and paste them. The server does the reading, so every notation works.
import { fetchJson, LatestTask, ApiError } from "../../lib/api.js";
import { elementOfType, isInField, onPress } from "../../lib/dom.js";
import { clearNotice, showError } from "../../components/notice.js";
import { LARGEST_PLAYED } from "./position.js";
import { includes, readSquares } from "../../lib/squares.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {(text: string, position: Position, signal: AbortSignal) => Promise<Position>} Reader */

// Fewer queens than this are never meant as a whole board.
const LEAST_WHOLE = 4;

/**
 * The size of a smaller board that the text might solve. The server takes a short list for the
 * first rows, unless it is told that size. Open rows, `row:column` and pairs mean the board in play.
 * @param {string} text @param {{n: number, solution: string}} reading
 */
function smallerSize(text, { n, solution }) {
    const queens = readSquares(solution, n);
    const size = queens.length;
    const fits = size >= LEAST_WHOLE && size < n && queens.every(({ column }) => column <= size);
    return fits && !/[._…:]|\[\s*\[/.test(text) ? `${size}` : undefined;
}

/** `b4 d5` needs the board in play for its size; a whole board may bring another. @type {Reader} */
async function readQueens(text, position, signal) {
    /** @param {string} [n] */
    const verify = (n) =>
        fetchJson({ method: "POST", path: "verify", parameters: { solution: text, n } }, signal);
    let reading = await verify(position.n).catch((error) => {
        if (error.code !== "invalid-parameter") throw error;
        return verify().catch(() => Promise.reject(error));
    });
    const size = reading.n <= LARGEST_PLAYED && smallerSize(text, reading);
    if (size) {
        const smaller = await verify(size).catch((error) => {
            if (error.code !== "invalid-parameter") throw error;
        });
        if (smaller?.valid) reading = smaller;
    }
    const { n, solution } = reading;
    if (n > LARGEST_PLAYED) {
        const detail = `That board has ${n} rows, and this view plays up to ${LARGEST_PLAYED}.`;
        throw new ApiError({ code: "too-large", detail });
    }
    const queens = readSquares(solution, n);
    const kept = `${n}` === position.n ? position.blocked : [];
    return { n: `${n}`, queens, blocked: kept.filter((square) => !includes(queens, square)) };
}

/** @type {Reader} */
async function readBlocked(text, { n, queens }, signal) {
    const parameters = { n, blocked: text, mode: "one" };
    const answer = await fetchJson({ method: "POST", path: "solve", parameters }, signal);
    /** @type {[number, number][]} */
    const pairs = answer.blocked ?? [];
    if (answer.blocked_total > pairs.length) {
        const detail = `This view can read up to ${pairs.length} blocked squares.`;
        throw new ApiError({ code: "too-large", detail });
    }
    const blocked = pairs.map(([row, column]) => ({ row, column }));
    return { n, queens: queens.filter((queen) => !includes(blocked, queen)), blocked };
}

/** @param {() => Position} current @param {(position: Position) => void} move @param {AbortSignal} lifetime */
export function setUpPasting(current, move, lifetime) {
    const field = elementOfType("pasted", HTMLTextAreaElement);
    const reading = new LatestTask(lifetime);

    /** @param {Reader} reader */
    async function read(reader) {
        const signal = reading.start();
        const before = current();
        if (!field.value.trim()) return field.focus();
        clearNotice();
        try {
            const position = await reader(field.value, before, signal);
            if (current() === before) move(position);
        } catch (error) {
            showError(error, signal, () => read(reader));
        }
    }

    /** @param {ClipboardEvent} event */
    function pasteOnPage(event) {
        if (isInField(event)) return;
        field.value = event.clipboardData?.getData("text/plain") ?? "";
        elementOfType("paste", HTMLDetailsElement).open = true;
        read(readQueens);
    }

    onPress("read-queens", () => read(readQueens));
    onPress("read-blocked", () => read(readBlocked));
    document.addEventListener("paste", pasteOnPage, { signal: lifetime });
}
