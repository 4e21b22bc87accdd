// What differs between a replayed world and the recorded one, and which mods could have caused it.
import { equalBytes } from "@noble/curves/utils.js";
import { mayWrite } from "../../../kernel/call/authority.ts";
import type { Group } from "../../../kernel/entities/group.ts";
import type { FieldGrid } from "../../../kernel/fields/field-grid.ts";
import { decodeValue, type ValueLayout } from "../../../kernel/formats/values.ts";
import type { Mod } from "../../../kernel/mod/mod.ts";
import { mayAct } from "../../../kernel/physics/authority.ts";
import type { System } from "../../../kernel/schedule/system.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type ComponentType, sliceOf } from "../../../kernel/vocabulary/types.ts";
import { encodeData } from "../stored/section-data.ts";

export interface Difference {
  /** Absent for what belongs to no entity. */
  entity?: number;
  /** The entity's instance id and class, or else what this is, such as `the field "wet"`. */
  label: string;
  component?: string;
  /** The values, or the way in which it differs. */
  detail: string;
  /** The mods that may write it. */
  writers: string[];
  /** The physics moves it too. */
  isBody?: true;
}

/** Both worlds have one mod set, so a handle means the same in each. */
export interface Worlds {
  recorded: WorldState;
  replayed: WorldState;
}

const MOVED_BY_PHYSICS = ["transform", "dynamics"];

function differs(a: unknown, b: unknown): boolean {
  return !equalBytes(encodeData(a), encodeData(b));
}

function modsWhose({ systems }: WorldState, test: (system: System) => boolean): string[] {
  return [...new Set(systems.filter(test).map(({ mod }) => mod.id))];
}

function onlyIn(isRecorded: boolean): string {
  return `only in the ${isRecorded ? "recording" : "replay"}`;
}

function mayMove(state: WorldState, mod: Mod, entity: number, group: Group): boolean {
  return mod.capabilities.has("physics.force") && mayAct(state, mod, entity, group, "force");
}

function valueText(layout: ValueLayout, bytes: Uint8Array): string {
  // Nine digits tell any two 32-bit floats apart.
  const shorten = (_: string, value: unknown): unknown =>
    layout.lane === "f32" && typeof value === "number" ? Number(value.toPrecision(9)) : value;
  return JSON.stringify(decodeValue(layout, bytes), shorten);
}

function recordDetail(type: ComponentType, recorded?: Uint8Array, replayed?: Uint8Array): string {
  if (!recorded || !replayed) return recorded === replayed ? "" : onlyIn(Boolean(recorded));
  const details = type.columns.flatMap((column) => {
    const [was, is] = [sliceOf(recorded, column), sliceOf(replayed, column)];
    if (equalBytes(was, is)) return [];
    return `${column.name} is ${valueText(column.layout, is)}, and was recorded as ${valueText(column.layout, was)}`;
  });
  return details.join("; ");
}

function bodyOf({ physics }: WorldState, entity: number): unknown {
  const assembly = physics.assemblies.byEntity.get(entity);
  // The first part's motion is in the entity's components.
  const parts = assembly?.parts.map(({ index, lanes, healthJ }) => [index > 0 && lanes, healthJ]);
  return [assembly?.presence, assembly?.brokenJoints, parts];
}

function* entityDifferences({ recorded, replayed }: Worlds, entity: number): Iterable<Difference> {
  const [before, after] = [recorded, replayed].map(({ entities }) => entities.groupOf(entity));
  const [state, group] = after ? [replayed, after] : [recorded, before as Group];
  const instanceId = state.entities.instanceIds.get(entity);
  const about = { entity, label: [instanceId, group.classType.id].filter(Boolean).join(", ") };
  if (!before || !after || before.classType.id !== after.classType.id) {
    const detail = before && after ? `was recorded as ${before.classType.id}` : onlyIn(!after);
    yield { ...about, detail, writers: [group.owner.id] };
    return;
  }
  const hasBody = state.physics.assemblies.byEntity.has(entity);
  const moves = ({ mod }: System): boolean => hasBody && mayMove(state, mod, entity, group);
  const types = [...before.components.keys(), ...after.components.keys()];
  for (const name of new Set(types.map((type) => type.name).sort())) {
    const type = replayed.vocabulary.components.named(name);
    if (type.document.cosmetic) continue;
    const recordedValue = recorded.entities.record(
      entity,
      recorded.vocabulary.components.named(name),
    );
    const detail = recordDetail(type, recordedValue, replayed.entities.record(entity, type));
    if (!detail) continue;
    const isBody = hasBody && MOVED_BY_PHYSICS.includes(name);
    const writers = modsWhose(
      replayed,
      (system) =>
        (system.writes.has(type) &&
          mayWrite({ mod: system.mod, capabilities: system.mod.capabilities }, after, type)) ||
        (isBody && moves(system)),
    );
    yield { ...about, component: name, detail, writers, ...(isBody && { isBody }) };
  }
  if (differs(bodyOf(recorded, entity), bodyOf(replayed, entity))) {
    yield { ...about, detail: "its parts differ", writers: modsWhose(state, moves), isBody: true };
  }
  if (differs(recorded.instances.of(entity), replayed.instances.of(entity))) {
    yield { ...about, detail: "its wiring or logic differs", writers: [group.owner.id] };
  }
}

function entitiesOf({ entities }: WorldState): number[] {
  return entities.groups.flatMap(({ members }) => [
    ...members.ids.current.lanes.subarray(0, members.count),
  ]);
}

function cellsOf(grid: FieldGrid): unknown {
  return [grid.background, grid.sortedTiles().map(({ x, z, cells }) => [x, z, cells])];
}

function* otherDifferences({ recorded, replayed }: Worlds): Iterable<Difference> {
  const unlike = (pick: (state: WorldState) => unknown): boolean =>
    differs(pick(recorded), pick(replayed));
  const detail = "differs";
  for (const [index, { type }] of replayed.grids.entries()) {
    if (!unlike(({ grids }) => cellsOf(grids[index]))) continue;
    const writers = modsWhose(replayed, ({ fieldsWritten }) => fieldsWritten.has(type));
    yield { label: `the field "${type.name}"`, detail, writers };
  }
  for (const { id } of replayed.mods.items.filter((mod) => recorded.mods.find(mod.id))) {
    const holdings: Record<string, (state: WorldState) => unknown> = {
      storage: ({ mods }) => mods.named(id).storage.sortedEntries(),
      "random stream": ({ mods }) => mods.named(id).random.state,
      "queue of deliveries": ({ mods, switchboard }) =>
        switchboard.queueOf(mods.named(id)).snapshot(),
    };
    for (const [name, pick] of Object.entries(holdings)) {
      if (unlike(pick)) yield { label: `the ${name} of ${id}`, detail, writers: [id] };
    }
  }
  const shared: Record<string, (state: WorldState) => unknown> = {
    "the players' state": ({ players }) => players.toText(),
    "the list of builders": ({ builders }) => builders.all,
    "the canonical log": ({ canon }) => canon.rows,
    "the stack of layers": ({ layers }) => layers.edits,
  };
  for (const [label, pick] of Object.entries(shared)) {
    if (unlike(pick)) yield { label, detail, writers: [] };
  }
}

/** Entities by ascending id, and then the rest. */
export function* differencesBetween(worlds: Worlds): Iterable<Difference> {
  const entities = new Set([...entitiesOf(worlds.recorded), ...entitiesOf(worlds.replayed)]);
  for (const entity of [...entities].sort((a, b) => a - b))
    yield* entityDifferences(worlds, entity);
  yield* otherDifferences(worlds);
}
