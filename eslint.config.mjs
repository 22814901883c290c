import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  // Tests and benchmarks run in Node, and hand some of their functions to a page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["static/scripts/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["static/offline/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.serviceworker, SITE: "readonly" } },
  },
];
