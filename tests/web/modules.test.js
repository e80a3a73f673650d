// The page's modules that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { errorText } from "../../api/web/lib/error-text.js";
import { ApiError, queryText, httpRequest } from "../../api/web/lib/api.js";
import {
    allSquares,
    attackLine,
    conflicts,
    countAttacks,
    readSquares,
} from "../../api/web/lib/squares.js";
import { formatDuration, formatPower } from "../../api/web/lib/format.js";

test("four queens are without conflict in just the two known ways", () => {
    const squares = allSquares(4);
    const withoutConflict = [];
    for (let chosen = 0; chosen < 1 << 16; chosen++) {
        const queens = squares.filter((_, i) => (chosen >> i) & 1);
        if (queens.length === 4 && conflicts(queens).length === 0)
            withoutConflict.push(queens.map(({ column }) => column).join(""));
    }
    assert.deepEqual(withoutConflict.sort(), ["2413", "3142"]);
});

test("squares from an address stay on the board, once each", () => {
    assert.deepEqual(readSquares("2:3,2:3,0:1,9:1,1.5:2,x,", 8), [{ row: 2, column: 3 }]);
    assert.deepEqual(readSquares("<_,4,_,_>", 4), [{ row: 2, column: 4 }]);
});

test("a query is safe between single quotes, and a long one goes in a body", () => {
    assert.equal(queryText({ n: "8' &", a: "", b: undefined, c: 0 }), "n=8%27%20%26&c=0");
    const { method, url } = httpRequest({
        path: "solve",
        parameters: { blocked: "1:1,".repeat(600) },
    });
    assert.deepEqual([method, url], ["POST", "solve"]);
});

test("times take a fitting unit", () => {
    assert.deepEqual([0, 0.0421, 12.345, 90_000, 150_000, 2.6e8].map(formatDuration), [
        "0 µs",
        "42.1 µs",
        "12.3 ms",
        "90 s",
        "2.5 min",
        "3.01 days",
    ]);
});

test("attacks are counted over all pairs of queens", () => {
    for (let chosen = 0; chosen < 1 << 9; chosen++) {
        const queens = allSquares(3).filter((_, i) => (chosen >> i) & 1);
        const attacking = queens.flatMap((one) => queens.filter((other) => attackLine(one, other)));
        assert.equal(countAttacks(queens), attacking.length / 2);
    }
});

test("an estimate is written as a power of ten, also where rounding carries", () => {
    assert.deepEqual([Math.log10(2691008701644), 117.3784, 2.99999, 1722].map(formatPower), [
        "2.69 × 10¹²",
        "2.39 × 10¹¹⁷",
        "1.00 × 10³",
        "1.00 × 10¹⁷²²",
    ]);
});

test("an error loses its advice for programmers, and keeps the rest", () => {
    const shown = (detail) => errorText(new ApiError({ code: "invalid-parameter", detail }));
    for (const advice of ["Add base=0.", "Ask /solutions.", "Raise --memory.", "Give n."])
        assert.equal(shown(`Entry 1 is 0. ${advice} Mend it.`), "Entry 1 is 0. Mend it.");
    assert.equal(shown("'a=1' cannot be read."), "'a=1' cannot be read.");
    assert.match(shown("Use the parameter blocked."), /^The server cannot use that/);
});
