import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/**"] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-implied-eval": "error" },
  },
];
