// How a world's systems fit together: their order, and who supplies what each one takes in.

import { addTo } from "../../../kernel/collections/lists-by-key.ts";
import type { SystemDocument } from "../../../kernel/formats/documents.ts";
import { byCodeUnit, CORE_MOD } from "../../../kernel/formats/names.ts";
import { orderSystems } from "../../../kernel/schedule/order.ts";
import { quote } from "../documents/quote.ts";
import type { ClassTable } from "./classes/class-table.ts";
import { describeCycle } from "./cycles.ts";
import type { Definition } from "./documents/definition.ts";
import type { Definitions, VocabularyKind } from "./documents/definitions.ts";
import type { Writers } from "./summaries.ts";
import { namesIn } from "./systems.ts";

type System = Definition<"system">;

const MAX_ORDER_CYCLES = 10;

/** The system with only the `after` and `before` that stay within its phase. */
function checkNeighbours(system: System, definitions: Definitions): SystemDocument[] {
  const { id, value } = system;
  if (id === undefined || value.phase === undefined) return [];
  const [after, before] = (["after", "before"] as const).map((list) =>
    (value[list] ?? []).filter((other, index) => {
      const phase = definitions.get(other, "system")?.value.phase;
      if (phase === undefined || phase === value.phase) return phase !== undefined;
      system.error(
        `/${list}/${index}`,
        "other-phase",
        `${quote(other)} is in the "${phase}" phase, ` +
          `and "${list}" orders only systems of one phase. Remove it.`,
      );
      return false;
    }),
  );
  return [{ ...(value as SystemDocument), after, before }];
}

function reportCycle(cycle: string[], definitions: Definitions): void {
  const [first, second] = cycle.map((id) => definitions.get(id, "system") as System);
  const index = first.value.after?.indexOf(cycle[1]) ?? -1;
  const [system, pointer] =
    index >= 0
      ? [first, `/after/${index}`]
      : [second, `/before/${second.value.before?.indexOf(cycle[0])}`];
  system.error(
    pointer,
    "order-cycle",
    `each of these must run after the next: ${describeCycle(cycle.slice(0, -1))}. ` +
      'Remove one "after" or "before".',
  );
}

function checkOrder(definitions: Definitions): void {
  let systems = definitions
    .ofKind("system")
    .flatMap((system) => checkNeighbours(system, definitions));
  for (let found = 0; found < MAX_ORDER_CYCLES; found++) {
    const { cycle } = orderSystems(systems);
    if (!cycle) return;
    reportCycle(cycle, definitions);
    const reported = new Set(cycle);
    systems = systems.filter(({ id }) => !reported.has(id));
  }
}

const WRITING_LISTS = { component: "writes", field: "fieldsWritten", event: "eventsOut" } as const;

function writersOf(kind: VocabularyKind, systems: readonly System[]): Map<string, string[]> {
  const writers = new Map<string, string[]>();
  for (const system of systems) {
    for (const [name] of namesIn(system, WRITING_LISTS[kind])) {
      addTo(writers, name, system.id ?? "");
    }
  }
  return writers;
}

/** Whether a broken manifest might be the writer that seems to be missing. */
function mayHideWriter(kind: "field" | "event", definitions: Definitions): boolean {
  return definitions.ofKind("system").some((system) => !system.isSound(`/${WRITING_LISTS[kind]}`));
}

function checkFieldsRead(definitions: Definitions, written: ReadonlyMap<string, unknown>): void {
  const isUncertain = mayHideWriter("field", definitions);
  for (const system of definitions.ofKind("system")) {
    for (const [name, pointer] of namesIn(system, "fieldsRead")) {
      const field = definitions.followName(system.mod, system, pointer, name, "field");
      if (!field?.lacks("contributions") || field.mod.id === CORE_MOD || written.has(name)) {
        continue;
      }
      if (isUncertain || definitions.suspects.areIn(field.mod.id)) continue;
      system.error(
        pointer,
        "no-writer",
        `no system writes the field ${quote(name)}. Add it to a system's "fieldsWritten".`,
      );
    }
  }
}

function checkEventsHeard(
  definitions: Definitions,
  raised: ReadonlyMap<string, unknown>,
  classes: ClassTable,
): void {
  const isUncertain = mayHideWriter("event", definitions);
  for (const system of definitions.ofKind("system")) {
    for (const [name, pointer] of namesIn(system, "eventsIn")) {
      if (!definitions.named(name, "event") && classes.portNames().has(name)) continue;
      const event = definitions.followName(system.mod, system, pointer, name, "event");
      if (!event?.isSound("/open") || event.value.open || event.mod.id === CORE_MOD) continue;
      if (isUncertain || definitions.suspects.areIn(event.mod.id)) continue;
      if (raised.has(name) || classes.portNames().has(name.slice(name.indexOf(":") + 1))) continue;
      system.error(
        pointer,
        "no-writer",
        `no system raises ${quote(name)}. Add it to a system's "eventsOut", or mark the event "open".`,
      );
    }
  }
}

export function checkSchedule(definitions: Definitions, classes: ClassTable): Writers[] {
  checkOrder(definitions);
  const systems = definitions.ofKind("system");
  const writers = {
    component: writersOf("component", systems),
    field: writersOf("field", systems),
    event: writersOf("event", systems),
  };
  checkFieldsRead(definitions, writers.field);
  checkEventsHeard(definitions, writers.event, classes);

  return (["component", "field", "event"] as const).flatMap((kind) =>
    [...writers[kind]]
      .filter(([name]) => definitions.named(name, kind))
      .sort(([a], [b]) => byCodeUnit(a, b))
      .map(([name, ids]) => ({ kind, name, systems: ids.sort(byCodeUnit) })),
  );
}
