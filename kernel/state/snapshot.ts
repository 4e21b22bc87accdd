import type { BreakagesSnapshot } from "../damage/breakages.ts";
import type { RaisedEvent } from "../events/inbox.ts";
import type { FieldGrid } from "../fields/field-grid.ts";
import type { QueueSnapshot } from "../io/delivery-queue.ts";
import type { Instance } from "../io/instances.ts";
import type { Mod } from "../mod/mod.ts";
import type { Standing } from "../mod/standing.ts";
import type { LayerEdits } from "../overlays/layer-stack.ts";
import { type PhysicsSnapshot, restorePhysics, snapshotPhysics } from "../physics/saving.ts";
import type { Player } from "../players/player.ts";
import { type EntitySnapshot, restoreEntities, snapshotEntities } from "./entity-snapshot.ts";
import type { WorldState } from "./world-state.ts";

interface EventSnapshot {
  type: string;
  sender: string;
  instigator?: number;
  record: Uint8Array;
}

interface GridSnapshot {
  field: string;
  background: number;
  tiles: { x: number; z: number; payer: string; cells: Float32Array }[];
}

interface ModSnapshot {
  id: string;
  random: Int32Array;
  cosmeticRandom: Int32Array;
  storage: [string, Uint8Array][];
  standing: Standing;
  fuelPeak: number;
  droppedEvents: number;
  unfundedCarriers: number;
  spawnCredit: number;
}

/** A world between two ticks, as data that `structuredClone` can copy. */
export interface StateSnapshot {
  seed: string;
  tick: number;
  entities: EntitySnapshot;
  instances: Instance[];
  firstUnstarted: number;
  layers: LayerEdits;
  players: readonly Player[];
  physics: PhysicsSnapshot;
  breakages: BreakagesSnapshot;
  /** In load order. */
  deliveries: QueueSnapshot[];
  grids: GridSnapshot[];
  raised: EventSnapshot[];
  inboxes: Map<string, EventSnapshot[]>;
  mods: ModSnapshot[];
}

// Event records and stored values never change, so a snapshot shares them with its world.
function snapshotEvent({ type, sender, instigator, record }: RaisedEvent): EventSnapshot {
  return { type: type.name, sender: sender.id, instigator, record };
}

function snapshotGrid(grid: FieldGrid): GridSnapshot {
  const tiles = grid
    .sortedTiles()
    .map(({ x, z, payer, cells }) => ({ x, z, payer: payer.id, cells: cells.slice() }));
  return { field: grid.type.name, background: grid.background, tiles };
}

function snapshotMod(mod: Mod): ModSnapshot {
  return {
    id: mod.id,
    random: mod.random.state.slice(),
    cosmeticRandom: mod.cosmeticRandom.state.slice(),
    storage: mod.storage.sortedEntries(),
    standing: structuredClone(mod.standing),
    fuelPeak: mod.fuelPeak,
    droppedEvents: mod.droppedEvents,
    unfundedCarriers: mod.unfundedCarriers,
    spawnCredit: mod.spawnCredit,
  };
}

export function snapshotState(state: WorldState): StateSnapshot {
  return {
    seed: state.seed,
    tick: state.tick,
    entities: snapshotEntities(state),
    instances: structuredClone(state.instances.all),
    firstUnstarted: state.switchboard.firstUnstarted,
    layers: state.layers.edits,
    players: structuredClone(state.players.all),
    physics: snapshotPhysics(state.physics),
    breakages: state.damage.breakages.snapshot(),
    deliveries: state.switchboard.queues.map((queue) => queue.snapshot()),
    grids: state.grids.map(snapshotGrid),
    raised: state.raised.map(snapshotEvent),
    inboxes: new Map(state.systems.map(({ id, inbox }) => [id, inbox.all().map(snapshotEvent)])),
    mods: state.mods.items.map(snapshotMod),
  };
}

function restoreMod(mod: Mod, saved: ModSnapshot): void {
  mod.random.state.set(saved.random);
  mod.cosmeticRandom.state.set(saved.cosmeticRandom);
  for (const [key, value] of saved.storage) mod.storage.set(key, value);
  mod.standing = structuredClone(saved.standing);
  mod.fuelPeak = saved.fuelPeak;
  mod.droppedEvents = saved.droppedEvents;
  mod.unfundedCarriers = saved.unfundedCarriers;
  mod.spawnCredit = saved.spawnCredit;
}

/** `state` is unused so far, and has the definition of the world that the snapshot came from. */
export function restoreState(state: WorldState, snapshot: StateSnapshot): void {
  const { vocabulary, mods } = state;
  const restoreEvent = ({ type, sender, instigator, record }: EventSnapshot): RaisedEvent => ({
    type: vocabulary.events.named(type),
    sender: mods.named(sender),
    instigator,
    record,
  });
  state.tick = snapshot.tick;
  restoreEntities(state, snapshot.entities);
  for (const instance of structuredClone(snapshot.instances)) state.instances.add(instance);
  state.layers.restore(snapshot.layers);
  state.players.replaceAll(structuredClone(snapshot.players));
  state.switchboard.firstUnstarted = snapshot.firstUnstarted;
  for (const [index, queue] of state.switchboard.queues.entries()) {
    queue.restore(snapshot.deliveries[index]);
  }
  for (const { field, background, tiles } of snapshot.grids) {
    const grid = state.gridOf(vocabulary.fields.named(field));
    grid.background = background;
    for (const { x, z, payer, cells } of tiles) grid.edit(x, z, mods.named(payer)).set(cells);
  }
  for (const event of snapshot.raised) state.raised.push(restoreEvent(event));
  for (const { id, inbox } of state.systems) {
    for (const event of snapshot.inboxes.get(id) ?? []) inbox.add(restoreEvent(event));
  }
  restorePhysics(state.physics, snapshot.physics);
  state.damage.breakages.restore(snapshot.breakages);
  for (const saved of snapshot.mods) restoreMod(mods.named(saved.id), saved);
}
