// For all JavaScript and TypeScript in the repository. Run eslint from the repository's root.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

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
);
