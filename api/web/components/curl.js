// The curl lines behind what a view shows.
import { httpRequest } from "../lib/api.js";
import { element, setWrappedText } from "../lib/dom.js";

/** queryText leaves no quote in the text, so single quotes are safe. @param {import("../lib/api.js").Call} call */
function curlLine(call) {
    const { method, url, form } = httpRequest(call);
    const words = ["curl"];
    if (method === "DELETE") words.push("-X DELETE");
    if (call.token) words.push('-H "Authorization: Bearer $TOKEN"');
    if (form) words.push(`-d '${form}'`);
    const address = new URL(url, document.baseURI).href.replaceAll("'", "%27");
    return [...words, `'${address}'`].join(" ");
}

/** @param {import("../lib/api.js").Call[]} calls */
export function showCurl(...calls) {
    setWrappedText(element("curl"), calls.map(curlLine).join("\n"), /(?=&)/);
}
