import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["navbuild/page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names from files must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  // The tests also hold functions that run in the page.
  { files: ["navbuild/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
