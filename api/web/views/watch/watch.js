// Watch: plain backtracking, step by step.
import { Board } from "../../components/board.js";
import { showCurl } from "../../components/curl.js";
import { showHeadline } from "../../components/headline.js";
import { clearNotice, showError } from "../../components/notice.js";
import { Plot } from "../../components/plot.js";
import { addShortcuts } from "../../components/shortcuts.js";
import { SizeField } from "../../components/size-field.js";
import { element, input, onPress, setEnabled, setText } from "../../lib/dom.js";
import { counted, formatInteger, plural } from "../../lib/format.js";
import { LatestTask, untilLeft } from "../../lib/tasks.js";
import { narrate } from "./narration.js";
import { rowPlot } from "./row-plot.js";
import { savedStep, saveStep, saveStepIfDue, storeStep } from "./step-in-url.js";
import { TraceSteps } from "./trace-steps.js";

// /trace follows no larger board.
const LARGEST_TRACED = 16;
const STEPS_PER_SECOND = [1, 2, 4, 8, 15, 30, 60, 150, 400, 1000, 3000];
// Faster than this a queen jumps, since it would never arrive by sliding.
const FASTEST_SLIDING = 8;
// A hidden tab gets no frames. It goes on where it was, instead of catching up.
const LONGEST_FRAME_S = 0.25;

export class Watch {
    #size = new SizeField({ initial: 6, largest: LARGEST_TRACED }, () => this.#restart());
    #board = new Board(element("board"));
    #plot = new Plot(element("plot"));
    #moving = new LatestTask();
    #trace = this.#newTrace();
    #index = 0;
    /** The step of the address, until it has been reached. @type {number | undefined} */
    #firstIndex = savedStep();
    #isPlaying = false;

    constructor() {
        onPress("restart", () => this.#seek(0));
        onPress("back", () => this.#seek(this.#index - 1));
        onPress("forward", () => this.#seek(this.#index + 1));
        onPress("skip", () =>
            this.#goTo((signal) => this.#trace.nextSolution(this.#index, signal)),
        );
        onPress("play", () => (this.#isPlaying ? this.#seek(this.#index) : this.#play()));
        input("speed").max = `${STEPS_PER_SECOND.length - 1}`;
        input("speed").addEventListener("input", () => this.#show());
    }

    enter() {
        addShortcuts({ ArrowLeft: "back", ArrowRight: "forward", " ": "play" });
        addEventListener("pagehide", () => this.#isPlaying && storeStep(this.#index), {
            signal: untilLeft(),
        });
        this.#show();
        this.#seek(this.#firstIndex ?? this.#index);
    }

    leave() {
        if (this.#isPlaying) this.#pause();
    }

    get #speed() {
        return STEPS_PER_SECOND[input("speed").valueAsNumber];
    }

    get #isAtEnd() {
        return this.#index === this.#trace.last && !this.#trace.canGrow;
    }

    #newTrace() {
        const trace = new TraceSteps(this.#size.n, () => this.#showSearching());
        showCurl(trace.call);
        return trace;
    }

    #restart() {
        this.#trace.stop();
        this.#trace = this.#newTrace();
        this.#index = 0;
        this.#firstIndex = undefined;
        this.#seek(0);
        this.#show();
    }

    /** Pauses on a step. @param {number} index */
    #seek(index) {
        this.#goTo(async (signal) => {
            await this.#trace.loadUpTo(Math.max(index, 1), signal);
            return Math.min(index, this.#trace.last);
        });
    }

    /** @param {(signal: AbortSignal) => Promise<number>} findStep */
    async #goTo(findStep) {
        const signal = this.#moving.start();
        this.#isPlaying = false;
        clearNotice();
        try {
            const index = await findStep(signal);
            signal.throwIfAborted();
            this.#index = index;
            this.#firstIndex = undefined;
        } catch (error) {
            showError(error, signal, () => this.#goTo(findStep));
        }
        if (!signal.aborted) this.#pause();
    }

    #pause() {
        this.#isPlaying = false;
        saveStep(this.#trace.n, this.#firstIndex ?? this.#index);
        this.#show();
    }

    async #play() {
        const signal = this.#moving.start();
        this.#isPlaying = true;
        this.#firstIndex = undefined;
        clearNotice();
        try {
            for (let due = 1, then = performance.now(); ;) {
                await this.#trace.loadUpTo(this.#index + Math.ceil(due), signal);
                signal.throwIfAborted();
                if (!this.#advance(Math.floor(due))) break;
                if (due >= 1) this.#show();
                saveStepIfDue(this.#trace.n, this.#index);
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

    /** A far step needs many pages of the trace. */
    #showSearching() {
        if (this.#isPlaying || this.#trace.last === 0) return;
        element("board").ariaBusy = "true";
        element("advice").ariaLive = "off";
        setText(element("advice"), `Searching… ${counted(this.#trace.last, "step")} so far.`);
    }

    #show() {
        const { n, steps } = this.#trace;
        const step = steps[this.#index];
        const { scene, sentence } = narrate(n, step);
        this.#board.show(scene);
        element("board").ariaBusy = "false";
        const found = `${counted(step.found, "solution")} found`;
        showHeadline(formatInteger(step.tried), `${plural(step.tried, "square")} tried, ${found}`);
        setText(element("advice"), this.#isAtEnd ? this.#ending() : sentence);
        const span = Math.max(120, this.#speed * 2);
        this.#plot.show((area) => rowPlot(area, { n, steps, index: this.#index, span }));
        this.#showControls();
    }

    #ending() {
        return this.#trace.isComplete
            ? "The search is complete."
            : `This page stops after ${formatInteger(this.#trace.last)} steps. The API goes on.`;
    }

    #showControls() {
        const isLoaded = this.#trace.last > 0;
        const speed = `${counted(this.#speed, "step")} a second`;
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
