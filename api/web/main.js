// Shows the view that the address names. Leaving a view aborts everything that it started.
import { fromAddress, wholeFromAddress } from "./lib/url-state.js";
import { openBrowse } from "./views/browse/browse.js";
import { copies } from "./components/copy-button.js";
import { openCompare } from "./views/compare/compare.js";
import { find, part } from "./lib/dom.js";
import { openJobs } from "./views/jobs/jobs.js";
import { openPlay } from "./views/play/play.js";
import { openReference } from "./views/reference/reference.js";
import { offerThemes } from "./components/theme-button.js";
import { openWatch } from "./views/watch/watch.js";

/**
 * @typedef {object} View
 * @property {string} name in the address, and of its template
 * @property {(lifetime: AbortSignal) => void} open
 * @property {string} [operation] its place in the reference
 * @property {number} [mostN] the largest n that it takes over from another view
 */

/** @type {View[]} */
const VIEWS = [
    { name: "browse", open: openBrowse, operation: "solve", mostN: 18 },
    { name: "play", open: openPlay, operation: "solve", mostN: 32 },
    { name: "watch", open: openWatch, operation: "trace", mostN: 16 },
    { name: "compare", open: openCompare, operation: "solve" },
    { name: "jobs", open: openJobs, operation: "startJob" },
    { name: "reference", open: openReference },
];

let lifetime = new AbortController();
let shown = VIEWS[0];

const viewInAddress = () => VIEWS.find(({ name }) => name === fromAddress("view")) ?? VIEWS[0];

/** @param {string} name */
const template = (name) => find(`${name}-template`, HTMLTemplateElement).content.cloneNode(true);

/** @param {Event} event */
const swallow = (event) => event.stopPropagation();

function show() {
    lifetime.abort();
    lifetime = new AbortController();
    shown = viewInAddress();
    const main = part("main");
    main.className = shown.name;
    // Chromium commits a half-typed field as it removes it, which would rewrite the new address.
    main.addEventListener("change", swallow, { capture: true });
    main.replaceChildren(template(shown.name));
    main.removeEventListener("change", swallow, { capture: true });
    for (const slot of main.querySelectorAll("slot")) slot.replaceWith(template(slot.name));
    for (const { name } of VIEWS)
        part(`to-${name}`).ariaCurrent = name === shown.name ? "page" : null;
    document.title = `${part(`to-${shown.name}`).textContent} · nqueens`;
    if (shown.operation) {
        copies(part("copy-curl"), part("curl"));
        find("about-call", HTMLAnchorElement).hash = shown.operation;
    }
    shown.open(lifetime.signal);
}

/** A teacher who browses n = 6 wants to watch n = 6. @param {HTMLAnchorElement} link */
function destination(link) {
    const target = new URL(link.href);
    const mostN = VIEWS.find(({ name }) => link.id === `to-${name}`)?.mostN;
    const n = shown.mostN && mostN && wholeFromAddress("n", 1, mostN);
    if (n) target.searchParams.set("n", `${n}`);
    return target;
}

/** @param {MouseEvent} event */
function follow(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link?.getAttribute("href")?.startsWith("?") || modified) return;
    event.preventDefault();
    history.pushState(null, "", destination(link));
    show();
    scrollTo(0, 0);
    if (!link.isConnected) part("main").focus({ preventScroll: true });
}

document.addEventListener("click", follow);
addEventListener("popstate", () => {
    const jumpedWithinView = location.hash !== "" && viewInAddress() === shown;
    if (!jumpedWithinView) show();
});
offerThemes(part("theme"));
show();
