import { isPlainObject } from "../../../kernel/formats/shapes.ts";
import { WireError } from "./wire-error.ts";

/** An entity's keyvalues travel as JSON. Throws `WireError`. */
export function keyvaluesIn(json: string | undefined): Record<string, unknown> | undefined {
  if (json === undefined) return undefined;
  try {
    const keyvalues: unknown = JSON.parse(json);
    if (isPlainObject(keyvalues)) return keyvalues;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new WireError("Some keyvalues are not a JSON object.");
}
