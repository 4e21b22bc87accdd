import { PASCAL_CASE, testFor, WIRE_TARGET } from "../formats/grammar.ts";
import { MAX_DELAY_S } from "../formats/params.ts";
import { type Wire, wireOf } from "./instances.ts";
import { coerce } from "./values.ts";

export const ADD_OUTPUT_FORM = "Output target:Input:param:delay:times";

const HEAD = new RegExp(`^(${PASCAL_CASE}) +(${WIRE_TARGET})([:,])(.*)$`, "s");
const isPort = testFor(PASCAL_CASE);

/** Reads the Source engine's form. Commas may stand for the colons, as when `param` is an id. */
export function parseAddOutput(text: string): Wire | undefined {
  const [, output, target, separator, rest] = HEAD.exec(text.trim()) ?? [];
  if (rest === undefined) return undefined;
  const [input, param, delayText, timesText, ...extra] = rest.split(separator);
  const delay = coerce(delayText || "0", "float");
  const times = coerce(timesText || "-1", "int");
  if (extra.length > 0 || !isPort(input)) return undefined;
  if (typeof delay !== "number" || delay < 0 || delay > MAX_DELAY_S) return undefined;
  if (typeof times !== "number" || (times < 1 && times !== -1)) return undefined;
  return { ...wireOf({ output, target, input, param: param || null, delay, times }), added: true };
}
