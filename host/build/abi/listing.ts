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

const WIT_KEYWORDS = new Set(
  `as async bool borrow char constructor enum error-context export f32 f64 flags from func future
  import include interface list map option own package record resource result s8 s16 s32 s64 static
  stream string tuple type u8 u16 u32 u64 use variant with world`.split(/\s+/),
);

/** The `%` lets a keyword be a name, and is no part of that name in the module's imports. */
export function witName(name: string): string {
  return WIT_KEYWORDS.has(name) ? `%${name}` : name;
}

export function witSignature({ params, result }: FunctionSignature): string {
  const list = params.map(([name, type]) => `${witName(name)}: ${type}`).join(", ");
  return `(${list})${result ? ` -> ${result}` : ""}`;
}
