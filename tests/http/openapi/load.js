import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** The project's openapi.yaml, parsed. */
export function loadDocument() {
    return parse(readFileSync(new URL("../../../openapi.yaml", import.meta.url), "utf8"));
}

/** What `node` stands for: the target of its `$ref`, or itself. */
export function resolve(node, document) {
    if (!node?.$ref) return node;
    const steps = node.$ref.split("/").slice(1);
    return steps.reduce((parent, step) => parent[step], document);
}
