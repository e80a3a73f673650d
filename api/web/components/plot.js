// What the plots share. They are drawn in pixels, not scaled, so that text keeps its size.
import { svg } from "../lib/dom.js";

/**
 * @typedef {{width: number, height: number, em: number}} Area `em` is the font's size
 * @typedef {{left: number, right: number, top: number, bottom: number}} Frame
 * @typedef {{at: number, label: string}} Tick
 */

export class Plot {
    #picture = svg("svg", { "aria-hidden": "true" });
    /** @type {Area | undefined} */
    #area;
    /** @type {(area: Area) => SVGElement[]} */
    #draw = () => [];

    /** @param {HTMLElement} holder */
    constructor(holder) {
        holder.append(this.#picture);
        const observer = new ResizeObserver(([{ contentRect }]) => {
            if (!holder.isConnected) return;
            const em = parseFloat(getComputedStyle(holder).fontSize);
            this.#area = { width: contentRect.width, height: contentRect.height, em };
            this.show(this.#draw);
        });
        observer.observe(holder);
    }

    /** @param {(area: Area) => SVGElement[]} draw is called again after a change of size */
    show(draw) {
        this.#draw = draw;
        if (this.#area) this.#picture.replaceChildren(...draw(this.#area));
    }
}

/** Maps one range onto another. @param {number[]} values @param {number[]} pixels */
export function scale([least, most], [from, to]) {
    /** @param {number} value */
    return (value) =>
        from + (most === least ? 0.5 : (value - least) / (most - least)) * (to - from);
}

/** Level lines with their labels, and labels along the bottom. @param {Frame} frame @param {Tick[]} across @param {Tick[]} down */
export function axes({ left, right, bottom }, across, down) {
    return [
        ...down.flatMap(({ at, label }) => [
            svg("path", { class: "grid-line", d: `M${left} ${at}H${right}` }),
            svg("text", { x: left, y: at, dx: "-.6em", dy: ".35em", "text-anchor": "end" }, label),
        ]),
        ...across.map(({ at, label }) =>
            svg("text", { x: at, y: bottom, dy: "1.6em", "text-anchor": "middle" }, label),
        ),
    ];
}

/** Every `stride`-th whole number of a range. @param {number} from @param {number} to @param {number} stride */
export function range(from, to, stride = 1) {
    const length = Math.max(0, Math.floor((to - from) / stride) + 1);
    return Array.from({ length }, (_, i) => from + i * stride);
}
