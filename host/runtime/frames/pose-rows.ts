import { POSE_STRIDE } from "./frame.ts";

/** A position and a rotation. */
export const POSE_LANES = 7;

/** Gathers `Frame.poses`. */
export class PoseRows {
  #rows = new Float64Array(64 * POSE_STRIDE);
  #length = 0;

  /** `lanes` may go on past the pose. */
  add(id: number, part: number, lanes: ArrayLike<number>): void {
    if (this.#length === this.#rows.length) {
      const grown = new Float64Array(2 * this.#length);
      grown.set(this.#rows);
      this.#rows = grown;
    }
    this.#rows[this.#length++] = id;
    this.#rows[this.#length++] = part;
    for (let lane = 0; lane < POSE_LANES; lane++) this.#rows[this.#length++] = lanes[lane];
  }

  take(): Float64Array {
    const rows = this.#rows.slice(0, this.#length);
    this.#length = 0;
    return rows;
  }
}
