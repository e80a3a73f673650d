// The curl lines behind what a view shows.
import { FORM, httpRequest } from "../lib/api.js";
import { element, wrappable } from "../lib/dom.js";

/** As one word for a shell. @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {import("../lib/api.js").Call} call */
export function curlLine(call) {
    const { method, url, body } = httpRequest(call);
    const words = ["curl"];
    if (method === "DELETE") words.push("-X DELETE");
    if (call.token) words.push('-H "Authorization: Bearer $TOKEN"');
    if (body && body.type !== FORM) words.push("-H", quoted(`Content-Type: ${body.type}`));
    if (body) words.push("-d", quoted(body.text));
    return [...words, quoted(new URL(url, document.baseURI).href)].join(" ");
}

/** @param {import("../lib/api.js").Call[]} calls */
export function showCurl(...calls) {
    element("curl").replaceChildren(...wrappable(calls.map(curlLine).join("\n"), /(?=&)/));
}
