import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["client/**", "tests/src/browser/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["client/**", "tests/src/browser/**"], languageOptions: { globals: globals.node } },
  // It must parse in the browsers that it turns away, and they cannot leave out a catch's name.
  {
    files: ["client/scripts/prepare.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
