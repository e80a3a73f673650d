// Squares and the lines between them. Rows and columns count from 1, as in the API.

/** @typedef {{row: number, column: number}} Square */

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

/** Each queen with the next that it attacks in each direction. @param {Square[]} queens */
export function conflicts(queens) {
    /** @type {Map<string, Square>} */
    const lastOnLine = new Map();
    /** @type {[Square, Square][]} */
    const pairs = [];
    for (const queen of inOrder(queens)) {
        const { row, column } = queen;
        for (const line of [`-${row}`, `|${column}`, `/${row + column}`, `\\${row - column}`]) {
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

/** @param {Square[]} squares */
export function writeSquares(squares) {
    return inOrder(squares)
        .map(({ row, column }) => `${row}:${column}`)
        .join(",");
}

/**
 * Reads the two forms that the server writes, `<2,_,1,3>` and `1:2,3:1`, and drops what is off the
 * board. Whatever people type goes to the server's reader instead.
 * @param {string} text @param {number} n @returns {Square[]}
 */
export function readSquares(text, n) {
    const entries = text.replace(/^<|>$/g, "").split(",");
    const squares = entries.map((entry, index) => {
        const [first, second] = entry.split(":").map(Number);
        return second === undefined
            ? { row: index + 1, column: first }
            : { row: first, column: second };
    });
    /** @param {number} value */
    const fits = (value) => Number.isInteger(value) && value >= 1 && value <= n;
    const onBoard = squares.filter(({ row, column }) => fits(row) && fits(column));
    return [...new Map(onBoard.map((each) => [each.row * n + each.column, each])).values()];
}
