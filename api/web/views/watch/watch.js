// Watch: plain backtracking, step by step.
import { fromAddress, remember, wholeFromAddress } from "../../lib/url-state.js";
import { Latest } from "../../lib/api.js";
import { Board } from "../../components/board.js";
import { headline, sizeField } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import { enable, input, onPress, part, shortcuts, write } from "../../lib/dom.js";
import { narrate } from "./narration.js";
import { clearNotice, report } from "../../components/notice.js";
import { Plot } from "../../components/plot.js";
import { rowPlot } from "./row-plot.js";
import { Tape } from "./trace-steps.js";
import { grouped, plural } from "../../lib/format.js";

const STEPS_PER_SECOND = [1, 2, 4, 8, 15, 30, 60, 150, 400, 1000, 3000];
// Faster than this a queen jumps, since it would never arrive by sliding.
const FASTEST_SLIDING = 8;
// A hidden tab gets no frames. It goes on where it was, instead of catching up.
const LONGEST_FRAME_S = 0.25;

/** @param {AbortSignal} lifetime */
export function openWatch(lifetime) {
    const step = wholeFromAddress("step", 0, Number.MAX_SAFE_INTEGER) ?? 0;
    new Watch(fromAddress("n") ?? "6", lifetime).seek(step);
}

class Watch {
    #board = new Board(part("board"));
    #tape;
    #index = 0;
    #isPlaying = false;

    /** @param {string} n @param {AbortSignal} lifetime */
    constructor(n, lifetime) {
        this.loading = new Latest(lifetime);
        this.moving = new Latest(lifetime);
        this.plot = new Plot(part("plot"), lifetime);
        this.#tape = this.#newTape(n);
        sizeField(n, (typed) => {
            this.#tape = this.#newTape(typed);
            this.seek(0);
            // Until the first page comes, the old search's buttons must not step on the new one.
            this.#showControls(false);
        });
        onPress("restart", () => this.seek(0));
        onPress("back", () => this.seek(this.#index - 1));
        onPress("forward", () => this.seek(this.#index + 1));
        onPress("skip", () => this.#goTo(() => this.#tape.nextSolution(this.#index)));
        onPress("play", () => (this.#isPlaying ? this.seek(this.#index) : this.#play()));
        shortcuts({ ArrowLeft: "back", ArrowRight: "forward", " ": "play" }, lifetime);
        input("speed").max = `${STEPS_PER_SECOND.length - 1}`;
        input("speed").addEventListener("input", () => this.#show());
        this.#show();
    }

    get #speed() {
        return STEPS_PER_SECOND[input("speed").valueAsNumber];
    }

    get #isAtEnd() {
        return this.#index === this.#tape.last && !this.#tape.canGrow;
    }

    /** @param {string} n */
    #newTape(n) {
        const tape = new Tape(n, this.loading.start());
        this.#index = 0;
        showCurl(tape.call);
        return tape;
    }

    /** Pauses on a step. @param {number} index */
    seek(index) {
        this.#goTo(async () => {
            await this.#tape.reach(Math.max(index, 1));
            return Math.min(index, this.#tape.last);
        });
    }

    /** @param {() => Promise<number>} findStep */
    async #goTo(findStep) {
        const signal = this.moving.start();
        this.#isPlaying = false;
        clearNotice();
        try {
            const index = await findStep();
            signal.throwIfAborted();
            this.#index = index;
        } catch (error) {
            report(error, signal, () => this.#goTo(findStep));
        }
        if (!signal.aborted) this.#rest();
    }

    #rest() {
        this.#isPlaying = false;
        remember({ view: "watch", n: this.#tape.n, step: this.#index || undefined });
        this.#show();
    }

    async #play() {
        const signal = this.moving.start();
        this.#isPlaying = true;
        clearNotice();
        try {
            for (let due = 1, then = performance.now(); ;) {
                await this.#tape.reach(this.#index + Math.ceil(due));
                signal.throwIfAborted();
                if (!this.#advance(Math.floor(due))) break;
                if (due >= 1) this.#show();
                await new Promise(requestAnimationFrame);
                signal.throwIfAborted();
                const now = performance.now();
                due = (due % 1) + Math.min((now - then) / 1000, LONGEST_FRAME_S) * this.#speed;
                then = now;
            }
        } catch (error) {
            report(error, signal, () => this.#play());
        }
        if (!signal.aborted) this.#rest();
    }

    /** False when it is time to stop. @param {number} steps */
    #advance(steps) {
        const stops = input("stop-at-solutions").checked;
        for (let i = 0; i < steps && !this.#isAtEnd; i++)
            if (this.#tape.steps[++this.#index].action === "solution" && stops) return false;
        return !this.#isAtEnd;
    }

    #show() {
        const { steps, last } = this.#tape;
        const n = last > 0 ? Number(this.#tape.n) : 0;
        const step = steps[this.#index];
        const { scene, sentence } = narrate(n, step);
        if (n) this.#board.show(scene);
        else this.#board.showNothing();
        const found = `${grouped(step.found)} ${plural(step.found, "solution")} found`;
        headline(grouped(step.tried), `${plural(step.tried, "square")} tried, ${found}`);
        write(part("advice"), this.#isAtEnd ? this.#ending() : sentence);
        const span = Math.max(120, this.#speed * 2);
        this.plot.show((area) => rowPlot(area, { n, steps, index: this.#index, span }));
        this.#showControls(n > 0);
    }

    #ending() {
        return this.#tape.isComplete
            ? "The search is complete."
            : `This page stops after ${grouped(this.#tape.last)} steps. The API goes on.`;
    }

    /** @param {boolean} isLoaded */
    #showControls(isLoaded) {
        const speed = `${grouped(this.#speed)} ${plural(this.#speed, "step")} a second`;
        write(part("speed-text"), speed);
        input("speed").ariaValueText = speed;
        write(part("play-text"), this.#isPlaying ? "Pause" : "Play");
        part("play").classList.toggle("playing", this.#isPlaying);
        part("board").classList.toggle("hurried", this.#isPlaying && this.#speed > FASTEST_SLIDING);
        // No one can listen to a running commentary at this pace.
        part("advice").ariaLive = this.#isPlaying ? "off" : "polite";
        for (const id of ["restart", "back"]) enable(id, this.#index > 0);
        for (const id of ["play", "forward", "skip"]) enable(id, isLoaded && !this.#isAtEnd);
    }
}
