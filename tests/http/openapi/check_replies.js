// Usage: node check_replies.js DIRECTORY PROGRAM...
// Checks the replies that the HTTP tests recorded against openapi.yaml. If every test PROGRAM has
// run, it also checks the converse: that the server accepted every documented route and parameter.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Contract } from "./contract.js";
import { loadDocument } from "./load.js";

const EXIT_SKIPPED = 77;

/** @param {string} text @returns {Map<string, string>} */
function parseHeaders(text) {
    const lines = [...text.matchAll(/^([\w-]+): *(.*?)\r$/gm)];
    return new Map(lines.map(([, name, value]) => [name.toLowerCase(), value]));
}

/** The exchanges in a file of harness/record.c. @param {Buffer} records */
function* exchanges(records) {
    for (let start = 0; start < records.length; ) {
        const requestStart = records.indexOf("\n", start) + 1;
        const head = JSON.parse(records.toString("utf8", start, requestStart));
        const replyStart = requestStart + head.requestSize;
        start = replyStart + head.replySize;
        yield {
            ...head,
            headers: parseHeaders(head.headers),
            requestBody: records.subarray(requestStart, replyStart),
            body: records.subarray(replyStart, start),
        };
    }
}

const [directory, ...programs] = process.argv.slice(2);
const recorded = existsSync(directory) ? readdirSync(directory) : [];
if (recorded.length === 0) process.exit(EXIT_SKIPPED);

const contract = new Contract(loadDocument());
const faults = new Map(); // the first example of each
let checked = 0;
for (const program of recorded) {
    for (const exchange of exchanges(readFileSync(join(directory, program)))) {
        checked++;
        try {
            contract.check(exchange);
        } catch (error) {
            const { method, target, status, body } = exchange;
            const fault = `${method} ${target.split("?")[0]} ${status}: ${error.message}`;
            const example = `${program}: ${target.slice(0, 200)} ${body.subarray(0, 300)}`;
            if (!faults.has(fault)) faults.set(fault, example);
        }
    }
}
if (programs.every((program) => recorded.includes(program))) {
    for (const unused of contract.unused)
        faults.set(unused, "is documented, but no test saw it accepted");
}

for (const [fault, example] of faults) console.error(`${fault}\n    ${example}`);
console.log(`${checked} replies checked, ${faults.size} kinds of fault`);
process.exitCode = faults.size > 0 ? 1 : 0;
