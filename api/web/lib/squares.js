// Squares and the lines between them. Rows and columns count from 1, as in the API.

/** @typedef {{row: number, column: number}} Square */

// Chess notation names a column by one letter.
export const LARGEST_CHESS_N = 26;

/** @param {Square} one @param {Square} other */
export const isSame = (one, other) => one.row === other.row && one.column === other.column;

/** @param {Square[]} squares @param {Square} square */
export const includes = (squares, square) => squares.some((each) => isSame(each, square));

/** @param {Square[]} squares @param {Square} square */
export const without = (squares, square) => squares.filter((each) => !isSame(each, square));

/** The line on which a queen attacks a square, if any. @param {Square} queen @param {Square} square */
export function attackLine(queen, square) {
    const down = Math.abs(queen.row - square.row);
    const across = Math.abs(queen.column - square.column);
    if (down === 0) return across === 0 ? undefined : "row";
    if (across === 0) return "column";
    return down === across ? "diagonal" : undefined;
}

/** Names for the row, column and two diagonals of a square. @param {Square} square */
function linesThrough({ row, column }) {
    return [`-${row}`, `|${column}`, `/${row + column}`, `\\${row - column}`];
}

/** As in /verify, two queens on a line count even if a third stands between. @param {Square[]} queens */
export function countAttacks(queens) {
    /** @type {Map<string, number>} */
    const queensOnLine = new Map();
    let attacks = 0;
    for (const line of queens.flatMap(linesThrough)) {
        const earlier = queensOnLine.get(line) ?? 0;
        attacks += earlier;
        queensOnLine.set(line, earlier + 1);
    }
    return attacks;
}

/** Each queen with the next that it attacks in each direction. @param {Square[]} queens */
export function conflicts(queens) {
    /** @type {Map<string, Square>} */
    const lastOnLine = new Map();
    /** @type {[Square, Square][]} */
    const pairs = [];
    for (const queen of inOrder(queens)) {
        for (const line of linesThrough(queen)) {
            const last = lastOnLine.get(line);
            if (last) pairs.push([last, queen]);
            lastOnLine.set(line, queen);
        }
    }
    return pairs;
}

/** Every square of a board, row by row. @param {number} n @returns {Square[]} */
export function allSquares(n) {
    return Array.from({ length: n * n }, (_, i) => ({
        row: Math.floor(i / n) + 1,
        column: (i % n) + 1,
    }));
}

/** @param {Square[]} squares */
function inOrder(squares) {
    return [...squares].sort((one, other) => one.row - other.row || one.column - other.column);
}

/** Squares as a reply lists them. @param {[number, number][]} pairs @param {number} base */
export function fromPairs(pairs, base = 1) {
    return pairs.map(([row, column]) => ({ row: row + 1 - base, column: column + 1 - base }));
}

/** @param {Square[]} squares */
export function writeSquares(squares) {
    return inOrder(squares)
        .map(({ row, column }) => `${row}:${column}`)
        .join(",");
}

/**
 * Reads the two forms that the server writes, `<2,_,1,3>` and `1:2,3:1`, and drops what is off the
 * board. Whatever people type goes to the server's reader instead.
 * @param {string} text @param {number} n @param {number} base @returns {Square[]}
 */
export function readSquares(text, n, base = 1) {
    const entries = text.replace(/^<|>$/g, "").split(",");
    const squares = entries.map((entry, index) => {
        const [first, second] = entry.split(":").map((digits) => Number(digits || NaN) + 1 - base);
        return second === undefined
            ? { row: index + 1, column: first }
            : { row: first, column: second };
    });
    /** @param {number} value */
    const fits = (value) => Number.isInteger(value) && value >= 1 && value <= n;
    const onBoard = squares.filter(({ row, column }) => fits(row) && fits(column));
    return [...new Map(onBoard.map((each) => [each.row * n + each.column, each])).values()];
}
