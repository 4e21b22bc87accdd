// A mission's `${param}` templates: their grammar, and where they may stand.
import type { ParamType } from "../../../../kernel/formats/documents.ts";
import { paramIn, TEMPLATE } from "../../../../kernel/sessions/params.ts";
import { childPointer, own } from "../../documents/pointer.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import type { Place } from "../place.ts";
import type { Site } from "./site.ts";

const ENTRY = String.raw`/(?:layer|consequences)/\d+(?:/set)?`;
const ANCHOR = new RegExp(`^${ENTRY}/at/reg$`);
const KEYVALUE = new RegExp(`^${ENTRY}/kv/`);
const LEASE = /^\/leases\/\d+\/target$/;
const WIRE_TARGET = /(?:\/conns\/\d+|\/done\/on|^\/fail\/on\/\d+)\/target$/;
const WHEREABOUTS = /^\/objectives\/\d+\/(?:waypoint|bring\/target)$/;
/** Free text, and what only the mission's runner reads. */
const NEVER_SUBSTITUTED = /^\/(?:description|prov|params|\$schema)(?:\/|$)/;

export function isTemplate(value: unknown): value is string {
  return typeof value === "string" && value.includes("${");
}

function* templatesIn(value: unknown, pointer: string): Iterable<[pointer: string, text: string]> {
  if (isTemplate(value)) yield [pointer, value];
  if (typeof value !== "object" || value === null || NEVER_SUBSTITUTED.test(pointer)) return;
  for (const [key, child] of Object.entries(value)) {
    yield* templatesIn(child, childPointer(pointer, key));
  }
}

/** The types of param that may make up the whole of the value there. Undefined allows any. */
function typesAllowedAt(pointer: string): string[] | undefined {
  if (ANCHOR.test(pointer)) return ["reg", "point"];
  if (WHEREABOUTS.test(pointer)) return ["reg", "point", "iid"];
  if (LEASE.test(pointer)) return ["reg", "iid"];
  return WIRE_TARGET.test(pointer) ? ["reg", "iid", "int"] : undefined;
}

function checkTemplate(mission: Definition<"mission">, pointer: string, text: string): void {
  const refuse = (message: string): void => mission.error(pointer, "bad-template", message);
  const allowed = typesAllowedAt(pointer);
  if (!allowed && !KEYVALUE.test(pointer)) {
    refuse(
      "a parameter may stand only in a lease's, " +
        'an objective\'s or a connection\'s "target", in "at.reg" and in "kv".',
    );
    return;
  }
  if (isTemplate(text.replace(TEMPLATE, "_"))) {
    refuse(
      `${quote(text)} is not a plain parameter. ` +
        "Write a lower-case name in the braces, with no expression or nesting.",
    );
    return;
  }
  if (!mission.isSound("/params")) return;
  const { params = {} } = mission.value;
  for (const [whole, name] of text.matchAll(TEMPLATE)) {
    const type = own(params, name)?.type;
    if (!type) {
      refuse(
        "no parameter " +
          `${quote(name)}.${mission.suggest(name, Object.keys(params), 'Declare it in "params".')}`,
      );
    } else if (whole === text && allowed && !allowed.includes(type)) {
      refuse(`${quote(name)} has the type "${type}", but this needs the type "${allowed[0]}".`);
    }
  }
}

export function checkTemplates(mission: Definition<"mission">): void {
  const { source, flaws } = mission.file;
  for (const [pointer, text] of templatesIn(source.value, "")) {
    if (mission.isSound(pointer) && !flaws.strays.has(pointer)) {
      checkTemplate(mission, pointer, text);
    }
  }
}

const PARAM_FOR_KEYVALUE: Partial<Record<ParamType, string>> = {
  int: "int",
  float: "int",
  vec3: "point",
};

/** Text takes any template. A keyvalue of another type takes one parameter that suits it. */
export function checkKeyvalueTemplate(
  { definition }: Site,
  view: Place,
  pointer: string,
  type: ParamType,
  text: string,
): void {
  if (["string", "iid", "id"].includes(type)) return;
  const name = paramIn(text);
  const param = name && own((definition as Definition<"mission">).value.params, name);
  const wanted = PARAM_FOR_KEYVALUE[type];
  // One that is not declared has its own message.
  if (name && (!param || param.type === wanted)) return;
  const fix = wanted
    ? `Write one parameter of the type "${wanted}", or a value.`
    : "Write a value.";
  view.error(pointer, "bad-template", `${quote(text)} cannot stand for the type "${type}". ${fix}`);
}

/** Whether an id is a template, which is an error outside a mission. */
export function isLeftToRunTime(site: Site, view: Place, pointer: string, value: unknown): boolean {
  if (!isTemplate(value)) return false;
  if (!site.leases) {
    view.error(pointer, "bad-template", "only a mission has parameters. Write the value out.");
  }
  return true;
}
