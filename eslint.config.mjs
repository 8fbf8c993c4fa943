import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(new URL("tests/clients/", import.meta.url));
const globals = require("globals");

// The files of 1.0, which are left as they were written.
const exempt = readFileSync(new URL("scripts/eslint-exempt.txt", import.meta.url), "utf8");

export default [
  { ignores: [".*/", "data/", ...exempt.trim().split("\n")] },
  require("@eslint/js").configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["clients/**", "service/**", "examples/**", "tests/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["*.mjs", "benchmarks/**", "tests/**"], languageOptions: { globals: globals.node } },
];
