// Run from the root, so that the viewer in src/render/assets is linted too.
import js from "@eslint/js";
import typescript from "typescript-eslint";

const globals = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default typescript.config(
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals("document window") } },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: globals("process console performance Buffer URL document window location") },
  },
);
