// A view's main result: a large figure, and a caption below it.
import { element, setText } from "../lib/dom.js";

/** @typedef {"plain" | "waiting" | "good" | "bad"} Tone */

/** @param {string} figure @param {string} caption @param {Tone} tone */
export function showHeadline(figure, caption, tone = "plain") {
    setText(element("figure"), figure);
    setText(element("caption"), caption);
    element("figure").style.setProperty("--length", `${figure.length}`);
    element("headline").dataset.tone = tone;
}
