import { type Matrix4, Quaternion, Vector3 } from "three";
import { type Frame, POSE_STRIDE, type Thing, WHOLE_THING } from "../../../runtime/frames/frame.ts";
import { Finish } from "../looks/finish.ts";
import type { Look } from "../looks/look.ts";
import { poseMatrix } from "../looks/primitives.ts";
import { Track } from "./track.ts";

/** A thing, and where its parts are. */
export class Placed {
  readonly id: number;
  readonly thing: Thing;
  look: Look | undefined;
  readonly #whole = new Track();
  readonly #parts: (Track | undefined)[] = [];
  /** Where a mod has asked for parts to be drawn, in the class's frame. */
  readonly posed = new Map<number, Matrix4>();
  finish: Finish | undefined;
  /** How brightly its class's `light` burns, from 0 to 1. */
  lampLevel = 1;

  constructor(thing: Thing, look: Look | undefined) {
    this.id = thing.id;
    this.thing = thing;
    this.look = look;
  }

  /** An entity's pose is its first part's. */
  get root(): Track {
    return this.#parts[0] ?? this.#whole;
  }

  trackFor(part: number): Track {
    if (part === WHOLE_THING) return this.#whole;
    const track = this.#parts[part] ?? new Track();
    this.#parts[part] = track;
    return track;
  }

  /** From the class's frame to the world's, for what moves with a part. May return `scratch`. */
  matrixOf(part: number, tick: number, scratch: Matrix4): Matrix4 {
    const posed = this.posed.get(part);
    if (posed) return scratch.multiplyMatrices(this.root.at(tick).matrix, posed);
    return (this.#parts[part] ?? this.root).at(tick).matrix;
  }

  /** How far its parts have strayed from its first. */
  spreadM(tick: number): number {
    const { position } = this.root.at(tick);
    let spreadM = 0;
    for (const track of this.#parts) {
      if (track) spreadM = Math.max(spreadM, track.at(tick).position.distanceTo(position));
    }
    return spreadM;
  }
}

/** Everything that frames have told of. */
export class Things {
  /** Those that show or shine. */
  readonly visible = new Set<Placed>();
  readonly #all = new Map<number, Placed>();
  readonly #lookOf: (thing: Thing) => Look | undefined;
  #posed: Placed[] = [];
  #finished: Placed[] = [];

  constructor(lookOf: (thing: Thing) => Look | undefined) {
    this.#lookOf = lookOf;
  }

  get(id: number | undefined): Placed | undefined {
    return id === undefined ? undefined : this.#all.get(id);
  }

  apply(frame: Frame, previousTick: number): void {
    for (const id of frame.removed) this.#remove(id);
    for (const thing of frame.added) {
      this.#remove(thing.id);
      const placed = new Placed(thing, this.#lookOf(thing));
      this.#all.set(thing.id, placed);
      if (placed.look) this.visible.add(placed);
    }
    const { poses } = frame;
    for (let row = 0; row < poses.length; row += POSE_STRIDE) {
      const position = new Vector3().fromArray(poses, row + 2);
      const rotation = new Quaternion().fromArray(poses, row + 5);
      const track = this.#all.get(poses[row])?.trackFor(poses[row + 1]);
      track?.add(frame.tick, previousTick, position, rotation);
    }
    for (const [id, level] of frame.lamps) {
      const placed = this.#all.get(id);
      if (placed) placed.lampLevel = level;
    }
    this.#poseParts(frame);
    this.#finish(frame);
  }

  /** After looks have been made again. */
  lookAgain(): void {
    for (const placed of this.#all.values()) {
      placed.look = this.#lookOf(placed.thing);
      if (placed.look) this.visible.add(placed);
      else this.visible.delete(placed);
    }
  }

  #remove(id: number): void {
    const placed = this.#all.get(id);
    if (placed) this.visible.delete(placed);
    this.#all.delete(id);
  }

  #finish({ held }: Frame): void {
    for (const placed of this.#finished) placed.finish = undefined;
    this.#finished = [];
    for (const effect of held) {
      if (effect.kind !== "paint" && effect.kind !== "dent" && effect.kind !== "glow") continue;
      const placed = this.#all.get(effect.entity);
      if (!placed) continue;
      placed.finish ??= new Finish();
      placed.finish.hold(effect);
      this.#finished.push(placed);
    }
  }

  #poseParts({ held }: Frame): void {
    for (const placed of this.#posed) placed.posed.clear();
    this.#posed = [];
    for (const effect of held) {
      if (effect.kind !== "part-pose") continue;
      const placed = this.#all.get(effect.entity);
      const part = placed?.look?.source.parts?.findIndex(({ name }) => name === effect.part) ?? -1;
      const rest = placed?.look?.partFrames[part];
      if (!placed || !rest) continue;
      const pose = poseMatrix(effect.pose.position, effect.pose.rotation);
      placed.posed.set(part, pose.multiply(rest.clone().invert()));
      this.#posed.push(placed);
    }
  }
}
