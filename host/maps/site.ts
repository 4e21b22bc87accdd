import type { Vec3 } from "../../kernel/space/pose.ts";
import { type Frame, type Point, toWorld, WORLD, within } from "./mesh/frame.ts";
import { Mesh } from "./mesh/mesh.ts";
import { Pen, type Span } from "./mesh/pen.ts";
import { atHeight } from "./mesh/shapes.ts";

/** A collider, in a frame of its own. */
export type Solid = { frame: Frame; physmat: string } & ({ dims: Vec3 } | { points: Vec3[] });

export const MADE_OF = {
  brick: "core:phys/brick",
  stone: "core:phys/concrete",
  steel: "core:phys/steel",
  wood: "core:phys/wood",
  asphalt: "ncl:phys/asphalt",
  turf: "ncl:phys/turf",
};

/** Something being built: what shows from afar, what shows close up, and what is solid. */
export class Site {
  readonly shell: Pen;
  readonly trim: Pen;
  readonly solids: Solid[];
  readonly frame: Frame;

  constructor(shell = new Mesh(), trim = new Mesh(), solids: Solid[] = [], frame = WORLD) {
    this.shell = new Pen(shell, frame);
    this.trim = new Pen(trim, frame);
    this.solids = solids;
    this.frame = frame;
  }

  at(offset: Vec3, yawRad = 0): Site {
    return this.in(within(this.frame, offset, yawRad));
  }

  in(frame: Frame): Site {
    return new Site(this.shell.mesh, this.trim.mesh, this.solids, frame);
  }

  solidBox(physmat: string, x: Span, y: Span, z: Span): void {
    const centre: Vec3 = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, (z[0] + z[1]) / 2];
    const frame = { origin: toWorld(this.frame, centre), yawRad: this.frame.yawRad };
    this.solids.push({ frame, physmat, dims: [x[1] - x[0], y[1] - y[0], z[1] - z[0]] });
  }

  /**
   * A convex floor, in pieces of four corners at most. Rapier takes only four corners of a face, so
   * what stands on a larger one touches it at a single point, and rocks for ever.
   */
  solidFloor(physmat: string, outline: readonly Point[], y: Span): void {
    for (let next = 1; next < outline.length - 1; next += 2) {
      const piece = [outline[0], ...outline.slice(next, next + 3)];
      this.solidHull(physmat, [...atHeight(piece, y[0]), ...atHeight(piece, y[1])]);
    }
  }

  solidHull(physmat: string, points: Vec3[]): void {
    this.solids.push({ frame: this.frame, physmat, points });
  }
}
