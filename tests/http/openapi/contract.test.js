// A checker that passes everything would go unnoticed, so each kind of fault is planted here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Contract } from "./contract.js";
import { loadDocument } from "./load.js";

const contract = new Contract(loadDocument());
const answer = {
    n: 8,
    mode: "count",
    algorithm: "fast",
    count: 92,
    elapsed_ms: 1,
    cpu_ms: 1,
    cached: false,
};
const problem = {
    type: "urn:nqueens:problem:invalid-body",
    title: "Invalid body",
    status: 400,
    code: "invalid-body",
    detail: "Send JSON.",
};
const problemType = { "content-type": "application/problem+json" };

function check({ json = answer, headers = {}, requestBody = "", ...rest }) {
    contract.check({
        method: "GET",
        target: "/solve?n=8",
        status: 200,
        headers: new Map(Object.entries({ "content-type": "application/json", ...headers })),
        requestBody: Buffer.from(requestBody),
        body: Buffer.from(JSON.stringify(json)),
        ...rest,
    });
}

test("accepts what is documented", () => {
    check({});
    check({ status: 400, json: problem, headers: problemType });
});

const faults = {
    "an extra field": [{ json: { ...answer, extra: 1 } }, /additional/],
    "a missing field": [{ json: { ...answer, cached: undefined } }, /required/],
    "a wrong type": [{ json: { ...answer, count: "92" } }, /count must be/],
    "a wide integer": [{ json: { ...answer, n: 2 ** 31 } }, /n must be <=/],
    "a status": [{ status: 418 }, /status is not/],
    "a media type": [{ headers: { "content-type": "text/html" } }, /type 'text.html'/],
    "a header": [{ headers: { location: "x" } }, /header location/],
    "an absolute link": [{ headers: { link: '</solve?n=8>; rel="next"' } }, /pattern/],
    "a query parameter": [{ target: "/solve?n=8&extra=1" }, /'extra' is not/],
    "a body parameter": [{ method: "POST", requestBody: '{"extra":1}' }, /'extra' is not/],
    "a path": [{ target: "/no/such/path" }, /path is not/],
    "a method": [{ method: "PUT" }, /method is not/],
    "invalid UTF-8": [{ body: Buffer.from([0x22, 0xff, 0x22]) }, /not valid/],
    "another status's code": [
        { status: 400, json: { ...problem, code: "internal" }, headers: problemType },
        /code 'internal'/,
    ],
};
for (const [name, [exchange, message]] of Object.entries(faults))
    test(`notices ${name}`, () => assert.throws(() => check(exchange), message));
