import Type from "typebox";
import { anything, table } from "./building-blocks.ts";
import { vocabularyName } from "./identifiers.ts";

export const classComponents = Type.Unsafe<Record<string, object>>(table(vocabularyName, anything));
