// The values that a runner binds to a mission's `${param}` templates. Each is text.
import type { MissionDocument } from "../formats/documents.ts";
import { MAX_INSTANCE_ID_LENGTH, REGISTRY_ID, testFor } from "../formats/grammar.ts";
import { isParam } from "../formats/params.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { coerce } from "../io/values.ts";
import { rotationOf } from "../space/angles.ts";
import type { Pose } from "../space/pose.ts";

export type ParamValues = Readonly<Record<string, string>>;
type ParamSpec = NonNullable<MissionDocument["params"]>[string];

export const TEMPLATE = /\$\{([a-z][a-z0-9_]*)\}/g;
const IS_TEMPLATE = new RegExp(`^${TEMPLATE.source}$`);
const isRegistryId = testFor(REGISTRY_ID);
const IS_INTEGER = /^-?\d+$/;

/** The parameter that the text stands for as a whole. */
export function paramIn(text: string): string | undefined {
  return IS_TEMPLATE.exec(text)?.[1];
}

export function substitute(text: string, values: ParamValues): string {
  return text.replace(TEMPLATE, (whole, name) =>
    Object.hasOwn(values, name) ? values[name] : whole,
  );
}

/** From "x y z", or "x y z yaw". */
export function pointIn(text: string): Pose | undefined {
  const lanes = text.split(" ").map((word) => coerce(word, "float"));
  if (lanes.length < 3 || lanes.length > 4 || lanes.includes(undefined)) return undefined;
  const [x, y, z, yawRad = 0] = lanes as number[];
  const isInside = [x, y, z].every((metres) => Math.abs(metres) <= WORLD_RADIUS_M);
  return isInside ? { position: [x, y, z], rotation: rotationOf(yawRad) } : undefined;
}

function fits({ type }: ParamSpec, text: string): boolean {
  if (text.length > MAX_INSTANCE_ID_LENGTH) return false;
  switch (type) {
    case "reg":
      return isRegistryId(text);
    case "iid":
      return isParam("iid", text);
    case "int":
      return IS_INTEGER.test(text) && isParam("int", Number(text));
    case "point":
      return pointIn(text) !== undefined;
  }
}

export function whyParamsDoNotFit(
  { params = {} }: MissionDocument,
  values: ParamValues,
): string | undefined {
  const unknown = Object.keys(values).find((name) => !Object.hasOwn(params, name));
  if (unknown !== undefined) return `it has no parameter "${unknown}"`;
  for (const [name, spec] of Object.entries(params)) {
    if (!Object.hasOwn(values, name)) return `its parameter "${name}" has no value`;
    if (!fits(spec, values[name])) {
      return `its parameter "${name}" has the type "${spec.type}", which "${values[name]}" is not`;
    }
  }
  return undefined;
}
