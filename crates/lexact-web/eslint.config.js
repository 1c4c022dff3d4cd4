// For all JavaScript and TypeScript in the repository. Run eslint from the repository's root.

import { readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// The page's folders, lowest layer first. A folder imports only from lower layers, and type imports count.
const LAYERS = [
  ["engine", "offline", "style"],
  ["state"],
  ["ui"],
  ["clues"],
  ["settings"],
  ["guess", "strategy", "deletion"],
  ["app"],
];

const folders = readdirSync(new URL("page", import.meta.url), { withFileTypes: true }).filter((it) => it.isDirectory());
const layering = folders.map(({ name }) => {
  const layer = LAYERS.findIndex((names) => names.includes(name));
  if (layer < 0) throw new Error(`page/${name} has no layer; add it to LAYERS in eslint.config.js`);
  const allowed = [name, ...LAYERS.slice(0, layer).flat()];
  const forbidden = LAYERS.flat().filter((other) => !allowed.includes(other));
  const pattern = {
    regex: `^\\..*/(${forbidden.join("|")})/`,
    message: `page/${name} may import only from ${allowed.join(", ")}.`,
  };
  return {
    files: [`**/page/${name}/**/*.{ts,tsx}`],
    rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
  };
});

export default typescript.config(
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/tools/*.js", "**/tests/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Words from a list or a link stay text.
      "no-restricted-syntax": ["error", "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]"],
    },
  },
  layering,
);
