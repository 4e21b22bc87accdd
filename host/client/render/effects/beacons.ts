// Beacons: a glowing ring on the ground, under a column of light that shows over the roofs.
import {
  Color,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Matrix4,
  MeshBasicMaterial,
  Vector3,
} from "three";
import type { Held } from "../../../../kernel/present/effects.ts";
import type { Batches } from "../batches.ts";

const GLOW = 1.6;
const WALL_HEIGHT_M = 1.3;
const COLUMN_HEIGHT_M = 70;
/** The column's radius as a share of its distance, so that it looks as wide from anywhere. */
const COLUMN_SPAN = 0.007;
/** Nearer than this the ring is plain to see, and the column would be in the way. */
const COLUMN_FROM_M = 25;
/** Each can cover the view, so only the nearest are drawn. */
const MAX_DRAWN = 12;

/** An open tube of unit size that stands on the origin, and fades towards its top. */
function fadingTube(): CylinderGeometry {
  const tube = new CylinderGeometry(1, 1, 1, 40, 6, true).translate(0, 0.5, 0);
  const { position } = tube.attributes;
  const colours = Array.from({ length: position.count }, (_, vertex) => {
    const height = position.getY(vertex);
    return [1, 1, 1, 0.8 * (1 - height) ** 2];
  });
  return tube.setAttribute("color", new Float32BufferAttribute(colours.flat(), 4));
}

export class Beacons {
  readonly #tube = {
    geometry: fadingTube(),
    material: new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      fog: false,
    }),
  };

  draw(batches: Batches, held: readonly Held[], viewpoint: Vector3): void {
    const nearest = held
      .filter((effect) => effect.kind === "beacon")
      .map((beacon) => ({ beacon, awayM: viewpoint.distanceTo(new Vector3(...beacon.position)) }))
      .sort((a, b) => a.awayM - b.awayM)
      .slice(0, MAX_DRAWN);
    for (const { beacon, awayM } of nearest) {
      const tint = new Color(...beacon.colour).multiplyScalar(GLOW);
      const stand = (radiusM: number, heightM: number): void => {
        const size = new Matrix4().makeScale(radiusM, heightM, radiusM);
        batches.add(this.#tube, size.setPosition(...beacon.position), { tint });
      };
      stand(beacon.radiusM, WALL_HEIGHT_M);
      if (awayM > COLUMN_FROM_M) stand(awayM * COLUMN_SPAN, COLUMN_HEIGHT_M);
    }
  }
}
