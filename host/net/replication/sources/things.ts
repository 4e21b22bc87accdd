// Entities and debris: their spawns, their owners, their lamps and their bodies' rows.
import { CORE_MOD } from "../../../../kernel/formats/names.ts";
import type { Assembly } from "../../../../kernel/physics/bodies/assembly.ts";
import { poseIn } from "../../../../kernel/physics/bodies/part.ts";
import {
  ANGULAR_VELOCITY,
  BODY_LANES,
  VELOCITY,
} from "../../../../kernel/physics/engine/engine.ts";
import { isWelded } from "../../../../kernel/physics/joints/link.ts";
import {
  lengthOf,
  type Pose,
  subtract,
  type Vec3,
  vectorAt,
} from "../../../../kernel/space/pose.ts";
import type { WorldState } from "../../../../kernel/state/world-state.ts";
import { Census } from "../../../runtime/frames/census.ts";
import { type Thing, WHOLE_THING } from "../../../runtime/frames/frame.ts";
import { LampFeed } from "../../../runtime/frames/lamp-feed.ts";
import { PoseFeed } from "../../../runtime/frames/pose-feed.ts";
import { POSE_LANES } from "../../../runtime/frames/pose-rows.ts";
import { packRow } from "../../wire/rows.ts";
import { DIMNESS_STEPS } from "../../wire/state/forms.ts";
import type { OutlineOf } from "../../wire/state/outlines.ts";
import { BODY } from "../cadences.ts";
import type { IdTable } from "../id-table.ts";
import { type Item, isSameList, type Place } from "../item.ts";
import type { Ledger } from "../ledger.ts";

/** One rigid body, as it was last seen. */
interface Body {
  lanes: Float32Array;
  /** Since its row was last made. */
  hasMoved: boolean;
  /** It has had no row yet. */
  isNew: boolean;
  isTeleport: boolean;
  isAtRest: boolean;
}

export interface Tracked {
  readonly item: Item;
  readonly place: Place;
  readonly spawn: OutlineOf<"thing">;
  /** By part. One that is where the first is has none. */
  readonly bodies: (Body | undefined)[];
  dimness: number;
  /** The last capture in which the world said that it had moved. */
  stirredAt: number;
}

/** Further than anything goes between two packets. */
const TELEPORT_M = 10;
/** Slower than this, a velocity would round to nothing. */
const STILL = 0.015;

function isSamePose(a: Float32Array, b: Float32Array): boolean {
  for (let lane = 0; lane < POSE_LANES; lane++) if (a[lane] !== b[lane]) return false;
  return true;
}

function rateAt(lanes: Float32Array, start: number): Vec3 | undefined {
  const rate = vectorAt(lanes, start);
  return lengthOf(rate) > STILL ? rate : undefined;
}

export class ThingSource {
  readonly all = new Map<number, Tracked>();
  readonly #state: WorldState;
  readonly #ledger: Ledger;
  readonly #ids: IdTable;
  readonly #census: Census;
  readonly #poses: PoseFeed;
  readonly #lamps: LampFeed;
  /** Those whose rows are not all at rest. */
  readonly #restless = new Set<Tracked>();
  #removedSinceLamps: number[] = [];
  #captures = 0;
  /** The thing whose parts are being visited, and its first part's lanes. */
  #visited: { id: number; tracked: Tracked | undefined; first?: Float32Array } | undefined;

  constructor(state: WorldState, ledger: Ledger, ids: IdTable) {
    this.#state = state;
    this.#ledger = ledger;
    this.#ids = ids;
    this.#census = new Census(state);
    this.#poses = new PoseFeed(state);
    this.#lamps = new LampFeed(state);
  }

  /** As its rows have it. */
  poseOf(entity: number): Pose | undefined {
    const lanes = this.all.get(entity)?.bodies[0]?.lanes;
    return lanes && poseIn(lanes);
  }

  capture(): void {
    this.#captures++;
    const turnover = this.#census.take();
    for (const id of turnover.removed) this.#remove(id);
    for (const thing of turnover.added) this.#add(thing);
    this.#visited = undefined;
    this.#poses.take(turnover, this.#visit);
    this.#followOwners();
    for (const tracked of this.#restless) this.#makeRows(tracked, false);
  }

  captureLamps(): void {
    for (const [id, level] of this.#lamps.take(this.#removedSinceLamps.splice(0))) {
      const tracked = this.all.get(id);
      if (!tracked) continue;
      tracked.dimness = Math.round((1 - level) * DIMNESS_STEPS);
      tracked.item.setLanes([tracked.dimness]);
    }
  }

  /** For what a guest's own kernel may collide with. */
  captureSolidity(entity: number): void {
    const tracked = this.all.get(entity);
    const assembly = this.#state.physics.assemblies.byEntity.get(entity);
    if (!tracked || !assembly) return;
    const { spawn } = tracked;
    const passable: number[] = [];
    const loose: number[] = [];
    for (const { index, isPassable, isLoose } of assembly.parts) {
      if (isPassable) passable.push(index);
      if (isLoose) loose.push(index);
    }
    const isAbsent = assembly.presence !== "present";
    const isSame = isSameList(passable, spawn.passable) && isSameList(loose, spawn.loose);
    const isTied = this.#isTied(assembly);
    if (isSame && isAbsent === spawn.isAbsent && isTied === spawn.isTied) return;
    Object.assign(spawn, { passable, loose, isAbsent, isTied });
    this.#respawn(tracked);
  }

  #add({ id: eid, classId, variant, water }: Thing): void {
    const { entities } = this.#state;
    const cls = this.#ids.indexOf(classId);
    if (cls === undefined) return;
    const mod = entities.groupOf(eid)?.owner.id ?? CORE_MOD;
    const iid = entities.instanceIds.get(eid);
    const place = { x: 0, z: 0, radiusM: 0 };
    // Debris is only for show, so it waits behind the bodies that count.
    const share = this.#ledger.shares.of(eid < 0 ? "effects" : "bodies", mod);
    const item = this.#ledger.add({ share, cadence: BODY, place });
    const spawn = { kind: "thing", eid, iid, cls, mod, epoch: 0, variant } as const;
    const tracked: Tracked = {
      item,
      place,
      spawn: {
        ...spawn,
        passable: [],
        loose: [],
        isAbsent: false,
        isTied: false,
        water: water && JSON.stringify(water),
      },
      bodies: [],
      dimness: 0,
      stirredAt: 0,
    };
    item.set(tracked.spawn, [0]);
    this.all.set(eid, tracked);
  }

  #isTied({ entity, parts }: Assembly): boolean {
    if (this.#state.instances.of(entity)?.parent) return true;
    return parts.some(isWelded);
  }

  #remove(id: number): void {
    const tracked = this.all.get(id);
    if (!tracked) return;
    this.all.delete(id);
    this.#restless.delete(tracked);
    this.#removedSinceLamps.push(id);
    this.#ledger.remove(tracked.item);
  }

  readonly #visit = (id: number, part: number, lanes: Float32Array): void => {
    if (this.#visited?.id !== id) this.#visited = { id, tracked: this.all.get(id) };
    const { tracked, first } = this.#visited;
    // Nothing guards debris against the engine's failures, and a guest refuses such a row.
    if (!tracked || (id < 0 && !lanes.every(Number.isFinite))) return;
    if (part === 0 || part === WHOLE_THING) {
      this.#visited.first = lanes;
      tracked.stirredAt = this.#captures;
      tracked.place.x = lanes[0];
      tracked.place.z = lanes[2];
      this.#restless.add(tracked);
      this.#see(tracked, 0, lanes);
    } else if (lanes !== first && !(first && isSamePose(lanes, first))) {
      this.#see(tracked, part, lanes);
    } else if (tracked.bodies[part]) {
      tracked.bodies[part] = undefined;
      tracked.item.dropRows();
      this.#makeRows(tracked, true);
    }
  };

  #see({ bodies }: Tracked, part: number, lanes: Float32Array): void {
    let body = bodies[part];
    if (!body) {
      body = {
        lanes: new Float32Array(BODY_LANES),
        hasMoved: true,
        isNew: true,
        isTeleport: false,
        isAtRest: false,
      };
      bodies[part] = body;
    } else if (isSamePose(body.lanes, lanes)) return;
    else {
      body.hasMoved = true;
      body.isTeleport =
        lengthOf(subtract(vectorAt(lanes, 0), vectorAt(body.lanes, 0))) > TELEPORT_M;
    }
    if (lanes.length < BODY_LANES) body.lanes.fill(0);
    body.lanes.set(lanes);
  }

  #followOwners(): void {
    const { ownership } = this.#state;
    for (const { entity, epoch } of ownership.titles) {
      const tracked = this.all.get(entity);
      if (!tracked || tracked.spawn.epoch === epoch) continue;
      tracked.spawn.epoch = epoch;
      tracked.spawn.owner = ownership.ownerOf(entity)?.slot;
      this.#respawn(tracked);
    }
  }

  #respawn(tracked: Tracked): void {
    tracked.item.set(tracked.spawn, [tracked.dimness]);
    this.#makeRows(tracked, true);
  }

  /**
   * A body that is awake but has not moved keeps a quantised row without velocities. Once the world
   * stops speaking of its thing, it gets an exact one.
   */
  #makeRows(tracked: Tracked, isAgain: boolean): void {
    const { item, bodies, spawn, stirredAt } = tracked;
    const isAsleep = stirredAt !== this.#captures;
    for (let part = 0; part < bodies.length; part++) {
      const body = bodies[part];
      if (!body || (body.isAtRest && !body.hasMoved && !isAgain)) continue;
      const { lanes, hasMoved, isTeleport } = body;
      const isMoving = hasMoved || (isAgain && !body.isAtRest);
      const velocity = isMoving ? rateAt(lanes, VELOCITY) : undefined;
      const angularVelocity = isMoving ? rateAt(lanes, ANGULAR_VELOCITY) : undefined;
      const isStill = body.isNew ? !velocity && !angularVelocity : body.isAtRest && !hasMoved;
      const isAtRest = isAsleep || isStill;
      const { position, rotation } = poseIn(lanes);
      const { eid, epoch } = spawn;
      const row = {
        eid,
        epoch,
        part,
        isAtRest,
        isTeleport,
        position,
        rotation,
        velocity,
        angularVelocity,
      };
      item.setRow(part, packRow(row));
      body.isAtRest = isAtRest;
      if (isAgain) continue;
      body.isNew = false;
      body.hasMoved = false;
      body.isTeleport = false;
    }
    if (isAsleep) this.#restless.delete(tracked);
  }
}
