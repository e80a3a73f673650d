// Where a view says what went wrong.
import { html, part } from "../lib/dom.js";

export function clearNotice() {
    part("notice").replaceChildren();
}

/** @param {string} text @param {() => void} [retry] */
export function showNotice(text, retry) {
    part("notice").replaceChildren(html("p", {}, text));
    // On a phone the control that caused it may be a screen away.
    part("notice").scrollIntoView({ block: "nearest" });
    if (!retry) return;
    const button = html("button", { type: "button" }, "Try again");
    button.addEventListener("click", () => {
        clearNotice();
        retry();
    });
    part("notice").append(button);
}

const WORTH_RETRYING = ["unreachable", "overloaded", "unavailable"];

/** @param {unknown} error */
export function isPassing(error) {
    return error instanceof Error && "code" in error && WORTH_RETRYING.includes(`${error.code}`);
}

/**
 * Shows why work failed, unless it was aborted: then the page belongs to something newer.
 * @param {unknown} error @param {AbortSignal} signal @param {() => void} [retry]
 */
export function report(error, signal, retry) {
    if (signal.aborted) return;
    if (!(error instanceof Error)) throw error;
    showNotice(error.message, isPassing(error) ? retry : undefined);
}
