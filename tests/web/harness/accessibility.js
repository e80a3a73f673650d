import assert from "node:assert/strict";
import axe from "axe-core";

// Only these two rules depend on the colours and the width.
const VISUAL = { runOnly: ["color-contrast", "scrollable-region-focusable"] };
const DISPLAYS = [
    { colorScheme: "light", width: 1280, height: 720, options: {} },
    { colorScheme: "dark", width: 320, height: 640, options: VISUAL },
];

/** No axe-core finding of any weight and no sideways scrolling, wide and light or narrow and dark. */
export async function checkAccessibility({ page }) {
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    for (const { colorScheme, width, height, options } of DISPLAYS) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height });
        const findings = await page.evaluate(async (chosen) => {
            const { violations } = await window.axe.run({
                ...chosen,
                preload: false,
                resultTypes: ["violations"],
            });
            return violations.flatMap(({ id, nodes }) =>
                nodes.map((node) => `${id}: ${node.html}`),
            );
        }, options);
        assert.deepEqual(findings, [], `${colorScheme}, ${width} pixels`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
}
