import { Matrix4, Quaternion, Vector3 } from "three";

interface Sample {
  tick: number;
  position: Vector3;
  rotation: Quaternion;
}

const MAX_SAMPLES = 8;
/** 300 m/s. Anything faster was put there, and is not shown on the way. */
const TELEPORT_M_PER_TICK = 5;
const FULL_SIZE = new Vector3(1, 1, 1);

/** The recent poses of one rigid thing, and its pose between them. */
export class Track {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly matrix = new Matrix4();
  readonly #samples: Sample[] = [];
  /** The moment that the pose is for, or infinity once it has come to the last sample. */
  #shownTick = Number.NaN;

  /** What was not in the frame at `previousTick` had not moved by then. */
  add(tick: number, previousTick: number, position: Vector3, rotation: Quaternion): void {
    if (!Number.isFinite(position.lengthSq() + rotation.lengthSq())) return;
    const samples = this.#samples;
    const last = samples.at(-1);
    if (last) {
      const since = Math.max(last.tick, previousTick);
      const jumped = last.position.distanceTo(position) > TELEPORT_M_PER_TICK * (tick - since);
      if (jumped || tick <= last.tick) samples.length = 0;
      else if (last.tick < since) samples.push({ ...last, tick: since });
    }
    samples.push({ tick, position, rotation: rotation.normalize() });
    while (samples.length > MAX_SAMPLES) samples.shift();
    this.#shownTick = Number.NaN;
  }

  get hasPose(): boolean {
    return this.#samples.length > 0;
  }

  /** Moves the pose on to a moment no earlier than the last. It costs nothing at rest. */
  at(tick: number): this {
    const samples = this.#samples;
    if (tick <= this.#shownTick || samples.length === 0) return this;
    while (samples.length > 1 && samples[1].tick <= tick) samples.shift();
    const [from, to = from] = samples;
    const fraction = from === to ? 0 : Math.max(0, (tick - from.tick) / (to.tick - from.tick));
    this.position.lerpVectors(from.position, to.position, fraction);
    this.rotation.slerpQuaternions(from.rotation, to.rotation, fraction);
    this.matrix.compose(this.position, this.rotation, FULL_SIZE);
    this.#shownTick = from === to ? Number.POSITIVE_INFINITY : tick;
    return this;
  }
}
