// One body's recent rows, and its pose between and beyond them.
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import {
  add,
  lengthOf,
  multiply,
  NO_ROTATION,
  type Pose,
  type Quat,
  scale,
  subtract,
  type Vec3,
} from "../../../kernel/space/pose.ts";
import type { NetRow } from "../wire/rows.ts";
import { blendRotations } from "../wire/state/lane-codecs.ts";
import { SEND_TICKS } from "../wire/state/packet.ts";

interface Sample {
  tick: number;
  row: NetRow;
}

const MAX_SAMPLES = 32;
/** A body coasts this far past its last row, which covers the gap between a far one's. */
const MAX_COAST_TICKS = 16;
/** 300 m/s. The row that said it was a teleport may have been skipped. */
const TELEPORT_M_PER_TICK = 5;
/** Of a wrong guess, this much is left after each tick. A larger one than this is not eased. */
const ERROR_KEPT = 0.8;
const MAX_EASED_M = 5;
const SETTLE_TICKS = 40;
const NO_ERROR: Pose = { position: [0, 0, 0], rotation: NO_ROTATION };

function spun(rotation: Quat, angularVelocity: Vec3 | undefined, seconds: number): Quat {
  const rads = angularVelocity ? lengthOf(angularVelocity) : 0;
  if (!angularVelocity || rads === 0) return rotation;
  const halfRad = (rads * seconds) / 2;
  const axis = scale(angularVelocity, Math.sin(halfRad) / rads);
  return multiply([...axis, Math.cos(halfRad)], rotation);
}

function coasted({ row, tick: from }: Sample, tick: number, maxTicks = MAX_COAST_TICKS): Pose {
  const seconds = clamp(tick - from, 0, maxTicks) / TICKS_PER_SECOND;
  return {
    position: row.velocity ? add(row.position, scale(row.velocity, seconds)) : row.position,
    rotation: spun(row.rotation, row.angularVelocity, seconds),
  };
}

/** Along the cubic that has both velocities, if there are two. */
function between(from: Sample, to: Sample, tick: number): Pose {
  const ticks = to.tick - from.tick;
  const way = subtract(to.row.position, from.row.position);
  if (to.row.isTeleport || lengthOf(way) > TELEPORT_M_PER_TICK * ticks) return coasted(from, tick);
  const by = (tick - from.tick) / ticks;
  let position = add(from.row.position, scale(way, by));
  if (from.row.velocity && to.row.velocity) {
    const seconds = ticks / TICKS_PER_SECOND;
    const leaving = scale(subtract(scale(from.row.velocity, seconds), way), 1 - by);
    const arriving = scale(subtract(scale(to.row.velocity, seconds), way), by);
    position = add(position, scale(subtract(leaving, arriving), by * (1 - by)));
  }
  return { position, rotation: blendRotations(from.row.rotation, to.row.rotation, by) };
}

export class Motion {
  readonly #samples: Sample[] = [];
  /** What `draw` last gave, and for when. */
  #drawn: { pose: Pose; tick: number } | undefined;
  /** How far that was from the rows' path, as of a tick. */
  #error = NO_ERROR;
  #errorTick = Number.NEGATIVE_INFINITY;
  /** A row has come for a moment that may have been drawn by guesswork. */
  #isRevised = false;

  get firstTick(): number {
    return this.#samples[0].tick;
  }

  get drawn(): Pose | undefined {
    return this.#drawn?.pose;
  }

  /** `shownTick` is the earliest moment that will be asked for again. */
  add(row: NetRow, tick: number, shownTick: number): void {
    const samples = this.#samples;
    while (samples.length > 0 && samples[samples.length - 1].tick >= tick) samples.pop();
    const last = samples.at(-1);
    if (last && (this.#drawn?.tick ?? 0) > last.tick) this.#isRevised = true;
    const stillUntil = tick - SEND_TICKS;
    const wasStill = last && (last.row.isAtRest || tick - last.tick > 2 * MAX_COAST_TICKS);
    if (wasStill && last.tick < stillUntil) {
      const held = {
        ...coasted(last, stillUntil),
        velocity: undefined,
        angularVelocity: undefined,
      };
      samples.push({ tick: stillUntil, row: { ...last.row, ...held, isTeleport: false } });
    }
    samples.push({ tick, row });
    const keptFrom = shownTick - SEND_TICKS;
    while (samples.length > MAX_SAMPLES || samples[1]?.tick < keptFrom) samples.shift();
  }

  at(tick: number, maxCoastTicks = MAX_COAST_TICKS): Pose {
    const samples = this.#samples;
    const next = samples.findIndex((sample) => sample.tick > tick);
    if (next <= 0)
      return coasted(samples[next === 0 ? 0 : samples.length - 1], tick, maxCoastTicks);
    return between(samples[next - 1], samples[next], tick);
  }

  /** As `at`, but it eases from where a guess had put it. Ticks must not run back. */
  draw(tick: number): Pose {
    if (this.#isRevised && this.#drawn) this.#noteError(this.#drawn.pose, this.#drawn.tick);
    this.#isRevised = false;
    let pose = this.at(tick);
    const age = tick - this.#errorTick;
    if (age < SETTLE_TICKS) {
      const kept = ERROR_KEPT ** age;
      pose = {
        position: add(pose.position, scale(this.#error.position, kept)),
        rotation: multiply(blendRotations(NO_ROTATION, this.#error.rotation, kept), pose.rotation),
      };
    }
    this.#drawn = { pose, tick };
    return pose;
  }

  /** It was drawn somewhere else, and eases from there if it is drawn by its rows again. */
  drawAt(pose: Pose, tick: number): Pose {
    this.#drawn = { pose, tick };
    this.#isRevised = true;
    return pose;
  }

  /** Whether it will be drawn as it was at that tick, until another row comes. */
  isSettledBy(tick: number): boolean {
    const last = this.#samples[this.#samples.length - 1];
    const coastTicks = last.row.velocity || last.row.angularVelocity ? MAX_COAST_TICKS : 0;
    return tick >= last.tick + coastTicks && tick - this.#errorTick >= SETTLE_TICKS;
  }

  #noteError(drawn: Pose, tick: number): void {
    const { position, rotation } = this.at(tick);
    const offset = subtract(drawn.position, position);
    const turn = multiply(drawn.rotation, [-rotation[0], -rotation[1], -rotation[2], rotation[3]]);
    this.#error = lengthOf(offset) > MAX_EASED_M ? NO_ERROR : { position: offset, rotation: turn };
    this.#errorTick = tick;
  }
}
