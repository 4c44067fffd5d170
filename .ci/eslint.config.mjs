import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist", "**/target", "site"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["benches/**", "bindings/wasm/test/**"], languageOptions: { globals: globals.node } },
];
