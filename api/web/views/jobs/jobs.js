// Big counts: jobs on the server, which go on after the page has closed.
import { showCurl } from "../../components/curl.js";
import { clearNotice, showError, showNotice } from "../../components/notice.js";
import { SizeField } from "../../components/size-field.js";
import { fetchJson, fetchText, hasCode, LARGEST_COUNTED } from "../../lib/api.js";
import { element, input, onPress, onSubmit } from "../../lib/dom.js";
import { LatestTask, untilLeft } from "../../lib/tasks.js";
import { saveInUrl, urlParameter } from "../../lib/url-state.js";
import { hasEnded } from "./job-card.js";
import { JobList } from "./job-list.js";

/** @typedef {import("../../lib/api.js").Call} Call */

const POLL_MS = 1000;
// With no unfinished job there is only a new one to notice.
const IDLE_POLL_MS = 3000;
// A problem has at most one job, so one page holds them all. The list needs no solving, so a server
// that takes seconds over it is not well.
const LIST_CALL = { path: "jobs", parameters: { limit: 100 }, waitSeconds: 8 };

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Never stored, and never in the address or a curl line.
let token = "";

export class Jobs {
    #size = new SizeField({ initial: 20, largest: LARGEST_COUNTED }, () => this.#showRequest());
    #list = new JobList((id) =>
        this.#change({ method: "DELETE", path: `jobs/${encodeURIComponent(id)}` }),
    );
    #polling = new LatestTask();
    /** What the server refused for lack of the token. */
    #refused = () => {};

    constructor() {
        input("unique").checked = urlParameter("unique") === "true";
        input("unique").addEventListener("change", () => this.#showRequest());
        onPress("start", () => this.#change(this.#startCall));
        onSubmit("token-form", () => {
            token = input("token").value.trim();
            input("token").value = "";
            element("token-form").hidden = true;
            this.#list.focus();
            this.#showRequest();
            this.#refused();
        });
    }

    enter() {
        this.#showRequest();
        this.#poll();
    }

    /** @returns {Call} */
    get #startCall() {
        const parameters = { n: this.#size.n, unique: input("unique").checked || undefined };
        return { method: "POST", path: "jobs", parameters };
    }

    #showRequest() {
        clearNotice();
        saveInUrl({ view: "jobs", ...this.#startCall.parameters });
        showCurl({ ...this.#startCall, token }, { path: "jobs", token });
    }

    /** Goes on through every failure, such as a restart, until the server denies access. */
    async #poll() {
        const signal = this.#polling.start();
        while (!signal.aborted) {
            let isIdle = false;
            try {
                const { jobs } = await fetchJson({ ...LIST_CALL, token }, signal);
                this.#list.show(jobs);
                isIdle = jobs.every(hasEnded);
            } catch (error) {
                if (signal.aborted || !(error instanceof Error)) return;
                const isDenied = hasCode(error, "unauthorized", "forbidden");
                this.#list.showOutdated(isDenied ? undefined : error);
                if (isDenied) return this.#fail(error, signal, () => this.#poll());
            }
            await sleep(isIdle ? IDLE_POLL_MS : POLL_MS);
        }
    }

    /** @param {Call} call */
    async #change(call) {
        const signal = untilLeft();
        clearNotice();
        try {
            await fetchText({ ...call, token }, signal);
        } catch (error) {
            // A job that someone else has deleted is as gone as the user wanted it.
            if (!hasCode(error, "not-found"))
                return this.#fail(error, signal, () => this.#change(call));
        }
        this.#poll();
    }

    /** @param {unknown} error @param {AbortSignal} signal @param {() => void} again */
    #fail(error, signal, again) {
        if (signal.aborted) return;
        if (!hasCode(error, "unauthorized")) return showError(error, signal, again);
        showNotice(
            token
                ? "That token is wrong."
                : "This server’s jobs need its token. Whoever runs the server has it.",
        );
        this.#refused = again;
        element("token-form").hidden = false;
        input("token").focus();
    }
}
