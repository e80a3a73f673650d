// One tab and one server for all the tests, since starting them would be most of a test's cost.
import { after, before, it } from "node:test";
import { startServer } from "./server.js";
import { TIMEOUT_MS, Tab } from "./tab.js";

let browser, page, shared;

/** Takes what a function of browsers.js gives. */
export function setUpSuite({ launch, pageOptions }) {
    before(async () => {
        [browser, shared] = await Promise.all([launch(), startServer()]);
        page = await browser.newPage(pageOptions);
        page.setDefaultTimeout(TIMEOUT_MS);
    });
    after(() => Promise.all([browser?.close(), shared?.stop()]));
}

/**
 * A test that starts on a blank page.
 * @param {string} name
 * @param {(tab: Tab, server: any) => Promise<void>} body
 * @param {(shared: any) => Promise<{url: string, stop: () => unknown}>} [start] a server of its own
 */
export function inTab(name, body, start) {
    it(name, async () => {
        const server = start ? await start(shared) : shared;
        await page.setViewportSize({ width: 1000, height: 640 });
        await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
        const tab = new Tab(page, server.url);
        try {
            await body(tab, server);
            await tab.checkNotice();
            await tab.checkConsole();
        } finally {
            await tab.leave();
            if (start) await server.stop();
        }
    });
}
