// The address holds each view's state, so that a link or a reload brings it back.
import { queryText } from "./api.js";

/** Sent to the window after each change that a view makes. */
export const URL_SAVED = "urlsaved";

/** @param {string} name */
export function urlParameter(name) {
    return new URLSearchParams(location.search).get(name)?.trim() || undefined;
}

/** @param {string} name @param {number} least @param {number} most */
export function integerFromUrl(name, least, most) {
    return integerBetween(urlParameter(name), least, most);
}

/** @param {string | undefined} text @param {number} least @param {number} most */
export function integerBetween(text, least, most) {
    const value = /^\d+$/.test(text ?? "") ? Number(text) : NaN;
    return value >= least && value <= most ? value : undefined;
}

/** @param {import("./api.js").Call["parameters"]} state */
export function saveInUrl(state) {
    replaceEntry(history.state, `?${queryText(state)}`);
    dispatchEvent(new Event(URL_SAVED));
}

/** Keeps the scroll position in the current entry of the history, for Back and for a reload. */
export function saveScrollPosition() {
    replaceEntry({ scrollY }, location.href);
}

/** @returns {number | undefined} */
export const savedScrollPosition = () => history.state?.scrollY;

/** @param {unknown} state @param {string} url */
function replaceEntry(state, url) {
    try {
        history.replaceState(state, "", url);
    } catch {
        // Safari refuses many changes in a row, as from a held key. The next one catches up.
    }
}
