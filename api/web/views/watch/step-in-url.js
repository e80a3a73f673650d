// Keeps the step in the address while it changes many times a second. Browsers allow only a few
// changes of the address a second, so for a reload the exact step is also kept in the tab's storage.
import { integerFromUrl, saveInUrl } from "../../lib/url-state.js";

const LEAST_INTERVAL_MS = 400;
const KEY = "nqueens-step";

let savedAt = -Infinity;

/** @param {number} n @param {number} step */
export function saveStep(n, step) {
    savedAt = performance.now();
    saveInUrl({ view: "watch", n, step: step || undefined });
}

/** @param {number} n @param {number} step */
export function saveStepIfDue(n, step) {
    if (performance.now() - savedAt >= LEAST_INTERVAL_MS) saveStep(n, step);
}

/** For when the page is closing, and its address can no longer change. @param {number} step */
export function storeStep(step) {
    try {
        sessionStorage.setItem(KEY, JSON.stringify({ [location.search]: step }));
    } catch {
        // The browser forbids storage, so the address has to do.
    }
}

/** @returns {number} */
export function savedStep() {
    const inUrl = integerFromUrl("step", 0, Number.MAX_SAFE_INTEGER) ?? 0;
    try {
        const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
        sessionStorage.removeItem(KEY);
        return stored[location.search] ?? inUrl;
    } catch {
        return inUrl;
    }
}
