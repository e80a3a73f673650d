// The system's Chromium, kept off the network.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** $CHROMIUM, or else the first on the PATH; undefined if there is none. */
export const chromiumPath =
    process.env.CHROMIUM ??
    NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((each) => join(each, name))).find(
        existsSync,
    );

export function launchChromium() {
    return chromium.launch({
        executablePath: chromiumPath,
        args: [
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    });
}
