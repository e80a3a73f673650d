// The address holds each view's state, so that a link or a reload brings it back.
import { queryText } from "./api.js";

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
    try {
        history.replaceState(null, "", `?${queryText(state)}`);
    } catch {
        // Safari refuses many changes in a row, as from a held key. The next one catches up.
    }
}
