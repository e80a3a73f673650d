// Numbers and times as people read them.

const GROUPED = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

/** @type {[string, number][]} each unit with its milliseconds, from the largest */
const UNITS = [
    ["years", 31_557_600_000],
    ["days", 86_400_000],
    ["h", 3_600_000],
    ["min", 60_000],
    ["s", 1000],
    ["ms", 1],
    ["µs", 0.001],
];

/** @param {number | bigint} value */
export const formatInteger = (value) => GROUPED.format(value);

/** @param {number | bigint} count @param {string} noun */
export const plural = (count, noun) => (Number(count) === 1 ? noun : `${noun}s`);

/** Such as "3 queens". @param {number | bigint} count @param {string} noun */
export const counted = (count, noun) => `${formatInteger(count)} ${plural(count, noun)}`;

/** Such as "0.35%" or "42%". @param {number} share of 1 */
export const formatPercent = (share) => PERCENT.format(share);

/** Such as "2.39 × 10¹¹⁷", for a number that may outgrow a double. @param {number} log10 */
export function formatPower(log10) {
    const [digits, carry] = (10 ** (log10 % 1)).toExponential(2).split("e");
    const exponent = `${Math.floor(log10) + Number(carry)}`;
    return `${digits} × 10${exponent.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])}`;
}

/** @param {number} milliseconds */
export function formatDuration(milliseconds) {
    // Up to two of a calendar unit read better in the next smaller one.
    const fits = UNITS.find(([, size]) => milliseconds >= size * (size > 1000 ? 2 : 1));
    const [unit, size] = fits ?? UNITS[UNITS.length - 1];
    return `${ROUNDED.format(milliseconds / size)} ${unit}`;
}

/** @param {import("./squares.js").Square} square */
export const squareName = ({ row, column }) => `row ${row}, column ${column}`;
