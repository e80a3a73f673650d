import assert from "node:assert/strict";
import { parse } from "yaml";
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
            await tab.page.click('[aria-label^="row 1, column 3:"]');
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
            assert.ok(Math.abs((await tab.page.locator("#trace").boundingBox()).y) < 50);
            await tab.page.goBack();
            await tab.showsQueens("1:1");
        },
        startProxy,
    );

    inTab("goes Back from a field that is half typed in", async (tab) => {
        await tab.open("?n=6");
        await tab.page.click("#to-play");
        await tab.page.focus("#size");
        await tab.page.keyboard.type("1");
        await tab.page.goBack();
        await tab.shows("#solution", "<2,4,6,1,3,5>");
        assert.equal(await tab.address, "?n=6");
    });

    inTab("has a reference with every operation and parameter of openapi.yaml", async (tab) => {
        const { paths, components } = parse(await (await fetch(`${tab.base}openapi.yaml`)).text());
        const nameOf = ({ name, $ref }) =>
            name ?? components.parameters[$ref.split("/").pop()].name;
        await tab.open("?view=reference");
        await tab.shows("#solve dd .type", "integer, from 1 to 1,000,000");
        const shown = await tab.page.$$eval("article", (articles) =>
            articles.map((each) => [
                each.id,
                [...each.querySelectorAll("h3, dt code")].map((part) => part.textContent),
            ]),
        );
        const articles = new Map(shown);
        for (const [path, { parameters: common = [], ...operations }] of Object.entries(paths))
            for (const [method, { operationId, parameters = [], responses }] of Object.entries(
                operations,
            )) {
                const names = [...common, ...parameters].map(nameOf);
                for (const text of [
                    `${method.toUpperCase()} ${path}`,
                    ...names,
                    ...Object.keys(responses),
                ])
                    assert.ok(
                        articles.get(operationId).includes(text),
                        `${operationId} lacks ${text}`,
                    );
            }
        const targets = await tab.page.$$eval('a[href^="#"]', (links) =>
            links.map((link) => link.hash.slice(1)),
        );
        assert.deepEqual(
            targets.filter((id) => !articles.has(id)),
            [],
        );
        assert.doesNotMatch(await tab.page.textContent("main"), /undefined|\[object|`/);
        await checkAccessibility(tab);
    });

    inTab("is accessible in each view", async (tab) => {
        const states = [
            ["?n=14&format=board", "#solution", /^\[\[1,/],
            ["?view=play&queens=1:1,2:2&blocked=3:5", "#figure", "1 attack"],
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
        await tab.page.reload();
        assert.equal(await background(tab), light);
        await tab.page.click("#theme");
        assert.notEqual(await background(tab), light);
    });
}
