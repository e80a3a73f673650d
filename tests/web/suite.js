// One browser and one server for all the tests, since starting them is most of a test's cost.
import { after, before, it } from "node:test";
import { launchChromium } from "./chromium.js";
import { startServer } from "./server.js";
import { PATIENCE_MS, Tab } from "./tab.js";

let browser, context, shared;

export function setUpSuite() {
    before(async () => {
        [browser, shared] = await Promise.all([launchChromium(), startServer()]);
        context = await browser.newContext({
            viewport: { width: 1280, height: 720 },
            reducedMotion: "reduce",
            permissions: ["clipboard-read", "clipboard-write"],
        });
        context.setDefaultTimeout(PATIENCE_MS);
    });
    after(() => Promise.all([browser?.close(), shared?.stop()]));
}

/**
 * A test in a new tab.
 * @param {string} name
 * @param {(tab: Tab, server: any) => Promise<void>} body
 * @param {(shared: any) => Promise<{url: string, stop: () => unknown}>} [start] a server of its own
 */
export function inTab(name, body, start) {
    it(name, async () => {
        const server = start ? await start(shared) : shared;
        const tab = new Tab(await context.newPage(), server.url);
        try {
            await body(tab, server);
            await tab.checkConsole();
        } finally {
            await tab.page.close();
            if (start) await server.stop();
        }
    });
}
