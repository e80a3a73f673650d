import assert from "node:assert/strict";
import { inTab } from "../harness/suite.js";

const plottedSteps = async (tab) =>
    (await tab.page.getAttribute("#plot polyline", "points")).split(" ").length;

export function watch() {
    inTab("steps forward and back, and highlights the attacker", async (tab) => {
        await tab.open("?view=watch&n=4&step=4");
        await tab.showsQueens("1:1 2:3");
        await tab.press("Step forward");
        await tab.showsQueens("3:1", "rejected");
        await tab.showsQueens("1:1", "attacking");
        await tab.page.keyboard.press("ArrowRight");
        await tab.showsQueens("2:3", "attacking");
        await tab.shows("#advice", "The queen of row 2 attacks row 3, column 2 along a diagonal.");
        assert.equal(await plottedSteps(tab), 6);
        await tab.press("Skip to the next solution");
        await tab.showsQueens("1:2 2:4 3:1 4:3", "solved");
        await tab.press("Step forward");
        await tab.showsQueens("4:3", "removed");
        await tab.press("Step back");
        await tab.shows("#advice", "Solution 1: <2,4,1,3>");
        await tab.press("Back to the start");
        await tab.showsQueens("");
    });

    inTab("plays, pauses, stops at a solution and reaches the end", async (tab) => {
        await tab.open("?view=watch&n=8");
        await tab.press("Play");
        await tab.shows("#figure", /^[2-9]/);
        await tab.press("Pause");
        await tab.shows("#play", "Play");
        const paused = await tab.page.textContent("#figure");
        await tab.page.press("#speed", "End");
        await tab.shows("#speed-text", "3,000 steps a second");
        await tab.page.evaluate(() => new Promise(requestAnimationFrame));
        await tab.shows("#figure", paused);
        await tab.press("Play");
        await tab.shows("#advice", "Solution 1: <1,5,8,6,3,7,2,4>");
        await tab.shows("#figure", "876");
        // Far enough for several pages of the trace, and near enough to the end.
        await tab.open("?view=watch&n=8&step=14800");
        await tab.page.press("#speed", "End");
        await tab.page.uncheck("#stop-at-solutions");
        await tab.press("Play");
        await tab.shows("#advice", "The search is complete.");
        await tab.shows("#headline", "15,720 squares tried, 92 solutions found");
    });

    inTab("plays by Space straight from its link", async (tab) => {
        await tab.open();
        await tab.page.click("#to-watch");
        await tab.shows("#play[aria-disabled=false]", "Play");
        await tab.page.keyboard.press("Space");
        await tab.shows("#play", "Pause");
    });

    inTab("drops the old search at once when the size changes", async (tab) => {
        await tab.open("?view=watch&n=4&step=4");
        await tab.showsQueens("1:1 2:3");
        const release = await tab.hold("trace?n=5&limit=5000");
        await tab.press("Larger board");
        await tab.page.keyboard.press("ArrowLeft");
        release();
        await tab.shows(".numbers.rows", "12345");
        await tab.press("Step forward");
        await tab.showsQueens("1:1");
    });

    inTab("refuses n = 50 while playing, and goes on with another size", async (tab) => {
        await tab.open("?view=watch");
        await tab.press("Play");
        await tab.enter("#size", "50");
        await tab.showsRefusal("trace?n=50&limit=5000", 400);
        assert.ok(await tab.page.isDisabled("#play"));
        await tab.enter("#size", "3");
        await tab.press("Skip to the next solution");
        await tab.shows("#headline", "18 squares tried, 0 solutions found");
    });
}
