import { pascalCase } from "../../../kernel/formats/names.ts";
import type { FunctionSignature, HostInterface } from "../../api/abi/declaration.ts";
import { INTERFACES } from "../../api/interfaces.ts";

export const NOTICE = "Generated from host/api/interfaces by `npm run generate`. Do not edit.";

export interface ListedInterface {
  name: string;
  doc: string;
  functions: (FunctionSignature & { name: string })[];
}

export function listInterfaces(): ListedInterface[] {
  return Object.entries<HostInterface>(INTERFACES).map(([name, { doc, functions }]) => ({
    name,
    doc,
    functions: Object.entries(functions).map(([key, signature]) => ({ ...signature, name: key })),
  }));
}

export function camelCase(words: string): string {
  return words.charAt(0) + pascalCase(words).slice(1);
}

export function witSignature({ params, result }: FunctionSignature): string {
  const list = params.map(([name, type]) => `${name}: ${type}`).join(", ");
  return `(${list})${result ? ` -> ${result}` : ""}`;
}
