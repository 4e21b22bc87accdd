// The values that keyvalues and I/O parameters hold.
import type { ParamType } from "./documents.ts";
import { CONTENT_ID, INSTANCE_ID, MAX_INSTANCE_ID_LENGTH, testFor } from "./grammar.ts";

export const MAX_PARAM_LENGTH = 1024;
export const MAX_KEYVALUE_ITEMS = 4096;
/** Of a connection. */
export const MAX_DELAY_S = 86_400;

const isContentId = testFor(CONTENT_ID);
const isIid = testFor(INSTANCE_ID);

function isFloat(value: unknown): boolean {
  return typeof value === "number" && Number.isFinite(Math.fround(value));
}

function isShort(value: unknown): boolean {
  return typeof value === "string" && value.length <= MAX_INSTANCE_ID_LENGTH;
}

export function isParam(type: ParamType, value: unknown): boolean {
  switch (type) {
    case "void":
      return value === undefined || value === null;
    case "bool":
      return typeof value === "boolean";
    case "int":
      return typeof value === "number" && (value | 0) === value;
    case "float":
      return isFloat(value);
    case "string":
      return typeof value === "string" && value.length <= MAX_PARAM_LENGTH;
    case "vec3":
      return Array.isArray(value) && value.length === 3 && value.every(isFloat);
    case "iid":
      return isShort(value) && isIid(value);
    case "id":
      return isShort(value) && isContentId(value);
  }
}

/** Each finishes the sentence "It must be ...". */
export const PARAM_DESCRIPTIONS: Readonly<Record<ParamType, string>> = {
  void: "nothing",
  bool: "true or false",
  int: "a 32-bit whole number",
  float: "a number",
  string: "text of at most 1,024 characters",
  vec3: "three numbers",
  iid: 'an instance id like "mod:overlay/name#slug"',
  id: 'an id like "mod:type/name"',
};

/** Whether an output's value may be passed on to an input. */
export function canPass(output: ParamType, input: ParamType): boolean {
  if (input === output || input === "void") return true;
  if (input === "string") return output !== "void";
  return (output === "int" && input === "float") || (output === "float" && input === "int");
}
