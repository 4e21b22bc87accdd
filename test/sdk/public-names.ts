// Reads what "modyard/sdk" and "modyard/testing" offer from their source.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";

export interface PublicName {
  /** The exported name, which a member belongs to. */
  owner: string;
  member?: string;
  /** As it is declared, on one line. */
  signature: string;
  doc: string;
}

function parse(path: string) {
  const text = readFileSync(join(INSTALL_ROOT, "sdk", path), "utf8");
  return ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
}

const docOf = (node) => node.jsDoc?.at(-1).getText() ?? "";
const nameOf = (node) => node.name?.getText() ?? "constructor";
const modifiersOf = (node) => node.modifiers?.map((one) => one.getText()) ?? [];

function isPublic(node) {
  const isHidden = modifiersOf(node).some((one) => /^(private|protected|@operator)/.test(one));
  return !isHidden && !docOf(node).includes("@internal");
}

function signatureOf(node) {
  const initial = ts.isPropertyDeclaration(node) ? node.initializer : undefined;
  const end = node.members?.pos ?? (node.body ?? initial)?.pos ?? node.end;
  return node
    .getSourceFile()
    .text.slice(node.getStart(), end)
    .replace(/\/\*\*.*?\*\/|@\w+|\bexport\b|\bprivate readonly\b|!/gs, "")
    .replace(/\s+/g, " ")
    .replace(/(?<=\() |, (?=\))|[ ;={]+$/g, "")
    .trim();
}

function membersOf(node) {
  if (ts.isModuleDeclaration(node)) return node.body.statements;
  const base = node.heritageClauses?.[0].types[0].getText();
  const parent = node.parent.statements.find((one) => ts.isClassLike(one) && nameOf(one) === base);
  const all = [...(parent?.members ?? []), ...(node.members ?? [])];
  // A constructor's parameter may declare a field too.
  const parameters = all.find(ts.isConstructorDeclaration)?.parameters ?? [];
  return [...all, ...parameters.filter((one) => one.modifiers)];
}

function namesOf(node): PublicName[] {
  const owner = nameOf(node);
  const members = membersOf(node)
    .filter(isPublic)
    .map((member, index) => ({
      owner,
      member: nameOf(member),
      signature: ts.isEnumMember(member) ? `${nameOf(member)} = ${index}` : signatureOf(member),
      doc: docOf(member),
    }));
  return [{ owner, signature: signatureOf(node), doc: docOf(node) }, ...members];
}

/** All that a folder's index.ts exports, itself or from other files, with each one's members. */
export function publicNames(folder: "assembly" | "testing"): PublicName[] {
  const declarations = parse(`${folder}/index.ts`).statements.flatMap((statement) => {
    if (!ts.isExportDeclaration(statement)) {
      return modifiersOf(statement).includes("export") ? [statement] : [];
    }
    const path = join(folder, statement.moduleSpecifier.text.replace(/(\.ts)?$/, ".ts"));
    const names = statement.exportClause.elements.map(nameOf);
    return parse(path).statements.filter((one) => names.includes(nameOf(one)));
  });
  return declarations.flatMap(namesOf);
}
