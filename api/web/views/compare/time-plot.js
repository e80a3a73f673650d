// Each algorithm's time over n, on a logarithmic scale.
import { svg } from "../../lib/dom.js";
import { axes, range, scale } from "../../components/plot.js";

/** @typedef {{name: string, points: {n: number, milliseconds: number}[]}} Series */

// A time that the clock cannot tell from 0 still needs a logarithm.
const SHORTEST_MS = 0.001;

/** @param {number} milliseconds */
const decade = (milliseconds) => Math.log10(Math.max(milliseconds, SHORTEST_MS));

/** @param {number} power of ten, in milliseconds */
function decadeName(power) {
    if (power < 0) return `${10 ** (power + 3)} µs`;
    return power < 3 ? `${10 ** power} ms` : `${10 ** (power - 3)} s`;
}

/** @param {import("../../components/plot.js").Area} area @param {number} from @param {number} to @param {Series[]} series */
export function timePlot({ width, height, em }, from, to, series) {
    const frame = { left: 4.5 * em, right: width - em, top: em, bottom: height - 2.2 * em };
    const decades = series.flatMap(({ points }) => points.map((each) => decade(each.milliseconds)));
    const least = Math.floor(Math.min(-1, ...decades));
    const most = Math.ceil(Math.max(2, ...decades));
    const x = scale([from, to], [frame.left + em, frame.right - em]);
    const y = scale([least, most], [frame.bottom, frame.top]);
    const stride = Math.ceil(((to - from + 1) * 2 * em) / (frame.right - frame.left));
    const lines = series.map(({ name, points }) => {
        const places = points.map(({ n, milliseconds }) => [x(n), y(decade(milliseconds))]);
        return svg(
            "g",
            { class: `series-${name}` },
            svg("polyline", { points: places.join(" ") }),
            ...places.map(([cx, cy]) => svg("circle", { cx, cy, r: em / 3.2 })),
        );
    });
    const sizes = range(from, to, stride).map((n) => ({ at: x(n), label: `${n}` }));
    const times = range(least, most).map((power) => ({ at: y(power), label: decadeName(power) }));
    return [...axes(frame, sizes, times), ...lines];
}
