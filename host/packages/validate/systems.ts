// What each system's manifest declares, checked by itself.
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import { quote, quoteList } from "../documents/quote.ts";
import type { Definition } from "./documents/definition.ts";
import type { Definitions } from "./documents/definitions.ts";

type System = Definition<"system">;
export type NameList =
  "reads" | "writes" | "fieldsRead" | "fieldsWritten" | "eventsIn" | "eventsOut";

/** Each name in one of a system's lists, with its pointer. */
export function namesIn(system: System, list: NameList): [name: string, pointer: string][] {
  return (system.value[list] ?? []).map((name, index) => [name, `/${list}/${index}`]);
}

/** Any one of the capabilities serves the list. */
const SERVED_BY: [NameList, Capability[]][] = [
  ["reads", ["entity.read"]],
  ["writes", ["entity.write:own", "entity.write:provided", "entity.write:leased", "spawn:session"]],
  ["fieldsRead", ["field.read"]],
  ["fieldsWritten", ["field.write"]],
  ["eventsOut", ["event.raise"]],
];

function checkCapabilities(system: System): void {
  const caps = system.mod.manifest.value.wasm?.caps;
  for (const [list, serving] of SERVED_BY) {
    if (!caps || !system.value[list]?.length || serving.some((one) => caps.includes(one))) continue;
    system.warn(
      `/${list}`,
      "missing-capability",
      `the mod has no capability that serves "${list}". ` +
        `Add ${quoteList(serving.slice(0, 2))} to wasm.caps in mod.json.`,
    );
  }
}

/** Whether the system is for show. Undefined if its phase and mode do not agree on that. */
function checkPhase(system: System): boolean | undefined {
  const { phase, mode } = system.value;
  if (phase === undefined || mode === undefined) return undefined;
  if ((phase === "post") === (mode === "cosmetic")) return phase === "post";
  const message =
    phase === "post"
      ? 'a system in the "post" phase must be "cosmetic". Change its mode or its phase.'
      : 'a "cosmetic" system must be in the "post" phase. Change its mode or its phase.';
  system.error("/mode", "cosmetic-phase", message);
  return undefined;
}

/** A call reaches only the components that its system declares, so this is the whole guard. */
function checkReadWith(
  system: System,
  pointer: string,
  name: string,
  { readWith }: { readWith?: Capability },
): void {
  if (!readWith || system.mod.manifest.value.wasm?.caps?.includes(readWith)) return;
  const message = `${quote(name)} needs the ${quote(readWith)} capability. Add it to wasm.caps in mod.json.`;
  system.error(pointer, "missing-capability", message);
}

function checkComponents(
  system: System,
  isPost: boolean | undefined,
  definitions: Definitions,
): void {
  for (const list of ["reads", "writes"] as const) {
    for (const [name, pointer] of namesIn(system, list)) {
      const component = definitions.followName(system.mod, system, pointer, name, "component");
      if (component?.isSound("/readWith")) checkReadWith(system, pointer, name, component.value);
      if (!component?.isSound("/cosmetic") || isPost === undefined) continue;
      const isCosmetic = component.value.cosmetic === true;
      if (isCosmetic && list === "reads") {
        system.error(
          pointer,
          "cosmetic-read",
          `${quote(name)} is cosmetic, ` +
            'so it differs between players and no system may read it. Remove it from "reads".',
        );
      } else if (list === "writes" && isCosmetic !== isPost) {
        const message = isPost
          ? 'a "post" system may write only cosmetic components, ' +
            `and ${quote(name)} is not one. Use another phase.`
          : `${quote(name)} is cosmetic, so only a "post" system may write it.`;
        system.error(pointer, "cosmetic-write", message);
      }
    }
  }
}

function provides({ mod }: System, name: string): boolean {
  return namespaceOf(name) === CORE_MOD ? mod.claims(name) : namespaceOf(name) === mod.id;
}

function howToProvide(name: string): string {
  return namespaceOf(name) === CORE_MOD
    ? 'Claim it in "provides" in mod.json.'
    : "Remove it from this list.";
}

function checkFieldsWritten(system: System, definitions: Definitions): void {
  for (const [name, pointer] of namesIn(system, "fieldsWritten")) {
    const field = definitions.followName(system.mod, system, pointer, name, "field");
    if (!field?.lacks("contributions") || provides(system, name)) continue;
    system.warn(
      pointer,
      "not-provider",
      `only its provider may write ${quote(name)}, so every write will be denied. ${howToProvide(name)}`,
    );
  }
}

function checkEventsOut(system: System, definitions: Definitions): void {
  for (const [name, pointer] of namesIn(system, "eventsOut")) {
    const event = definitions.followName(system.mod, system, pointer, name, "event");
    if (!event?.isSound("/open") || event.value.open) continue;
    if (event.value.reserved && event.mod.id === CORE_MOD) {
      system.error(
        pointer,
        "not-provider",
        `only the engine raises ${quote(name)}. Remove it from this list.`,
      );
    } else if (!provides(system, name)) {
      system.error(
        pointer,
        "not-provider",
        `${quote(name)} is not open, so only its provider may raise it. ${howToProvide(name)}`,
      );
    }
  }
}

function checkQueries(system: System): void {
  if (!system.isSound("/reads") || !system.isSound("/writes")) return;
  const { reads = [], writes = [] } = system.value;
  const declared = new Set([...reads, ...writes]);
  for (const [, query, queryPointer] of system.entries("queries")) {
    for (const side of ["with", "without"] as const) {
      for (const [index, name] of (query[side] ?? []).entries()) {
        const pointer = `${queryPointer}/${side}/${index}`;
        if (!declared.has(name)) {
          const fix = system.suggest(name, declared, "Add it to one of them.");
          system.error(
            pointer,
            "undeclared-component",
            `${quote(name)} is in neither "reads" nor "writes".${fix}`,
          );
        } else if (side === "without" && query.with.includes(name)) {
          system.error(
            pointer,
            "empty-query",
            `${quote(name)} is also in "with", so nothing can match. Remove one.`,
          );
        }
      }
    }
  }
}

/**
 * A mod has at most one system in each of these phases. Each call is a transaction of its own, so two
 * could leave its data half migrated, and each `warm` one would bring more fuel.
 */
const OUTSIDE_TICKS = {
  migrate: {
    code: "second-migration",
    reason: "runs once, outside any tick",
    lacks: ["every", "eventsIn"],
  },
  warm: {
    code: "second-warm-up",
    reason: "only fills a fresh instance's memory",
    lacks: ["every", "eventsIn", "eventsOut", "writes", "fieldsWritten"],
  },
} as const;

export function checkOutsideTicks(systems: readonly System[]): void {
  for (const [phase, { code, reason, lacks }] of Object.entries(OUTSIDE_TICKS)) {
    const firstByMod = new Map<string, System>();
    for (const system of systems.filter(({ value }) => value.phase === phase)) {
      const first = firstByMod.get(system.mod.id) ?? system;
      firstByMod.set(system.mod.id, first);
      if (first !== system) {
        const message =
          `a mod may have one "${phase}" system, ` +
          `and this one has ${quote(first.value.id)} too. Merge them.`;
        system.error("/phase", code, message);
      }
      for (const key of lacks) {
        if (system.value[key] === undefined) continue;
        const message = `a "${phase}" system ${reason}, so it has no "${key}". Remove it.`;
        system.error(`/${key}`, "inapplicable-key", message);
      }
    }
  }
}

export function checkSystem(system: System, definitions: Definitions): void {
  const isPost = checkPhase(system);
  checkComponents(system, isPost, definitions);
  checkQueries(system);
  checkCapabilities(system);
  if (!isPost) {
    checkFieldsWritten(system, definitions);
    checkEventsOut(system, definitions);
    return;
  }
  for (const list of ["fieldsWritten", "eventsOut"] as const) {
    if (!system.value[list]?.length) continue;
    system.error(
      `/${list}`,
      "cosmetic-write",
      `a "post" system cannot change the world, so it has no "${list}". Use another phase.`,
    );
  }
}
