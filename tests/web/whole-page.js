import assert from "node:assert/strict";
import { checkAccessibility } from "./harness/accessibility.js";
import { startProxy } from "./harness/proxy.js";
import { inTab } from "./harness/suite.js";

const background = (tab) =>
    tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);

export function wholePage() {
    inTab("runs under a policy that allows only its own files", async (tab) => {
        const response = await tab.open();
        const policy = response.headers()["content-security-policy"];
        assert.match(policy, /^default-src 'none'; /);
        assert.match(policy, /; script-src 'self'; style-src 'self';/);
        assert.doesNotMatch(policy, /unsafe|\*|http/);
    });

    inTab(
        "works under a path prefix, with curl lines that run and links to the reference",
        async (tab) => {
            await tab.open("?n=6");
            await tab.shows("#solution", "<2,4,6,1,3,5>");
            const [counted, listed] = await tab.runCurlLines();
            assert.deepEqual([counted.count, listed.solutions], [4, ["<2,4,6,1,3,5>"]]);
            await tab.page.click("#to-play");
            await tab.square(1, 3).click();
            await tab.shows("#figure", "1");
            assert.equal((await tab.runCurlLines())[0].count, 1);
            await tab.page.click("#to-compare");
            await tab.shows("#curl", /n=12&algorithm=fast/);
            assert.equal((await tab.runCurlLines())[0].count, 14200);
            await tab.page.click("#to-watch");
            await tab.press("Step forward");
            assert.equal((await tab.runCurlLines())[0].steps[0].action, "place");
            await tab.page.click("#about-call");
            await tab.shows("#trace h3", "GET /trace");
            await tab.isScrolledTo("#trace");
            await tab.page.goBack();
            await tab.showsQueens("1:1");
        },
        startProxy,
    );

    inTab("goes Back from a field that is half typed in", async (tab) => {
        await tab.open("?n=6");
        await tab.page.click("#to-watch");
        await tab.page.fill("#size", "9");
        await tab.page.goBack();
        await tab.shows("#solution", "<2,4,6,1,3,5>");
        assert.equal(await tab.address, "?n=6");
        await tab.page.goForward();
        await tab.shows(".numbers.rows", "123456");
        assert.equal(await tab.page.inputValue("#size"), "6");
    });

    inTab("keeps each view as it was left, and hands n only to a new one", async (tab) => {
        await tab.open("?n=6&k=3");
        await tab.page.click("#to-play");
        await tab.square(1, 2).click();
        await tab.square(2, 4).click();
        await tab.page.click("#to-play");
        await tab.showsQueens("1:2 2:4");
        await tab.page.click("#to-browse");
        await tab.shows("#solution", "<4,1,5,2,6,3>");
        await tab.press("Larger board");
        await tab.page.click("#to-watch");
        await tab.press("Step forward");
        await tab.hasAddress("?view=watch&n=7&step=1");
        await tab.page.click("#to-play");
        await tab.hasAddress("?view=play&n=6&queens=1:2,2:4");
        await tab.press("Undo");
        await tab.showsQueens("1:2");
        await tab.page.click("#to-watch");
        await tab.showsQueens("1:1");
    });

    inTab(
        "has large tabs on a phone, and the board and its main button on the first screen",
        async (tab) => {
            await tab.page.setViewportSize({ width: 360, height: 640 });
            for (const [query, button] of [
                ["?n=8", "#next"],
                ["?n=40", "#next"],
                ["?view=watch", "#play"],
            ]) {
                await tab.open(query);
                await tab.shows("#figure", /\d/);
                for (const selector of [button, "#board"]) {
                    const { y, height } = await tab.page.locator(selector).boundingBox();
                    assert.ok(y + height <= 640, `${selector} of ${query} ends at ${y + height}`);
                }
            }
            for (const link of await tab.page.locator("header nav a").all()) {
                const { width, height } = await link.boundingBox();
                assert.ok(width >= 44 && height >= 44, `a tab is ${width} by ${height}`);
            }
        },
    );

    inTab("is accessible in each view", async (tab) => {
        const states = [
            ["?n=14&format=board", "#solution", /^\[\[1,/],
            ["?view=play&queens=1:1,2:2&blocked=3:5", "#figure", "1 attack"],
            ["?view=play&clues=1:1&shade=true", ".percentage", "25%"],
            ["?view=watch&step=5", "#advice", /attacks/],
            ["?view=compare&from=7&to=9", "#times tr:last-child td:nth-child(5)", /\d/],
        ];
        for (const [query, selector, text] of states) {
            await tab.open(query);
            await tab.shows(selector, text);
            await checkAccessibility(tab);
        }
    });

    inTab("follows the system's theme and motion, and remembers another theme", async (tab) => {
        await tab.open();
        const motion = () =>
            tab.page
                .locator(".queen")
                .first()
                .evaluate((queen) => getComputedStyle(queen).transitionDuration);
        assert.equal(await motion(), "0s");
        const light = await background(tab);
        await tab.page.emulateMedia({ colorScheme: "dark", reducedMotion: "no-preference" });
        assert.notEqual(await motion(), "0s");
        assert.notEqual(await background(tab), light);
        await tab.page.click("#theme");
        // The choice holds from the first paint, for which a browser does not wait for modules.
        const release = await tab.hold("web/main.js");
        await tab.page.reload({ waitUntil: "commit" });
        await tab.page.waitForSelector("#theme");
        assert.equal(await background(tab), light);
        release();
        await tab.page.click("#theme");
        assert.notEqual(await background(tab), light);
    });
}
