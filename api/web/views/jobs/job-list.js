// The server's jobs, and whether what is shown of them is still current.
import { element, setText } from "../../lib/dom.js";
import { errorText } from "../../lib/error-text.js";
import { JobCard } from "./job-card.js";

export class JobList {
    /** @type {Map<string, JobCard>} */
    #cards = new Map();
    #remove;
    #shownAt = new Date();

    /** @param {(id: string) => void} remove */
    constructor(remove) {
        this.#remove = remove;
    }

    /** Where the focus goes when its control disappears. On a button, a second Enter would press it. */
    focus() {
        element("jobs-title").focus();
    }

    /** Cards stay in place, so that a button keeps the focus while its job advances. @param {import("./job-card.js").Job[]} jobs */
    show(jobs) {
        for (const [id, card] of this.#cards) {
            if (jobs.some((job) => job.id === id)) continue;
            if (card.element.contains(document.activeElement)) this.focus();
            card.element.remove();
            this.#cards.delete(id);
        }
        for (const job of jobs) (this.#cards.get(job.id) ?? this.#addCard(job.id)).show(job);
        setText(element("no-jobs"), "None yet. Each step up in n takes several times as long.");
        element("no-jobs").hidden = jobs.length > 0;
        setText(element("jobs-status"), "");
        this.#shownAt = new Date();
    }

    /** @param {Error} [error] a failure after which the page keeps trying */
    showOutdated(error) {
        const reason = error ? `${errorText(error)} The page keeps trying.` : "";
        const age =
            this.#cards.size > 0
                ? `These figures are from ${this.#shownAt.toLocaleTimeString()}.`
                : "";
        setText(element("jobs-status"), `${reason} ${age}`.trim());
    }

    /** @param {string} id */
    #addCard(id) {
        const card = new JobCard(() => this.#remove(id));
        this.#cards.set(id, card);
        element("jobs").prepend(card.element);
        return card;
    }
}
