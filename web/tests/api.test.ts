// The public API is kept for good. After adding to it, update the listing with `npx vitest run api -u`.
// At a release, copy the listing into `released/`.

import { join } from "node:path";
import * as carom from "carom";
import * as fetched from "carom/fetch";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "./support.js";

/** The declarations of all that the shipped types export, and of their base classes, by name, without comments. */
function publicDeclarations(entry: string): Map<string, ts.Declaration> {
  const index = join(ROOT, `web/dist/types/${entry}.d.ts`);
  const program = ts.createProgram([index], { module: ts.ModuleKind.NodeNext, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const found = new Map<string, ts.Declaration>();
  const add = (symbol: ts.Symbol) => {
    const [declaration] = (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
      .declarations!;
    found.set(symbol.name, declaration);
    if (!ts.isClassDeclaration(declaration)) return;
    const base = declaration.heritageClauses?.[0].types[0].expression;
    const inherited = base && checker.getSymbolAtLocation(base);
    if (inherited) add(inherited);
  };
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)!)!).forEach(add);
  return found;
}

const declarations = publicDeclarations("index");

test("the public API is the one listed", async () => {
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const print = (node: ts.Node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
  const listing = [...declarations.keys()].sort().map((name) => print(declarations.get(name)!));
  await expect(listing.join("\n") + "\n").toMatchFileSnapshot("../api.txt");
});

test("the module exports just the classes and functions that its types declare", () => {
  const values = [...declarations].filter(([, node]) => ts.isClassDeclaration(node) || ts.isFunctionDeclaration(node));
  const bases = [carom.World, carom.Body].map((derived) => (Object.getPrototypeOf(derived) as typeof carom.World).name);
  expect([...Object.keys(carom), ...bases].sort()).toEqual(values.map(([name]) => name).sort());
});

test("carom/fetch is the same API, and init", () => {
  const texts = (found: typeof declarations) =>
    Object.fromEntries([...found].map(([name, it]) => [name, it.getText(it.getSourceFile())]));
  expect(texts(publicDeclarations("fetch"))).toEqual({
    ...texts(declarations),
    init: "export declare function init(source?: ModuleSource | PromiseLike<ModuleSource>): Promise<WebAssembly.Module>;",
  });
  expect(Object.keys(fetched).sort()).toEqual([...Object.keys(carom), "init"].sort());
});
