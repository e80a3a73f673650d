// The row that backtracking works on, over the latest steps. Row 1 is the top, as on the board.
import { svg } from "../../lib/dom.js";
import { axes, range, scale } from "../../components/plot.js";
import { formatInteger } from "../../lib/format.js";

/**
 * @param {import("../../components/plot.js").Area} area
 * @param {{n: number, steps: import("./trace-steps.js").Step[], index: number, span: number}} shown
 */
export function rowPlot({ width, height, em }, { n, steps, index, span }) {
    const frame = { left: 2 * em, right: width - 2 * em, top: em / 2, bottom: height - 2 * em };
    const first = Math.max(0, index - span);
    const x = scale([first, first + span], [frame.left, frame.right]);
    const y = scale([1, n], [frame.top, frame.bottom]);
    const stride = span / 4;
    const stepTicks = range(Math.ceil(first / stride) * stride, first + span, stride);
    const rowTicks = range(1, n, Math.ceil((n * em * 1.1) / (frame.bottom - frame.top)) || 1);
    const visible = range(Math.max(first, 1), index);
    /** @param {number} i @param {string} name */
    const dot = (i, name) =>
        svg("circle", { class: name, cx: x(i), cy: y(steps[i].row), r: em / 3 });
    return [
        ...axes(
            frame,
            stepTicks.map((i) => ({ at: x(i), label: formatInteger(i) })),
            rowTicks.map((row) => ({ at: y(row), label: `${row}` })),
        ),
        svg("polyline", { points: visible.map((i) => `${x(i)},${y(steps[i].row)}`).join(" ") }),
        ...visible.filter((i) => steps[i].action === "solution").map((i) => dot(i, "found")),
        ...(index > 0 && steps[index].action !== "solution" ? [dot(index, "now")] : []),
    ];
}
