// The surfaces of placed bodies of water, which scenery does not show.
import {
  Euler,
  MathUtils,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { Frame, WorldContent } from "../../../runtime/frames/frame.ts";
import { nameMaterial } from "../assets/tame-material.ts";
import type { Batches } from "../batches.ts";
import type { Things } from "../motion/things.ts";

const MAX_PONDS = 256;

/** The keyvalues of `core:zone/water`. */
interface Pond {
  size?: Vec3;
  tideM?: number;
  drawn?: boolean;
}

export class Ponds {
  /** A square metre of one. */
  readonly sample = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new MeshStandardMaterial({ color: 0x46595d }),
  );
  readonly #content: WorldContent;
  readonly #things: Things;
  readonly #ponds = new Map<number, Pond>();

  constructor(content: WorldContent, things: Things) {
    this.#content = content;
    this.#things = things;
    nameMaterial(this.sample.material, "water");
  }

  apply({ added, removed }: Frame): void {
    for (const id of removed) this.#ponds.delete(id);
    for (const { id, classId, water } of added) {
      if (!water || this.#ponds.size >= MAX_PONDS) continue;
      const specs = Object.entries(this.#content.classes.get(classId)?.keyvalues ?? {});
      const pond: Pond = {
        ...Object.fromEntries(specs.map(([key, spec]) => [key, spec.default])),
        ...water,
      };
      if (pond.drawn && Array.isArray(pond.size)) this.#ponds.set(id, pond);
    }
  }

  draw(batches: Batches, tick: number, riseM: number): void {
    for (const [id, { size: [widthM, , lengthM] = [0, 0, 0], tideM = 0 }] of this.#ponds) {
      const root = this.#things.get(id)?.root;
      if (!root?.hasPose) continue;
      const { position, matrix } = root.at(tick);
      const level = new Matrix4().makeRotationY(new Euler().setFromRotationMatrix(matrix, "YXZ").y);
      level.scale(new Vector3(Math.abs(widthM), 1, Math.abs(lengthM)));
      level.setPosition(position.x, position.y + MathUtils.clamp(riseM, -tideM, tideM), position.z);
      batches.add(this.sample, level);
    }
  }
}
