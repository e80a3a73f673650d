// Big counts: jobs on the server, which go on after the page has closed.
import { urlParameter, saveInUrl } from "../../lib/url-state.js";
import { fetchJson, fetchText, LatestTask, ApiError } from "../../lib/api.js";
import { setUpSizeField } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import { input, onPress, onSubmit, element, setText } from "../../lib/dom.js";
import { hasEnded, JobCard } from "./job-card.js";
import { clearNotice, showError } from "../../components/notice.js";

/** @typedef {import("./job-card.js").Job} Job */
/** @typedef {import("../../lib/api.js").Call} Call */

export const LARGEST_JOB = 29;
const POLL_MS = 1000;
// A problem has at most one job, so one page holds them all.
const PAGE_SIZE = 100;

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

// Never stored, and never in the address or a curl line.
let token = "";

/** @param {AbortSignal} lifetime */
export function openJobs(lifetime) {
    new Jobs(lifetime).follow();
}

class Jobs {
    /** @type {Map<string, JobCard>} */
    #cards = new Map();
    /** What the server refused for lack of the token. */
    #refused = () => {};

    /** @param {AbortSignal} lifetime */
    constructor(lifetime) {
        this.lifetime = lifetime;
        this.following = new LatestTask(lifetime);
        input("unique").checked = urlParameter("unique") === "true";
        input("unique").addEventListener("change", () => this.#describe());
        setUpSizeField(urlParameter("n") ?? "20", () => this.#describe());
        onPress("start", () => this.#change(this.#startCall));
        onSubmit("token-form", () => {
            token = input("token").value.trim();
            input("token").value = "";
            element("token-form").hidden = true;
            element("start").focus();
            clearNotice();
            this.#describe();
            this.#refused();
        });
        this.#describe();
    }

    /** @returns {Call} */
    get #startCall() {
        const parameters = {
            n: input("size").value.trim(),
            unique: input("unique").checked || undefined,
        };
        return { method: "POST", path: "jobs", parameters };
    }

    #describe() {
        saveInUrl({ view: "jobs", ...this.#startCall.parameters });
        showCurl({ ...this.#startCall, token }, { path: "jobs", token });
    }

    /** Asks again and again while a job is unfinished, also across a restart of the server. */
    async follow() {
        const signal = this.following.start();
        const call = { path: "jobs", parameters: { limit: PAGE_SIZE }, token };
        for (let wasUnreachable = false; !signal.aborted; await pause()) {
            try {
                /** @type {Job[]} */
                const jobs = (await fetchJson(call, signal)).jobs;
                if (wasUnreachable) clearNotice();
                wasUnreachable = false;
                this.#show(jobs);
                if (jobs.every(hasEnded)) return;
            } catch (error) {
                if (!(error instanceof ApiError && error.code === "unreachable"))
                    return this.#fail(error, signal, () => this.follow());
                if (!wasUnreachable) showError(error, signal);
                wasUnreachable = true;
            }
        }
    }

    /** @param {Call} call */
    async #change(call) {
        clearNotice();
        try {
            await fetchText({ ...call, token }, this.lifetime);
            this.follow();
        } catch (error) {
            if (error instanceof ApiError && error.code === "not-found") this.follow();
            this.#fail(error, this.lifetime, () => this.#change(call));
        }
    }

    /** @param {unknown} error @param {AbortSignal} signal @param {() => void} again */
    #fail(error, signal, again) {
        showError(error, signal, again);
        if (signal.aborted || !(error instanceof ApiError) || error.code !== "unauthorized") return;
        this.#refused = again;
        element("token-form").hidden = false;
        input("token").focus();
    }

    /** Cards stay in place, so that a button keeps the focus while its job advances. @param {Job[]} jobs */
    #show(jobs) {
        for (const [id, card] of this.#cards) {
            if (jobs.some((job) => job.id === id)) continue;
            if (card.element.contains(document.activeElement)) element("start").focus();
            card.element.remove();
            this.#cards.delete(id);
        }
        for (const job of jobs) (this.#cards.get(job.id) ?? this.#addCard(job.id)).show(job);
        setText(element("no-jobs"), "None yet. Each step up in n takes several times as long.");
        element("no-jobs").hidden = jobs.length > 0;
    }

    /** @param {string} id */
    #addCard(id) {
        const path = `jobs/${encodeURIComponent(id)}`;
        const card = new JobCard(() => this.#change({ method: "DELETE", path }));
        this.#cards.set(id, card);
        element("jobs").prepend(card.element);
        return card;
    }
}
