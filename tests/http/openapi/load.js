import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { Contract } from "./contract.js";

/** The project's openapi.yaml, ready to check exchanges. */
export function loadContract() {
    const path = new URL("../../../openapi.yaml", import.meta.url);
    return new Contract(parse(readFileSync(path, "utf8")));
}
