// What can be known of a connection before the world runs.
import type { Connection, ParamType } from "../../../../kernel/formats/documents.ts";
import { canPass, isParam } from "../../../../kernel/formats/params.ts";
import { ADD_OUTPUT_FORM, parseAddOutput } from "../../../../kernel/io/add-output.ts";
import { quote, quoteList } from "../../documents/quote.ts";
import { checkValue } from "../param-values.ts";
import type { Place } from "../place.ts";
import type { View } from "../view.ts";
import type { Wiring } from "./entries.ts";
import { GENERATED, prefixOf } from "./layer.ts";
import { isLeftToRunTime, isTemplate } from "./mission-params.ts";
import type { NameIndex } from "./name-index.ts";
import type { Ports, Side } from "./ports.ts";
import { expectPlaced } from "./scene.ts";
import type { Site } from "./site.ts";

type Targeting = View<{ target: string }>;

const CARRIED_TYPES: readonly ParamType[] = ["void", "bool", "float", "string", "vec3"];

/** The types of the port that the view names. Reports one that none of the classes has. */
export function typesOf(
  view: Place & { value: Partial<Record<Side, string>> },
  side: Side,
  ports: Ports | undefined,
): ParamType[] {
  const name = view.value[side];
  if (name === undefined || !ports) return [];
  const types = ports.types.get(name);
  if (!types && ports.isComplete) {
    const fix = view.suggest(name, ports.names, `Use ${quoteList(ports.names)}.`);
    const owners = ports.subject ?? quoteList(ports.classIds, "and");
    const subject = `${owners} ${ports.classIds.length > 1 ? "have" : "has"}`;
    view.error(`/${side}`, `unknown-${side}`, `${subject} no ${side} ${quote(name)}.${fix}`);
  }
  return [...(types ?? [])];
}

/** Whether a layer's connections may name an instance id at all. */
function isInScope({ definition, leases, isLasting, hasBrokenLease }: Site, iid: string): boolean {
  if (definition.kind === "base") return iid.startsWith(`${GENERATED}#`);
  if (!leases) return iid.startsWith(`${definition.mod.id}:`);
  if (hasBrokenLease) return true;
  const prefix = prefixOf(definition);
  return prefix === undefined || iid.startsWith(`${prefix}#`) || (!isLasting && leases.has(iid));
}

function reachOf({ leases, isLasting }: Site): [who: string, reach: string] {
  if (isLasting) return ["consequence", "the mission's other consequences"];
  return leases ? ["mission", "its own layer and what it leases"] : ["mod", "its own instances"];
}

/** Whether a connection that sends an input to these instances would only be dropped. */
function refusesInputs({ leases }: Site, view: Targeting, iids: string[]): boolean {
  if (!iids.every((iid) => leases?.get(iid) === "shared-read")) return false;
  view.error(
    "/target",
    "read-only-lease",
    `a "shared-read" lease on ${quote(iids[0])} lets the mission hear it, ` +
      'but not send it inputs. Make the lease "exclusive".',
  );
  return true;
}

function portsOfInstance(site: Site, view: Targeting, side: Side, iid: string): Ports | undefined {
  if (!isInScope(site, iid) && site.scene.instances.get(iid)?.definition !== site.definition) {
    const [who, reach] = reachOf(site);
    view.error(
      "/target",
      "out-of-scope",
      `a ${who} may wire only ${reach}, and ${quote(iid)} is not one of them. Name one that is.`,
    );
    return undefined;
  }
  if (side === "input" && refusesInputs(site, view, [iid])) return undefined;
  // A leased instance was looked for at its lease.
  const mention = { definition: site.definition, view, pointer: "/target" };
  const instance = site.leases?.has(iid) ? site.scene.get(iid) : site.scene.find(mention, iid);
  if (typeof instance !== "object" || !expectPlaced(view, "/target", instance)) return undefined;
  return site.ports.of(side, instance.classId);
}

export function nothingNamed(site: Site, place: Place, name: string, names: NameIndex): string {
  const unleased = site.isLasting ? undefined : site.scene.namedOutside(name);
  const fix = unleased
    ? ` To reach ${quote(unleased.iid)}, add it to "leases".`
    : place.suggest(name, names.names, 'Give an instance that "name".');
  return `nothing here is named ${quote(name)}.${fix}`;
}

/** The ports of what an instance id, a name or a wildcard reaches. */
export function portsOfTarget(
  site: Site,
  view: Targeting,
  side: Side,
  names: NameIndex,
): Ports | undefined {
  const { target } = view.value;
  if (target === undefined || isLeftToRunTime(site, view, "/target", target)) return undefined;
  if (target.includes("#")) return portsOfInstance(site, view, side, target);
  const matches = names.matching(target);
  if (matches.length > 0) {
    const iids = site.leases && side === "input" && matches.map(({ iid }) => iid);
    return iids && refusesInputs(site, view, iids) ? undefined : site.ports.of(side, matches);
  }
  if (names.isOpen) return undefined;
  const message = nothingNamed(site, view, target, names);
  // A dangling wire only does nothing, but a mission that waits on one can never end.
  if (side === "input") view.warn("/target", "dangling-target", message);
  else view.error("/target", "dangling-target", message);
  return undefined;
}

function checkPublic({ classes }: Site, conn: View<Connection>): void {
  const { input, target } = conn.value;
  if (input === undefined || classes.publicInputs().has(input)) return;
  const fix = conn.suggest(
    input,
    classes.publicInputs(),
    'List it in "io.public" of the class that should take it.',
  );
  conn.warn(
    "/input",
    "not-public",
    `${quote(target)} reaches only public inputs, and no class makes ${quote(input)} public.${fix}`,
  );
}

function checkParam(
  site: Site,
  conn: View<Connection>,
  given: ParamType[],
  wanted: ParamType[],
): void {
  const { param, input, output } = conn.value;
  if (!conn.isSound("/param") || (site.leases && isTemplate(param))) return;
  if (param === undefined) {
    const unmet = wanted.find((type) => given.some((passed) => !canPass(passed, type)));
    if (!unmet) return;
    const gives = given[0] === "void" ? "no value" : `the type "${given[0]}"`;
    conn.error(
      "/input",
      "param-type",
      `${quote(input)} takes the type "${unmet}", but ${quote(output)} gives ${gives}. Add a "param".`,
    );
    return;
  }
  if (input === "AddOutput" && !parseAddOutput(String(param))) {
    const message =
      `this will be dropped, because it is not in the form "${ADD_OUTPUT_FORM}". ` +
      'Write it like "OnUser1 door:Kill::0:1".';
    conn.warn("/param", "bad-add-output", message);
  }
  const typed = wanted.filter((type) => type !== "void");
  if (typed.length > 0) {
    const passesAsText = typeof param === "number" || typeof param === "boolean";
    const takes = (one: ParamType): boolean =>
      isParam(one, param) || (one === "string" && passesAsText);
    const type = typed.find((one) => !takes(one)) ?? typed[0];
    if (type === "string" && passesAsText) return;
    const kind = input === "PlayVoice" ? "line" : undefined;
    checkValue(
      { view: conn, mod: site.definition.mod, definitions: site.definitions, kind },
      "/param",
      { type },
      param,
    );
  } else if (!CARRIED_TYPES.some((type) => isParam(type, param))) {
    const message =
      `a wire cannot carry ${quote(param)}. ` +
      "Use true or false, a number, text of at most 1,024 characters or three numbers.";
    conn.error("/param", "invalid-value", message);
  } else if (wanted.length > 0 && param !== null) {
    conn.warn(
      "/param",
      "unused-param",
      `${quote(input)} takes no parameter, so this is ignored. Remove it.`,
    );
  }
}

export function checkWiring({ site, classId, conns, outputs }: Wiring, names: NameIndex): void {
  for (const conn of conns) {
    const { target } = conn.value;
    const given = typesOf(conn, "output", outputs ?? site.ports.of("output", classId));
    let inputs: Ports | undefined;
    if (target === "!self") inputs = site.ports.of("input", classId);
    else if (target === "!activator" || target === "!player") checkPublic(site, conn);
    else if (target !== "!caller") inputs = portsOfTarget(site, conn, "input", names);
    checkParam(site, conn, given, typesOf(conn, "input", inputs));
  }
}
