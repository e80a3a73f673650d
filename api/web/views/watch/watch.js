// Watch: plain backtracking, step by step.
import { urlParameter, saveInUrl, integerFromUrl } from "../../lib/url-state.js";
import { LatestTask } from "../../lib/api.js";
import { Board } from "../../components/board.js";
import { showHeadline, setUpSizeField } from "../../components/controls.js";
import { showCurl } from "../../components/curl.js";
import { setEnabled, input, onPress, element, addShortcuts, setText } from "../../lib/dom.js";
import { narrate } from "./narration.js";
import { clearNotice, showError } from "../../components/notice.js";
import { Plot } from "../../components/plot.js";
import { rowPlot } from "./row-plot.js";
import { TraceSteps } from "./trace-steps.js";
import { formatInteger, plural } from "../../lib/format.js";

const STEPS_PER_SECOND = [1, 2, 4, 8, 15, 30, 60, 150, 400, 1000, 3000];
// Faster than this a queen jumps, since it would never arrive by sliding.
const FASTEST_SLIDING = 8;
// A hidden tab gets no frames. It goes on where it was, instead of catching up.
const LONGEST_FRAME_S = 0.25;

/** @param {AbortSignal} lifetime */
export function openWatch(lifetime) {
    const step = integerFromUrl("step", 0, Number.MAX_SAFE_INTEGER) ?? 0;
    new Watch(urlParameter("n") ?? "6", lifetime).seek(step);
}

class Watch {
    #board = new Board(element("board"));
    #trace;
    #index = 0;
    #isPlaying = false;

    /** @param {string} n @param {AbortSignal} lifetime */
    constructor(n, lifetime) {
        this.loading = new LatestTask(lifetime);
        this.moving = new LatestTask(lifetime);
        this.plot = new Plot(element("plot"), lifetime);
        this.#trace = this.#newTrace(n);
        setUpSizeField(n, (typed) => {
            this.#trace = this.#newTrace(typed);
            this.seek(0);
            // Until the first page comes, the old search's buttons must not step on the new one.
            this.#showControls(false);
        });
        onPress("restart", () => this.seek(0));
        onPress("back", () => this.seek(this.#index - 1));
        onPress("forward", () => this.seek(this.#index + 1));
        onPress("skip", () => this.#goTo(() => this.#trace.nextSolution(this.#index)));
        onPress("play", () => (this.#isPlaying ? this.seek(this.#index) : this.#play()));
        addShortcuts({ ArrowLeft: "back", ArrowRight: "forward", " ": "play" }, lifetime);
        input("speed").max = `${STEPS_PER_SECOND.length - 1}`;
        input("speed").addEventListener("input", () => this.#show());
        this.#show();
    }

    get #speed() {
        return STEPS_PER_SECOND[input("speed").valueAsNumber];
    }

    get #isAtEnd() {
        return this.#index === this.#trace.last && !this.#trace.canGrow;
    }

    /** @param {string} n */
    #newTrace(n) {
        const trace = new TraceSteps(n, this.loading.start());
        this.#index = 0;
        showCurl(trace.call);
        return trace;
    }

    /** Pauses on a step. @param {number} index */
    seek(index) {
        this.#goTo(async () => {
            await this.#trace.loadUpTo(Math.max(index, 1));
            return Math.min(index, this.#trace.last);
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
            showError(error, signal, () => this.#goTo(findStep));
        }
        if (!signal.aborted) this.#pause();
    }

    #pause() {
        this.#isPlaying = false;
        saveInUrl({ view: "watch", n: this.#trace.n, step: this.#index || undefined });
        this.#show();
    }

    async #play() {
        const signal = this.moving.start();
        this.#isPlaying = true;
        clearNotice();
        try {
            for (let due = 1, then = performance.now(); ;) {
                await this.#trace.loadUpTo(this.#index + Math.ceil(due));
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
            showError(error, signal, () => this.#play());
        }
        if (!signal.aborted) this.#pause();
    }

    /** False when it is time to stop. @param {number} steps */
    #advance(steps) {
        const stops = input("stop-at-solutions").checked;
        for (let i = 0; i < steps && !this.#isAtEnd; i++)
            if (this.#trace.steps[++this.#index].action === "solution" && stops) return false;
        return !this.#isAtEnd;
    }

    #show() {
        const { steps, last } = this.#trace;
        const n = last > 0 ? Number(this.#trace.n) : 0;
        const step = steps[this.#index];
        const { scene, sentence } = narrate(n, step);
        if (n) this.#board.show(scene);
        else this.#board.showNothing();
        const found = `${formatInteger(step.found)} ${plural(step.found, "solution")} found`;
        showHeadline(formatInteger(step.tried), `${plural(step.tried, "square")} tried, ${found}`);
        setText(element("advice"), this.#isAtEnd ? this.#ending() : sentence);
        const span = Math.max(120, this.#speed * 2);
        this.plot.show((area) => rowPlot(area, { n, steps, index: this.#index, span }));
        this.#showControls(n > 0);
    }

    #ending() {
        return this.#trace.isComplete
            ? "The search is complete."
            : `This page stops after ${formatInteger(this.#trace.last)} steps. The API goes on.`;
    }

    /** @param {boolean} isLoaded */
    #showControls(isLoaded) {
        const speed = `${formatInteger(this.#speed)} ${plural(this.#speed, "step")} a second`;
        setText(element("speed-text"), speed);
        input("speed").ariaValueText = speed;
        setText(element("play-text"), this.#isPlaying ? "Pause" : "Play");
        element("play").classList.toggle("playing", this.#isPlaying);
        element("board").classList.toggle(
            "no-sliding",
            this.#isPlaying && this.#speed > FASTEST_SLIDING,
        );
        // No one can listen to a running commentary at this pace.
        element("advice").ariaLive = this.#isPlaying ? "off" : "polite";
        for (const id of ["restart", "back"]) setEnabled(id, this.#index > 0);
        for (const id of ["play", "forward", "skip"]) setEnabled(id, isLoaded && !this.#isAtEnd);
    }
}
