import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/target", ".venv", "web/dist", "web/generated"] },
  {
    extends: [js.configs.recommended],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".js", ".mjs"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts"] },
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    // Imports point one way, those of types too.
    rules: {
      "import-x/no-cycle": ["error", { includeTypes: true, ignoreExternal: true }],
      "import-x/no-self-import": "error",
      // "#module" resolves to just one of the files that it stands for, so a circle through the other would go unseen.
      "import-x/no-restricted-paths": [
        "error",
        { zones: [{ target: "web/src/module", from: "web/src", except: ["module", "check.ts", "error.ts"] }] },
      ],
    },
  },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
