// Reads the part of YAML that openapi.yaml uses, so that the page needs no library for it: block
// and flow collections, plain and quoted scalars on one line, `|` text and comments. Anything else
// is an error, never a guess. A test holds the result equal to that of a full parser.

const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'/y;
// A plain scalar ends before ": " or " #", and in a flow collection also before , [ ] { }.
const PLAIN = /(?![&*!|>%@`'"#[\]{},]|[-?] )(?:[^:#\n]|:(?=\S)|(?<=\S)#)+/y;
const FLOW_PLAIN = /(?![&*!|>%@`'"#]|[-?] )(?:[^:#\n,[\]{}]|:(?=[^\s,[\]{}])|(?<=\S)#)+/y;
const BLANKS = /(?:\s|#.*)*/y;
const DASH = /-(?=\s)/y;
const COLON = / *:(?=\s|$)/y;

/** @param {string} text @returns {any} */
export function parseYaml(text) {
    const reader = new Reader(text.replaceAll("\r\n", "\n"));
    const document = reader.block(-1);
    reader.expectEnd();
    return document;
}

/** @param {string} text */
function plainValue(text) {
    if (/^(~|null|Null|NULL)$/.test(text)) return null;
    if (/^(true|True|TRUE|false|False|FALSE)$/.test(text)) return text.toLowerCase() === "true";
    const isNumber = /^([-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+)$/.test(text);
    return isNumber ? Number(text) : text;
}

class Reader {
    #text;
    #at = 0;

    /** @param {string} text */
    constructor(text) {
        this.#text = text;
    }

    /** A value that is indented more than `parent`. @param {number} parent @returns {unknown} */
    block(parent) {
        const indent = this.#nextColumn();
        if (indent <= parent) return null;
        if (this.#sees(DASH)) return this.#sequence(indent);
        return this.#seesKey() ? this.#mapping(indent) : this.#inline(parent);
    }

    expectEnd() {
        if (this.#nextColumn() >= 0) this.#fail();
    }

    /** @returns {never} */
    #fail() {
        const line = this.#text.slice(0, this.#at).split("\n").length;
        throw new SyntaxError(`Line ${line} holds YAML that this page cannot read.`);
    }

    /** @param {RegExp} pattern sticky */
    #sees(pattern) {
        pattern.lastIndex = this.#at;
        return pattern.exec(this.#text)?.[0];
    }

    /** @param {RegExp} pattern sticky */
    #take(pattern) {
        const found = this.#sees(pattern);
        this.#at += found?.length ?? 0;
        return found;
    }

    /** Skips blanks and comments. -1 at the end. */
    #nextColumn() {
        this.#take(BLANKS);
        if (this.#at === this.#text.length) return -1;
        return this.#at - this.#text.lastIndexOf("\n", this.#at) - 1;
    }

    #seesKey() {
        const start = this.#at;
        const isKey = (this.#take(QUOTED) ?? this.#take(PLAIN)) && this.#take(COLON);
        this.#at = start;
        return Boolean(isKey);
    }

    /** @param {number} indent */
    #sequence(indent) {
        const items = [];
        while (this.#nextColumn() === indent && this.#take(DASH)) items.push(this.block(indent));
        return items;
    }

    /** @param {number} indent */
    #mapping(indent) {
        const entries = [];
        while (this.#nextColumn() === indent) {
            const key = this.#scalar(PLAIN);
            if (!this.#take(COLON)) this.#fail();
            const isBelow = this.#sees(/ *(#.*)?(\n|$)/y) !== undefined;
            entries.push([key, isBelow ? this.block(indent) : this.#inline(indent)]);
        }
        return Object.fromEntries(entries);
    }

    /** @param {number} parent */
    #inline(parent) {
        this.#take(/ */y);
        if (this.#take(/\| *\n/y)) return this.#literal(parent);
        const value = this.#sees(/[[{]/y) ? this.#flow() : this.#scalar(PLAIN);
        if (this.#nextColumn() > parent) this.#fail();
        return value;
    }

    /** @param {number} parent */
    #literal(parent) {
        const indent = this.#sees(/ */y)?.length ?? 0;
        if (indent <= parent) this.#fail();
        const lines = this.#take(new RegExp(`(?: {${indent}}.*(?:\\n|$)| *\\n)*`, "y")) ?? "";
        return lines.replace(new RegExp(`^ {0,${indent}}`, "gm"), "").replace(/\n*$/, "\n");
    }

    /** @returns {unknown} */
    #flow() {
        this.#take(BLANKS);
        if (this.#take(/\[/y)) return this.#items(/]/y, () => this.#flow());
        if (!this.#take(/\{/y)) return this.#scalar(FLOW_PLAIN);
        const entries = this.#items(/}/y, () => {
            const key = this.#scalar(FLOW_PLAIN);
            return this.#take(/ *:/y) ? [key, this.#flow()] : this.#fail();
        });
        return Object.fromEntries(entries);
    }

    /** @template Item @param {RegExp} closer @param {() => Item} readItem */
    #items(closer, readItem) {
        const items = [];
        for (this.#take(BLANKS); !this.#take(closer); this.#take(BLANKS)) {
            items.push(readItem());
            this.#take(BLANKS);
            if (!this.#take(/,/y) && !this.#sees(closer)) this.#fail();
        }
        return items;
    }

    /** @param {RegExp} plain */
    #scalar(plain) {
        const quoted = this.#take(QUOTED);
        if (quoted?.startsWith('"')) return JSON.parse(quoted);
        if (quoted) return quoted.slice(1, -1).replaceAll("''", "'");
        return plainValue(this.#take(plain)?.trimEnd() ?? this.#fail());
    }
}
