// The API reference, made from the server's own specification so that the two cannot differ.
import { fetchJson, httpRequest } from "../../lib/api.js";
import { html, element } from "../../lib/dom.js";
import { showError } from "../../components/notice.js";
import { paragraphsOf, Specification } from "./schema.js";

/** @typedef {import("./schema.js").Part} Part */

const METHODS = ["get", "post", "put", "patch", "delete"];

/** @param {AbortSignal} lifetime */
export async function openReference(lifetime) {
    try {
        show(new Specification(await fetchJson({ path: "openapi.json" }, lifetime)));
        if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
    } catch (error) {
        showError(error, lifetime, () => openReference(lifetime));
    }
}

/** @param {Specification} specification @returns {Part[]} */
function operationsOf({ root }) {
    return Object.entries(root.paths).flatMap(([path, item]) =>
        Object.keys(item)
            .filter((key) => METHODS.includes(key))
            .map((method) => ({
                ...item[method],
                path,
                method,
                parameters: [...(item.parameters ?? []), ...(item[method].parameters ?? [])],
            })),
    );
}

/** @param {Specification} specification */
function show(specification) {
    const { info, tags, components } = specification.root;
    const operations = operationsOf(specification);
    element("introduction").append(
        ...paragraphsOf(info.summary),
        ...paragraphsOf(info.description),
    );
    for (const { name, description } of tags) {
        const tagged = operations.filter((operation) => operation.tags.includes(name));
        const links = tagged.map((each) =>
            html("a", { href: `#${each.operationId}` }, ...route(each)),
        );
        addSection(name, links, [
            ...paragraphsOf(description),
            ...tagged.map((operation) => operationSection(specification, operation)),
        ]);
    }
    const schemas = Object.entries(components.schemas).filter(
        ([, schema]) => specification.objects(schema).length > 0,
    );
    addSection(
        "Objects",
        schemas.map(([name]) => html("a", { href: `#schema-${name}` }, name)),
        schemas.map(([name, schema]) =>
            html(
                "article",
                { id: `schema-${name}`, class: "card" },
                html("h3", {}, name),
                ...paragraphsOf(schema.description),
                ...specification.properties(schema),
            ),
        ),
    );
}

/** @param {string} name @param {HTMLElement[]} links @param {HTMLElement[]} content */
function addSection(name, links, content) {
    element("contents").append(html("div", {}, html("p", { class: "label" }, name), ...links));
    element("sections").append(html("section", {}, html("h2", {}, name), ...content));
}

/** @param {Part} operation */
const route = ({ method, path }) => [
    html("span", { class: "method" }, method.toUpperCase()),
    ` ${path}`,
];

/** @param {Specification} specification @param {Part} operation */
function operationSection(specification, operation) {
    /** @type {any[]} */
    const parameters = operation.parameters.map((/** @type {Part} */ each) =>
        specification.resolve(each),
    );
    const body = operation.requestBody && specification.resolve(operation.requestBody);
    const replies = Object.entries(operation.responses).map(([status, given]) => {
        const { description, content } = specification.resolve(given);
        const details = [...paragraphsOf(description), ...contents(specification, content)];
        return html(
            "div",
            {},
            html("dt", {}, html("code", {}, status)),
            html("dd", {}, ...details),
        );
    });
    return html(
        "article",
        { id: operation.operationId, class: "card" },
        html("h3", {}, ...route(operation)),
        html("p", { class: "summary" }, operation.summary),
        ...paragraphsOf(operation.description),
        ...tryIt(operation, parameters),
        ...(parameters.length
            ? [html("h4", {}, "Parameters"), specification.fields(parameters)]
            : []),
        ...(body ? [html("h4", {}, "Body"), ...contents(specification, body.content)] : []),
        html("h4", {}, "Replies"),
        html("dl", { class: "fields" }, ...replies),
    );
}

/** A link made of the examples. @param {Part} operation @param {Part[]} parameters */
function tryIt({ method, path }, parameters) {
    if (method !== "get" || path === "/" || path.includes("{")) return [];
    const examples = Object.fromEntries(parameters.map(({ name, example }) => [name, example]));
    const { url } = httpRequest({ path: path.slice(1), parameters: examples });
    return [html("p", {}, "Try ", html("a", { href: url }, `/${decodeURIComponent(url)}`))];
}

/** Each media type with its shape and example. @param {Specification} specification @param {Part} content */
function contents(specification, content = {}) {
    return Object.entries(content).flatMap(([mediaType, { schema = {}, example }]) => {
        const text = typeof example === "string" ? example : JSON.stringify(example);
        return [
            html("p", { class: "type" }, `${mediaType}: `, ...specification.type(schema)),
            ...specification.properties(schema),
            ...(text ? [html("pre", {}, text)] : []),
        ];
    });
}
