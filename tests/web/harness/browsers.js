// The system's browsers, kept off the network.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const EXIT_SKIPPED = 77;

/** The program that `variable` names, or else the first on the PATH. Without one the tests are skipped. */
function findBrowser(variable, names) {
    const folders = process.env.PATH.split(delimiter);
    const found =
        process.env[variable] ??
        names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
    if (found) return found;
    console.log(`There is no ${names[0]} on the PATH, and ${variable} names none.`);
    process.exit(EXIT_SKIPPED);
}

/** Each of these gives what `setUpSuite` needs. */
export function useChromium() {
    const executablePath = findBrowser("CHROMIUM", [
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]);
    const args = [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ];
    return {
        launch: () => chromium.launch({ executablePath, args }),
        pageOptions: { permissions: ["clipboard-read", "clipboard-write"] },
    };
}

/** Playwright's usual protocol needs its own build of Firefox. This channel speaks WebDriver BiDi. */
export function useFirefox() {
    const executablePath = findBrowser("FIREFOX", ["firefox-esr", "firefox"]);
    const firefoxUserPrefs = { "network.dns.disabled": true };
    return {
        launch: () => firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs }),
    };
}
