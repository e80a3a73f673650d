// Where a view says what went wrong.
import { isTemporary } from "../lib/api.js";
import { errorText } from "../lib/error-text.js";
import { html, element } from "../lib/dom.js";

export function clearNotice() {
    element("notice").replaceChildren();
}

/** @param {string} text @param {() => void} [retry] */
export function showNotice(text, retry) {
    element("notice").replaceChildren(html("p", {}, text));
    // On a phone the control that caused it may be a screen away.
    element("notice").scrollIntoView({ block: "nearest" });
    if (!retry) return;
    const button = html("button", { type: "button" }, "Try again");
    button.addEventListener("click", () => {
        clearNotice();
        retry();
    });
    element("notice").append(button);
}

/**
 * Shows why work failed, unless it was aborted: then the page belongs to something newer.
 * @param {unknown} error @param {AbortSignal} signal @param {() => void} [retry]
 */
export function showError(error, signal, retry) {
    if (signal.aborted) return;
    if (!(error instanceof Error)) throw error;
    showNotice(errorText(error), isTemporary(error) ? retry : undefined);
}
