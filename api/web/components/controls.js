// Parts that several views have.
import { wholeBetween } from "../lib/url-state.js";
import { input, onPress, part, write } from "../lib/dom.js";

/**
 * The field for n. It passes on whatever is typed, since the server explains best what is wrong.
 * @param {string} n @param {(n: string) => void} changed
 */
export function sizeField(n, changed) {
    const field = input("size");
    field.value = n;
    /** @param {number} change */
    function step(change) {
        const next = Math.max(1, (wholeBetween(field.value.trim(), 0, 1e6) ?? 0) + change);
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

/** @typedef {"plain" | "waiting" | "good" | "bad"} Mood */

/** The view's main result. @param {string} figure @param {string} caption @param {Mood} mood */
export function headline(figure, caption, mood = "plain") {
    write(part("figure"), figure);
    write(part("caption"), caption);
    part("figure").style.setProperty("--length", `${figure.length}`);
    part("headline").dataset.mood = mood;
}
