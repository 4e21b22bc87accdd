// Entities and debris: as they were last heard of, and as the page is shown them a little later.

import { isLaterEpoch } from "../../../kernel/ownership/ownership.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import type { Pose } from "../../../kernel/space/pose.ts";
import type { Frame, Thing } from "../../runtime/frames/frame.ts";
import { PoseRows } from "../../runtime/frames/pose-rows.ts";
import { keyvaluesIn } from "../wire/keyvalues.ts";
import type { NetRow } from "../wire/rows.ts";
import { DIMNESS_STEPS } from "../wire/state/forms.ts";
import type { OutlineOf } from "../wire/state/outlines.ts";
import { WireError } from "../wire/wire-error.ts";
import type { Clock } from "./clock.ts";
import type { Local } from "./local.ts";
import { Motion } from "./motion.ts";

type Spawn = OutlineOf<"thing">;

export interface MirroredThing extends Omit<Spawn, "kind" | "cls" | "water"> {
  classId: string;
  water?: Record<string, unknown>;
  /** The newest, by part. A part that is where the first is has none. */
  rows: (NetRow | undefined)[];
  /** Of the packet that brought the newest of them. */
  rowTick: number;
}

interface Known {
  thing: MirroredThing;
  spawn?: Spawn;
  /** By part. */
  motions: (Motion | undefined)[];
  /** A part that has had a pose of its own in a frame must be given one ever after. */
  partsDrawn: boolean[];
  lampLevel: number;
  /** When it came or, once it has gone, when it went. */
  tick: number;
}

/** A guest that predicts runs a round trip ahead of its newest rows. */
const MAX_FORECAST_TICKS = 40;

export class MirroredThings {
  readonly all = new Map<number, MirroredThing>();
  readonly #ids: readonly string[];
  readonly #clock: Clock;
  readonly #known = new Map<number, Known>();
  /** Those that the page has yet to be given, has been given, and has yet to lose. */
  readonly #arriving = new Set<Known>();
  readonly #shown = new Map<number, Known>();
  readonly #leaving = new Set<Known>();
  readonly #moving = new Set<Known>();
  readonly #relit = new Set<Known>();
  readonly #poses = new PoseRows();

  constructor(ids: readonly string[], clock: Clock) {
    this.#ids = ids;
    this.#clock = clock;
  }

  /** The ids of those that the page has. */
  get shownIds(): number[] {
    return [...this.#shown.keys()];
  }

  put(spawn: Spawn, [dimness]: Int32Array): void {
    const known = this.#known.get(spawn.eid) ?? this.#add(spawn);
    if (known.spawn !== spawn) {
      const { owner, epoch, passable, loose, isAbsent, isTied } = spawn;
      Object.assign(known.thing, { owner, epoch, passable, loose, isAbsent, isTied, rows: [] });
      known.spawn = spawn;
    }
    const lampLevel = clamp(1 - dimness / DIMNESS_STEPS, 0, 1);
    if (lampLevel !== known.lampLevel) this.#relit.add(known);
    known.lampLevel = lampLevel;
  }

  remove(eid: number): void {
    const known = this.#known.get(eid);
    if (!known) return;
    this.#known.delete(eid);
    this.all.delete(eid);
    this.#relit.delete(known);
    known.tick = this.#clock.latestTick;
    if (this.#arriving.delete(known)) this.#moving.delete(known);
    else this.#leaving.add(known);
  }

  /** One from an earlier epoch than its thing's is dropped. */
  row(row: NetRow): void {
    const known = this.#known.get(row.eid);
    if (!known || isLaterEpoch(known.thing.epoch, row.epoch)) return;
    const { thing, motions } = known;
    const { latestTick, shownTick } = this.#clock;
    thing.rows[row.part] = row;
    thing.rowTick = latestTick;
    const motion = motions[row.part] ?? new Motion();
    motions[row.part] = motion;
    motion.add(row, latestTick, shownTick);
    this.#moving.add(known);
  }

  poseAt(eid: number, tick: number, part: number): Pose | undefined {
    const known = this.#known.get(eid);
    return known?.motions[known.thing.rows[part] ? part : 0]?.at(tick, MAX_FORECAST_TICKS);
  }

  /** As the last frame had it. */
  drawnPose(eid: number): Pose | undefined {
    return this.#shown.get(eid)?.motions[0]?.drawn;
  }

  take(local: Local["poses"]): Pick<Frame, "added" | "removed" | "poses" | "lamps"> {
    const removed = this.#takeLeaving();
    const added = this.#takeArriving();
    for (const eid of local.keys()) {
      const known = this.#shown.get(eid);
      if (known) this.#moving.add(known);
    }
    for (const known of this.#moving) {
      if (!this.#arriving.has(known)) this.#draw(known, local.get(known.thing.eid));
    }
    const lamps: Frame["lamps"] = [];
    for (const known of this.#relit) {
      if (this.#arriving.has(known)) continue;
      lamps.push([known.thing.eid, known.lampLevel]);
      this.#relit.delete(known);
    }
    return { added, removed, poses: this.#poses.take(), lamps };
  }

  #add({ kind: _, cls, water, ...spawn }: Spawn): Known {
    const classId = this.#ids[cls];
    if (classId === undefined) throw new WireError(`The id table has no entry ${cls}.`);
    const tick = this.#clock.latestTick;
    const thing = { ...spawn, classId, water: keyvaluesIn(water), rows: [], rowTick: tick };
    const known = { thing, motions: [], partsDrawn: [], lampLevel: 1, tick };
    this.#known.set(spawn.eid, known);
    this.all.set(spawn.eid, thing);
    this.#arriving.add(known);
    return known;
  }

  #takeLeaving(): number[] {
    const removed: number[] = [];
    for (const known of this.#leaving) {
      if (known.tick > this.#clock.shownTick) break;
      this.#leaving.delete(known);
      this.#moving.delete(known);
      this.#shown.delete(known.thing.eid);
      removed.push(known.thing.eid);
    }
    return removed;
  }

  #takeArriving(): Thing[] {
    const added: Thing[] = [];
    for (const known of this.#arriving) {
      if (known.tick > this.#clock.shownTick) break;
      const { eid: id, classId, variant, water } = known.thing;
      this.#arriving.delete(known);
      this.#shown.set(id, known);
      added.push({ id, classId, variant, ...(water && { water }) });
    }
    return added;
  }

  #draw(known: Known, local: readonly (Pose | undefined)[] | undefined): void {
    const { thing, motions, partsDrawn } = known;
    const { shownTick } = this.#clock;
    const [root] = motions;
    if (!root) return;
    const first = local?.[0] ? root.drawAt(local[0], shownTick) : root.draw(shownTick);
    let isSettled = !local;
    const parts = Math.max(motions.length, partsDrawn.length, local?.length ?? 0);
    for (let part = 0; part < parts; part++) {
      const motion = thing.rows[part] && motions[part];
      const isApart = motion && motion.firstTick <= shownTick;
      const own =
        part === 0 ? first : (local?.[part] ?? (isApart ? motion.draw(shownTick) : undefined));
      if (motion && !motion.isSettledBy(shownTick)) isSettled = false;
      if (!own && !partsDrawn[part]) continue;
      partsDrawn[part] = true;
      const { position, rotation } = own ?? first;
      this.#poses.add(thing.eid, part, [...position, ...rotation]);
    }
    if (isSettled) this.#moving.delete(known);
  }
}
