import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["types"] },
  js.configs.recommended,
  {
    // What ships may use only what every runtime has.
    languageOptions: { globals: globals["shared-node-browser"] },
    rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-implied-eval": "error" },
  },
  { files: ["expo/**"], languageOptions: { globals: { __DEV__: "readonly" } } },
  { files: ["app.plugin.js", "plugin/**", "test/**", "tools/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
