// Parts that several views have.
import { integerBetween } from "../lib/url-state.js";
import { input, onPress, element, setText } from "../lib/dom.js";

/**
 * The field for n. It passes on whatever is typed, since the server explains best what is wrong.
 * @param {string} n @param {(n: string) => void} changed
 */
export function setUpSizeField(n, changed) {
    const field = input("size");
    field.value = n;
    /** @param {number} change */
    function step(change) {
        const next = Math.max(1, (integerBetween(field.value.trim(), 0, 1e6) ?? 0) + change);
        if (field.value !== `${next}`) changed((field.value = `${next}`));
    }
    field.addEventListener("change", () => changed(field.value.trim()));
    field.addEventListener("keydown", (event) => {
        if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
        event.preventDefault();
        step(event.key === "ArrowUp" ? 1 : -1);
    });
    onPress("smaller", () => step(-1));
    onPress("larger", () => step(1));
}

/** @typedef {"plain" | "waiting" | "good" | "bad"} Tone */

/** The view's main result. @param {string} figure @param {string} caption @param {Tone} tone */
export function showHeadline(figure, caption, tone = "plain") {
    setText(element("figure"), figure);
    setText(element("caption"), caption);
    element("figure").style.setProperty("--length", `${figure.length}`);
    element("headline").dataset.tone = tone;
}
