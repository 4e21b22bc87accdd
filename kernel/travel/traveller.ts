// An entity on its way from one kernel to another: the rows that a save would hold of it. So it is
// unpacked by the code that opens saves, and what the other side has no place for goes dormant.
import { NO_ENTITY } from "../entities/entity-store.ts";
import { type Fields, listOf, optional, record, refined, ShapeError } from "../formats/shapes.ts";
import { poseOf } from "../space/entity-pose.ts";
import type { Pose } from "../space/pose.ts";
import { Opening } from "../state/opening/opening.ts";
import type { Piece } from "../state/piece.ts";
import { bodies } from "../state/pieces/bodies.ts";
import { type ComponentRow, someOf } from "../state/pieces/component-rows.ts";
import { components } from "../state/pieces/components.ts";
import { breaks, damageRows } from "../state/pieces/damage.ts";
import { entities } from "../state/pieces/entities.ts";
import { instances } from "../state/pieces/instances.ts";
import { placements } from "../state/pieces/placements.ts";
import { players } from "../state/pieces/players.ts";
import { entity, pose } from "../state/value-shapes.ts";
import type { WorldState } from "../state/world-state.ts";

/** Those that hold something of a single entity, in the order that they are restored. */
const PIECES = { placements, entities, components, instances, damageRows, bodies, breaks, players };

type Name = keyof typeof PIECES;
type RowOf<Held> = Held extends Piece<infer Row> ? Row : never;

/** A piece that has no row about the entity is left out. */
export type Belongings = { [Key in Name]?: RowOf<(typeof PIECES)[Key]>[] };

export interface Traveller {
  /** The same in every kernel. */
  entity: number;
  /** Where it was when it was packed. */
  pose: Pose;
  rows: Belongings;
}

const NAMES = Object.keys(PIECES) as Name[];

const belongings = record<Belongings>(
  Object.fromEntries(
    NAMES.map((name) => [name, optional(listOf<unknown>(PIECES[name].shape))]),
  ) as Fields<Belongings>,
);

function entitiesNamedBy({
  ids,
  entity: id,
}: {
  ids?: Iterable<number>;
  entity?: number;
}): number[] {
  return [...(ids ?? []), ...(id === undefined ? [] : [id])];
}

function isAboutItself({ entity: id, rows }: Traveller): boolean {
  const named = NAMES.flatMap((name): object[] => rows[name] ?? []).flatMap(entitiesNamedBy);
  return rows.entities?.length === 1 && named.every((one) => one === id);
}

export const travellerShape = refined(
  record<Traveller>({ entity, pose, rows: belongings }),
  isAboutItself,
  "the rows of one entity",
);

/** The part of each row that is about the entity. */
export function componentsOf(rows: readonly ComponentRow[], id: number): ComponentRow[] {
  return rows.flatMap((row) => (row.ids.includes(id) ? someOf(row, [row.ids.indexOf(id)]) : []));
}

function rowsAbout(state: WorldState, all: Required<Belongings>, id: number): Belongings {
  const iid = state.entities.instanceIds.get(id);
  const isOwn = (row: { entity: number }): boolean => row.entity === id;
  const about: Required<Belongings> = {
    placements: all.placements.filter(isOwn),
    entities: all.entities
      .filter(({ ids }) => ids.includes(id))
      .map((row) => ({ ...row, ids: Uint32Array.of(id), ...(iid && { instanceIds: [iid] }) })),
    components: componentsOf(all.components, id),
    instances: all.instances.filter(isOwn),
    damageRows: all.damageRows.filter(({ key }) => key === iid),
    bodies: all.bodies.filter(isOwn),
    breaks: all.breaks.filter(isOwn),
    players: all.players.filter(isOwn),
  };
  return Object.fromEntries(Object.entries(about).filter(([, rows]) => rows.length > 0));
}

/** Copies entities that exist and have a pose. It changes nothing. */
export function pack(state: WorldState, ids: readonly number[]): Traveller[] {
  const saved = Object.fromEntries(NAMES.map((name) => [name, PIECES[name].save(state)]));
  return ids.map((id) => ({
    entity: id,
    pose: poseOf(state, id) as Pose,
    rows: structuredClone(rowsAbout(state, saved as Required<Belongings>, id)),
  }));
}

/** Takes them out of the world. They are not killed, so they fire nothing. */
export function takeOut(state: WorldState, ids: readonly number[]): void {
  state.players.replaceAll(state.players.all.filter((player) => !ids.includes(player.entity)));
  for (const id of ids) {
    const instance = state.instances.of(id);
    state.placer.forgetDamage(state.instances.labelOf(id));
    if (!instance) continue;
    state.logic.stop(instance);
    state.instances.forget(instance);
  }
  state.entities.destroy(ids);
}

/** Ids from `first` on were given out by another kernel, and mean something else here. */
export function forgetEntitiesFrom({ rows }: Traveller, first: number): void {
  for (const { encoding, bytes } of rows.components?.flatMap(({ fields }) => fields) ?? []) {
    if (encoding.type !== "entity") continue;
    const value = new DataView(bytes.buffer, bytes.byteOffset);
    if (value.getUint32(0, true) >= first) value.setUint32(0, NO_ENTITY, true);
  }
}

/** A reset policy may have placed it afresh meanwhile, which would have replaced it anyway. */
function isReplaced(state: WorldState, { entity: id, rows }: Traveller): boolean {
  const iid = rows.entities?.[0].instanceIds?.[0];
  if (state.entities.groupOf(id) || (iid && state.instances.withId(iid))) return true;
  return rows.players?.some(({ slot }) => state.players.inSlot(slot)) ?? false;
}

function restore(opening: Opening, piece: Piece, rows: readonly unknown[] = []): void {
  for (const row of rows) {
    try {
      opening.restore(piece, piece.shape(structuredClone(row)));
    } catch (error) {
      // Such as wires past their mod's limit here. The rest of it still arrives.
      if (!(error instanceof ShapeError)) throw error;
    }
  }
}

/** Puts them into a running world, under the ids that they had. */
export function unpack(state: WorldState, travellers: readonly Traveller[]): void {
  const opening = new Opening(state, false);
  const { assemblies } = state.physics;
  assemblies.admitNew();
  for (const traveller of travellers) {
    if (isReplaced(state, traveller)) continue;
    for (const name of NAMES) {
      if (name === "bodies") assemblies.admitOld(traveller.entity);
      restore(opening, PIECES[name], traveller.rows[name]);
    }
  }
  state.logic.resume();
  if (opening.dormant.length > 0) state.dormant = [...state.dormant, ...opening.dormant];
}
