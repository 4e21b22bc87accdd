import { Matrix4, type Object3D, Vector3 } from "three";
import type { OverlayEntry } from "../../../../kernel/formats/documents.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { Editor, Ghost } from "../editor.ts";
import { poseIn, type Standing } from "../view/figures.ts";
import { TINTS } from "../view/tints.ts";
import { GRID_M, locationOf, onGrid, rounded } from "./grid.ts";

const LEAST_SIZE_M = 0.05;
/** Less than this along an axis is rounding, and no move. */
const STILL_M = 1e-4;
const FULL_SIZE = new Vector3(1, 1, 1);

interface Carried {
  standing: Standing;
  /** In the pivot's frame. */
  local: Matrix4;
}

/** One move, turn or resize of the selection, from where it began. It changes nothing itself. */
export class Shift {
  readonly #editor: Editor;
  readonly #carried: Carried[];
  readonly #from: Vector3;
  readonly #first: string;
  ghosts: Ghost[] = [];

  constructor(editor: Editor, things: Standing[], pivot: Object3D) {
    this.#editor = editor;
    this.#from = pivot.position.clone();
    const inverse = new Matrix4().compose(pivot.position, pivot.quaternion, FULL_SIZE).invert();
    this.#carried = things.map((standing) => ({
      standing,
      local: inverse.clone().multiply(editor.figures.matrixOf(standing)),
    }));
    this.follow(pivot, false);
    this.#first = JSON.stringify(this.entries);
  }

  get hasMoved(): boolean {
    return JSON.stringify(this.entries) !== this.#first;
  }

  /** A child goes with its parent, so it has no entry if that is moved too. */
  get entries(): OverlayEntry[] {
    const moved = new Set(this.#carried.map(({ standing }) => standing.thing.iid));
    return this.#carried.flatMap(({ standing: { thing, size } }, index) => {
      const { pose, kv } = this.ghosts[index];
      let above = thing.parent;
      while (above && !moved.has(above)) above = this.#editor.things.get(above)?.parent;
      if (above) return [];
      const resized = size && String(kv?.size) !== String(size) && { kv: { size: kv?.size } };
      return { op: "modify", target: thing.iid, set: { at: locationOf(pose), ...resized } };
    });
  }

  /** With snapping, it also pulls the pivot to the grid along each axis that it has moved on. */
  follow({ position, quaternion, scale }: Object3D, isSnapping = this.#editor.isSnapping): void {
    if (isSnapping) {
      for (const axis of ["x", "z"] as const) {
        const hasMoved = Math.abs(position[axis] - this.#from[axis]) > STILL_M;
        if (hasMoved) position[axis] = onGrid(position[axis]);
      }
      // The ground is at any height, so heights go in steps from where they were.
      position.y = this.#from.y + onGrid(position.y - this.#from.y);
    }
    const place = new Matrix4().compose(position, quaternion, FULL_SIZE);
    this.ghosts = this.#carried.map(({ standing, local }) => {
      const { class: classId, variant, kv } = standing.thing;
      const size = standing.size && this.#resized(standing.size, scale);
      const ghost = { classId, variant, kv: size ? { ...kv, size } : kv, tint: TINTS.changed };
      // A box that grows about its middle would sink, so its floor stays where it is.
      const { bounds } = this.#editor.figures.figureOf(ghost);
      const lift = new Matrix4().makeTranslation(0, standing.bounds.min.y - bounds.min.y, 0);
      return { ...ghost, pose: poseIn(place.clone().multiply(local).multiply(lift)) };
    });
  }

  #resized(size: Vec3, scale: Vector3): number[] {
    return size.map((lengthM, axis) => {
      const factor = Math.abs(scale.getComponent(axis));
      if (Math.abs(factor - 1) < STILL_M) return lengthM;
      if (this.#editor.isSnapping) return Math.max(GRID_M, onGrid(lengthM * factor));
      return Math.max(LEAST_SIZE_M, rounded(lengthM * factor, 2));
    });
  }
}
