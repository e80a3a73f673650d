// Usage: node chromium.test.js PROGRAM
// The web page in headless Chromium, against the real program.
import { describe } from "node:test";
import { browse } from "./views/browse.js";
import { chromiumPath } from "./harness/chromium.js";
import { compare } from "./views/compare.js";
import { jobs } from "./views/jobs.js";
import { play } from "./views/play.js";
import { setUpSuite } from "./harness/suite.js";
import { watch } from "./views/watch.js";
import { wholePage } from "./whole-page.js";

const EXIT_SKIPPED = 77;

if (!chromiumPath) {
    console.log("There is no Chromium on the PATH, and CHROMIUM names none.");
    process.exit(EXIT_SKIPPED);
}

describe("the web page", () => {
    setUpSuite();
    describe("Browse", browse);
    describe("Play", play);
    describe("Watch", watch);
    describe("Compare", compare);
    describe("Big counts", jobs);
    describe("as a whole", wholePage);
});
