import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    { files: ["api/web/**"], languageOptions: { globals: globals.browser } },
    { files: ["tests/**", "scripts/**"], languageOptions: { globals: globals.node } },
    // The browser tests hand functions to the page.
    { files: ["tests/web/**"], languageOptions: { globals: globals.browser } },
];
