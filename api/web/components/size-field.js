// The field for n. It always ends on a size that its view can show, and says so if that is not
// the size that was asked for.
import { input, onPress } from "../lib/dom.js";
import { untilLeft } from "../lib/tasks.js";
import { integerBetween, urlParameter } from "../lib/url-state.js";
import { showNotice } from "./notice.js";

export class SizeField {
    #field = input("size");
    #n;
    #largest;
    #changed;

    /**
     * Starts on the n of the address.
     * @param {{initial: number, largest: number}} sizes @param {(n: number) => void} changed
     */
    constructor({ initial, largest }, changed) {
        this.#n = initial;
        this.#largest = largest;
        this.#changed = changed;
        const asked = urlParameter("n") ?? `${initial}`;
        this.n = this.#nearest(asked);
        // A view clears its notice as it starts.
        queueMicrotask(() => this.#explain(asked));

        const field = this.#field;
        field.addEventListener("change", () => this.#enter(field.value.trim()));
        field.addEventListener("input", () => {
            // A size that is half typed when the view is left must not be there on return.
            untilLeft().addEventListener("abort", () => (field.value = `${this.#n}`));
            // Corrected at once, or a button pressed next would act on a size that was never shown.
            if (Number(field.value) > largest) this.#enter(field.value.trim());
        });
        field.addEventListener("keydown", (event) => {
            if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
            event.preventDefault();
            this.#enter(`${this.#n + (event.key === "ArrowUp" ? 1 : -1)}`);
        });
        onPress("smaller", () => this.#enter(`${this.#n - 1}`));
        onPress("larger", () => this.#enter(`${this.#n + 1}`));
    }

    get n() {
        return this.#n;
    }

    set n(n) {
        this.#n = n;
        this.#field.value = `${n}`;
    }

    /** @param {string} text */
    #nearest(text) {
        const asked = integerBetween(text, 0, Infinity) ?? this.#n;
        return Math.min(Math.max(asked, 1), this.#largest);
    }

    /** @param {string} text */
    #enter(text) {
        const before = this.#n;
        this.n = this.#nearest(text);
        if (this.#n !== before) this.#changed(this.#n);
        this.#explain(text);
    }

    /** @param {string} text */
    #explain(text) {
        if (!integerBetween(text, 1, this.#largest))
            showNotice(`This view takes n from 1 to ${this.#largest}, so n is ${this.#n}.`);
    }
}
