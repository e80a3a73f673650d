import assert from "node:assert/strict";
import { inTab } from "../harness/suite.js";

const cell = (tab, row, column) =>
    tab.page.locator(`[aria-label^="row ${row}, column ${column}:"]`);

async function paste(tab, text, button = "Read as queens") {
    await tab.page.fill("#pasted", text);
    await tab.press(button);
}

export function play() {
    inTab("counts completions, marks attacks and names a dead end", async (tab) => {
        await tab.open("?view=play");
        await tab.shows("#figure", "92");
        await cell(tab, 1, 1).click();
        await tab.shows("#figure", "4");
        assert.equal(await tab.page.locator('[aria-label$=": attacked"]').count(), 21);
        await cell(tab, 3, 3).click();
        await tab.shows("#figure", "1 attack");
        await tab.showsQueens("1:1 3:3", "attacking");
        await tab.shows("#advice", /share a diagonal/);
        await tab.press("Undo");
        await cell(tab, 2, 3).click();
        await tab.shows("#figure", "Dead end");
        assert.ok(await tab.page.isDisabled("#hint"));
        await cell(tab, 2, 3).click();
        await tab.page.check("#block-tool");
        await cell(tab, 2, 7).click();
        await tab.shows("#figure", "2");
        assert.equal(await tab.address, "?view=play&n=8&queens=1:1&blocked=2:7");
        await tab.press("Clear");
        await tab.shows("#figure", "92");
    });

    inTab("hints at and finishes the only completion", async (tab) => {
        await tab.open("?view=play&n=8&queens=1:1&blocked=2:6,2:7");
        await tab.shows("#caption", /^completion left/);
        await tab.press("Hint");
        await tab.showsQueens("2:5", "hint");
        await tab.press("Finish it");
        await tab.shows("#figure", "Solved");
        await tab.showsQueens("1:1 2:5 3:8 4:6 5:3 6:7 7:2 8:4");
    });

    inTab("can be played with the keyboard alone", async (tab) => {
        await tab.open("?view=play&n=4");
        await tab.page.getByLabel("Queen", { exact: true }).focus();
        const keys = [
            ["Tab", "ArrowUp", "x", "ArrowRight", "Enter"],
            ["ArrowDown", "End", "Space"],
            ["ArrowDown", "q", "Delete", "Home", "q"],
            ["PageDown", "ArrowRight", "ArrowRight", "Enter"],
        ];
        for (const key of keys.flat()) await tab.page.keyboard.press(key);
        await tab.shows("#figure", "Solved");
        assert.equal(await tab.address, "?view=play&n=4&queens=1:2,2:4,3:1,4:3&blocked=1:1");
        await tab.page.keyboard.press("Tab");
        await tab.shows(":focus", "Hint");
    });

    inTab("reads pasted boards", async (tab) => {
        await tab.open("?view=play");
        await tab.page.click("summary");
        await paste(tab, "b4 d5");
        await tab.showsQueens("4:4 5:2");
        await tab.shows("#figure", "2"); // Nauck's puzzle of 1850
        await paste(tab, "a1 a2");
        await tab.showsQueens("7:1 8:1", "attacking");
        tab.expectFailure("verify", 400);
        await paste(tab, ". Q . .\r\n. . . .\r\n. . . .\r\n. . . .");
        await tab.shows("#figure", "1");
        await paste(tab, "....\n...*\n....\n....", "Read as blocked");
        await tab.shows("#figure", "Dead end");
        assert.equal(await tab.address, "?view=play&n=4&queens=1:2&blocked=2:4");
        await paste(tab, "no board");
        const body = new URLSearchParams({ solution: "no board", n: 4 });
        await tab.showsRefusal("verify", 400, { method: "POST", body });
        await tab.page.evaluate(() => navigator.clipboard.writeText("[1, 3, 5, 2, 4]"));
        await tab.page.keyboard.press("ControlOrMeta+V");
        await tab.showsQueens("1:1 2:3 3:5 4:2 5:4");
    });

    inTab("gives a pasted solution of a smaller board its own size", async (tab) => {
        await tab.open("?view=play&n=8");
        await tab.page.click("summary");
        for (const solution of ["[2, 4, 1, 3]", "<2,4,1,3>", "b4 d3 a2 c1"]) {
            await paste(tab, solution);
            await tab.shows("#figure", "Solved");
            assert.equal(await tab.address, "?view=play&n=4&queens=1:2,2:4,3:1,4:3");
            await tab.press("Undo");
            await tab.shows("#figure", "92");
        }
        for (const beginning of ["1,3,5,2,4,...", "1:1,2:3,3:5,4:2,5:4"]) {
            await paste(tab, beginning);
            await tab.shows("#figure", "Dead end");
            await tab.press("Undo");
        }
    });

    inTab("takes a paste while a tool's button has the focus", async (tab) => {
        await tab.open("?view=play&n=8");
        await tab.page.check("#block-tool");
        await tab.page.evaluate(() => navigator.clipboard.writeText("b4 d5"));
        await tab.page.keyboard.press("ControlOrMeta+V");
        await tab.showsQueens("4:4 5:2");
    });

    inTab("says so when it leaves out squares of the address", async (tab) => {
        await tab.open("?view=play&n=8&queens=b4,d5");
        await tab.shows("#notice p", /left out/);
        await tab.open("?view=play&n=4&queens=<_,4,_,_>&blocked=1:1,1:1,");
        await tab.shows("#figure", "1");
        await tab.shows("#notice", "");
    });

    inTab("refuses n = 0, and finishes a board that is too large to count", async (tab) => {
        await tab.open("?view=play&n=0&queens=1:1");
        await tab.showsRefusal("solve?n=0&mode=one", 400);
        tab.expectFailure("solve?n=50&timeout=3", 422);
        await tab.enter("#size", "50");
        await tab.shows("#figure", "Solvable");
        await tab.press("Finish it");
        await tab.shows("#figure", "Solved");
    });
}
