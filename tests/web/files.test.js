// Usage: node files.test.js PROGRAM
// The files that are built into the program.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { parse } from "yaml";
import { startServer } from "./harness/server.js";

const source = (path) => new URL(`../../${path}`, import.meta.url);

describe("the embedded files", () => {
    let server;
    before(async () => (server = await startServer()));
    after(() => server.stop());

    it("include an openapi.json that equals another parser's reading of openapi.yaml", async () => {
        const response = await fetch(`${server.url}openapi.json`);
        assert.equal(response.headers.get("Content-Type"), "application/json");
        const expected = parse(readFileSync(source("openapi.yaml"), "utf8"));
        assert.deepEqual(await response.json(), expected);
    });

    it("include every script and style of the page, under its path", async () => {
        const paths = readdirSync(source("api/web"), { recursive: true });
        const served = paths.filter((path) => /\.(js|css)$/.test(path));
        assert.ok(served.includes("views/play/play.js"));
        for (const path of served) {
            const response = await fetch(`${server.url}web/${path}`);
            assert.equal(await response.text(), readFileSync(source(`api/web/${path}`), "utf8"));
        }
    });

    it("are not served under any other path", async () => {
        for (const path of ["missing.js", "play.js", "views/", "index.html", "openapi.json"])
            assert.equal((await fetch(`${server.url}web/${path}`)).status, 404, path);
    });
});
