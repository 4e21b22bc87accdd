// A world, its replicator and some mirrors, with nothing between them unless a test puts it there.
import { Mirror } from "../../../../host/net/mirror/mirror.ts";
import { Replicator } from "../../../../host/net/replication/replicator.ts";
import { type Frame, POSE_STRIDE } from "../../../../host/runtime/frames/frame.ts";
import type { World } from "../../../../host/runtime/world.ts";

/** What a page that has been given each frame is showing. */
export class Screen {
  readonly things = new Map();
  /** By id, and then by part. */
  readonly poses = new Map<number, number[][]>();
  readonly lamps = new Map<number, number>();
  readonly tiles = new Map();
  readonly oneShots = [];
  frame: Frame;

  apply(frame: Frame) {
    this.frame = frame;
    for (const id of frame.removed) {
      if (!this.things.delete(id)) throw new Error(`${id} was removed, but was not there.`);
      this.poses.delete(id);
      this.lamps.delete(id);
    }
    for (const thing of frame.added) {
      if (this.things.has(thing.id)) throw new Error(`${thing.id} was added twice.`);
      this.things.set(thing.id, thing);
      this.poses.set(thing.id, []);
    }
    for (let row = 0; row < frame.poses.length; row += POSE_STRIDE) {
      const [id, part, ...pose] = frame.poses.subarray(row, row + POSE_STRIDE);
      this.poses.get(id)[Math.max(part, 0)] = pose;
    }
    for (const [id, level] of frame.lamps) this.lamps.set(id, level);
    if (frame.fields.isFresh) this.tiles.clear();
    for (const { field, x, z, cells } of frame.fields.tiles) {
      if (cells) this.tiles.set(`${field} ${x} ${z}`, cells);
      else this.tiles.delete(`${field} ${x} ${z}`);
    }
    this.oneShots.push(...frame.oneShots);
    return this;
  }

  poseOf(id: number, part = 0) {
    const parts = this.poses.get(id);
    return parts[part] ?? parts[0];
  }
}

export class Viewer {
  readonly mirror: Mirror;
  readonly screen = new Screen();
  /** All that the server has sent. */
  readonly packets: Uint8Array[] = [];
  /** Those that have not yet been delivered. */
  readonly inFlight: Uint8Array[] = [];
  /** While false, packets stay in flight. */
  isReading = true;
  /** While true, its link says that it is too full to take more. */
  isBlocked = false;
  /** By entity, how many packets have brought it rows. */
  readonly rowCounts = new Map<number, number>();
  self;

  constructor(ids: readonly string[]) {
    this.mirror = new Mirror(ids);
  }

  get bufferedBytes() {
    if (this.isBlocked) return Infinity;
    return this.inFlight.reduce((sum, { length }) => sum + length, 0);
  }

  send(packet: Uint8Array) {
    this.packets.push(packet);
    this.inFlight.push(packet);
  }

  step() {
    if (this.isReading) for (const packet of this.inFlight.splice(0)) this.#read(packet);
    this.mirror.step();
    const { frame, self } = this.mirror.take();
    this.screen.apply(frame);
    this.self = self;
  }

  #read(packet: Uint8Array) {
    const { mirror, rowCounts } = this;
    mirror.receive(packet);
    for (const { eid, rowTick } of mirror.things.values()) {
      if (rowTick === mirror.tick) rowCounts.set(eid, (rowCounts.get(eid) ?? 0) + 1);
    }
  }
}

export class Relay {
  readonly world: World;
  readonly replicator: Replicator;
  readonly viewers = new Map<number, Viewer>();

  constructor(world: World) {
    this.world = world;
    this.replicator = new Replicator(world);
  }

  join(slot: number, position?: number[]) {
    const at = position && { position };
    this.world.queueInput({ kind: "join", slot, name: `Guest ${slot}`, at });
    return this.watch(slot);
  }

  /** As a new connection to a player who is there already. */
  watch(slot: number) {
    const viewer = new Viewer(this.world.modSet.catalogue.ids);
    this.viewers.set(slot, viewer);
    this.replicator.add(slot, viewer);
    return viewer;
  }

  /** `afterStep` runs where a mod's last system would. */
  run(ticks: number, afterStep?: () => void) {
    for (let tick = 0; tick < ticks; tick++) {
      this.world.step();
      afterStep?.();
      this.replicator.afterTick();
      for (const [slot, viewer] of this.viewers) {
        viewer.step();
        for (const message of viewer.mirror.takeMessages()) this.replicator.hear(slot, message);
      }
    }
  }

  /** The bytes a second that the slot is sent over so many ticks. */
  rateOver(ticks: number, slot: number, afterStep?: () => void) {
    const before = this.replicator.statusOf(slot).sentBytes;
    this.run(ticks, afterStep);
    return ((this.replicator.statusOf(slot).sentBytes - before) * 60) / ticks;
  }
}

/** The largest difference between numbers in the same places. It is infinite if all else is not equal. */
export function gapBetween(a, b): number {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b);
  if (!a || !b || typeof a !== "object") return a === b ? 0 : Infinity;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return Math.max(0, ...[...keys].map((key) => gapBetween(a[key], b[key])));
}
