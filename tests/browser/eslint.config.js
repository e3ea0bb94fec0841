// Paths are from the root of the repository, where .ci/browser runs eslint.
import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/report/web/*/*.js", "src/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "CallExpression[callee.property.name=/^(push|replace)State$/]",
          message: "Use web/common/url-state.js, which keeps within WebKit's rate limit.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({
          property,
          message: "Names and titles must stay text.",
        })),
      ],
    },
  },
  { files: ["src/web/app/workbench/worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["tests/browser/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
