// Programs typed against a release still compile. `released/` holds each release's `api.txt`, and none is ever changed.
// Today's listing may rewrite a line of theirs only to take more or to promise more, which the compiler checks here.

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { read, ROOT, scratch } from "./support.js";

const RELEASES = "web/tests/released";

/** The unions that the docs say gain members. */
const GROWING = ["EventGroup", "EventType", "JointDefinition", "JointType"];

const folder = scratch();

/** As a function's type, whose parameters are compared strictly, where a method's are not. */
function signature({ parameters, type }: ts.SignatureDeclaration, result = type?.getText()): string {
  return `(${parameters.map((parameter) => parameter.getText()).join(", ")}) => ${result}`;
}

function usesOfMember(owner: string, member: ts.ClassElement): string[] {
  const is = (flag: ts.ModifierFlags) => (ts.getCombinedModifierFlags(member) & flag) !== 0;
  if (is(ts.ModifierFlags.Private) || member.name?.getText() === "#private") return [];
  if (ts.isConstructorDeclaration(member)) return [`today.${owner} satisfies new ${signature(member, owner)}`];
  const it = `${is(ts.ModifierFlags.Static) ? `today.${owner}` : `given<${owner}>()`}.${member.name!.getText()}`;
  if (ts.isMethodDeclaration(member)) return [`${it} satisfies ${signature(member)}`];
  if (ts.isSetAccessor(member)) return [`${it} = given<${member.parameters[0].type!.getText()}>()`];
  const { type, initializer } = member as ts.PropertyDeclaration;
  const value = (type ?? initializer!).getText();
  const isWritable = ts.isPropertyDeclaration(member) && !is(ts.ModifierFlags.Readonly);
  return [`${it} satisfies ${value}`, ...(isWritable ? [`${it} = given<${value}>()`] : [])];
}

/** Statements that use all that is declared. Objects are today's, and plain data has the types that it had then. */
function usesOf(node: ts.DeclarationStatement, classes: ts.ClassDeclaration[]): string[] {
  const name = node.name!.text;
  if (ts.isFunctionDeclaration(node)) return [`today.${name} satisfies ${signature(node)}`];
  if (ts.isInterfaceDeclaration(node)) {
    return [node.getText(), ...node.members.map((member) => `given<today.${name}>().${member.name!.getText()}`)];
  }
  if (ts.isTypeAliasDeclaration(node)) {
    const declared = GROWING.includes(name) ? `type ${name} = today.${name}` : node.getText();
    return [declared, `given<${node.type.getText()}>() satisfies today.${name}`];
  }
  // A base class is not exported, and is reached through the class that extends it.
  const derived = classes.find((other) => other.heritageClauses?.[0].types[0].getText() === name);
  const members = (node as ts.ClassDeclaration).members.flatMap((member) => usesOfMember(name, member));
  return [`type ${name} = today.${derived?.name!.text ?? name}`, ...members];
}

/** The uses of a listing that today's shipped types refuse. */
function refused(listing: string): string[] {
  const { statements } = ts.createSourceFile("listing.d.ts", listing, ts.ScriptTarget.Latest, true);
  const classes = statements.filter(ts.isClassDeclaration);
  const uses = statements.flatMap((node) => usesOf(node as ts.DeclarationStatement, classes));
  const source = ['import * as today from "carom"', "declare function given<T>(): T", ...uses].join(";\n");
  const file = join(folder, "program.ts");
  writeFileSync(file, source);
  const program = ts.createProgram([file], {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: { carom: [join(ROOT, "web/dist/types/index.d.ts")] },
    types: [],
  });
  const errors = ts.getPreEmitDiagnostics(program, program.getSourceFile(file));
  return errors.map(({ start }) => source.split("\n")[source.slice(0, start).split("\n").length - 1]);
}

test.each(readdirSync(join(ROOT, RELEASES)))("all that %s lists can still be used", (release) => {
  expect(refused(read(`${RELEASES}/${release}`))).toEqual([]);
});

test("a member that is gone, takes less or promises less is noticed", () => {
  const listing = `export declare class Body {
    get weight(): number;
    applyTorque(torque: number | string): void;
    get name(): string;
    set area(value: number);
    wake(): void;
  }`;
  const names = refused(listing).map((use) => /\.(\w+)/.exec(use)![1]);
  expect(names).toEqual(["weight", "applyTorque", "name", "area"]);
});
