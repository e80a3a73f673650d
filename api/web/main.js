// Shows the view that the address names. Leaving a view aborts everything that it started.
import { urlParameter, integerFromUrl } from "./lib/url-state.js";
import { openBrowse } from "./views/browse/browse.js";
import { setUpCopyButton } from "./components/copy-button.js";
import { openCompare } from "./views/compare/compare.js";
import { elementOfType, element } from "./lib/dom.js";
import { openJobs } from "./views/jobs/jobs.js";
import { openPlay } from "./views/play/play.js";
import { openReference } from "./views/reference/reference.js";
import { setUpThemeButton } from "./components/theme-button.js";
import { openWatch } from "./views/watch/watch.js";

/**
 * @typedef {object} View
 * @property {string} name in the address, and of its template
 * @property {(lifetime: AbortSignal) => void} open
 * @property {string} [operation] its place in the reference
 * @property {number} [largestN] the largest n that it takes over from another view
 */

/** @type {View[]} */
const VIEWS = [
    { name: "browse", open: openBrowse, operation: "solve", largestN: 18 },
    { name: "play", open: openPlay, operation: "solve", largestN: 32 },
    { name: "watch", open: openWatch, operation: "trace", largestN: 16 },
    { name: "compare", open: openCompare, operation: "solve" },
    { name: "jobs", open: openJobs, operation: "startJob" },
    { name: "reference", open: openReference },
];

let lifetime = new AbortController();
let shown = VIEWS[0];

const viewInAddress = () => VIEWS.find(({ name }) => name === urlParameter("view")) ?? VIEWS[0];

/** @param {string} name */
const template = (name) =>
    elementOfType(`${name}-template`, HTMLTemplateElement).content.cloneNode(true);

/** @param {Event} event */
const stopEvent = (event) => event.stopPropagation();

function show() {
    lifetime.abort();
    lifetime = new AbortController();
    shown = viewInAddress();
    const main = element("main");
    main.className = shown.name;
    // Chromium commits a half-typed field as it removes it, which would rewrite the new address.
    main.addEventListener("change", stopEvent, { capture: true });
    main.replaceChildren(template(shown.name));
    main.removeEventListener("change", stopEvent, { capture: true });
    for (const slot of main.querySelectorAll("slot")) slot.replaceWith(template(slot.name));
    for (const { name } of VIEWS)
        element(`to-${name}`).ariaCurrent = name === shown.name ? "page" : null;
    document.title = `${element(`to-${shown.name}`).textContent} · nqueens`;
    if (shown.operation) {
        setUpCopyButton(element("copy-curl"), element("curl"));
        elementOfType("about-call", HTMLAnchorElement).hash = shown.operation;
    }
    shown.open(lifetime.signal);
}

/** A teacher who browses n = 6 wants to watch n = 6. @param {HTMLAnchorElement} link */
function destination(link) {
    const target = new URL(link.href);
    const largestN = VIEWS.find(({ name }) => link.id === `to-${name}`)?.largestN;
    const n = shown.largestN && largestN && integerFromUrl("n", 1, largestN);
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
    if (!link.isConnected) element("main").focus({ preventScroll: true });
}

document.addEventListener("click", follow);
addEventListener("popstate", () => {
    const jumpedWithinView = location.hash !== "" && viewInAddress() === shown;
    if (!jumpedWithinView) show();
});
setUpThemeButton(element("theme"));
show();
