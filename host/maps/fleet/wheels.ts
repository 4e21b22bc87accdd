import { add, type Vec3 } from "../../../kernel/space/pose.ts";
import type { Paint } from "../mesh/materials.ts";
import { Mesh } from "../mesh/mesh.ts";
import { Pen, type Span } from "../mesh/pen.ts";
import { circle, closed } from "../mesh/shapes.ts";
import { drawFacet, type Model } from "./model.ts";
import { ALLOY, BLACK, PLASTIC, RUBBER } from "./paints.ts";
import { fromSide, grown } from "./regions.ts";
import { loft, type Skin } from "./skin.ts";

export interface Axles {
  radiusM: number;
  widthM: number;
  halfTrackM: number;
  z: Span;
  /** The rim's radius, as a share of the tyre's. */
  rim: number;
  spokes: number;
  /** The share of the rim's face that its spokes cover. */
  cover: number;
}

const SIDES = 18;
const ARCH_GAP_M = 0.06;

export function onWheel(x: number, radiusM: number, turns: number): Vec3 {
  return [x, radiusM * Math.cos(2 * Math.PI * turns), radiusM * Math.sin(2 * Math.PI * turns)];
}

/** A solid of revolution about the x axis. The profile is [x, radius] pairs, from -x round to +x. */
export function revolve(
  mesh: Mesh,
  paint: Paint,
  profile: readonly Span[],
  sides = SIDES,
  hub: Vec3 = [0, 0, 0],
): void {
  const rings = profile.map(([x, radiusM]) =>
    Array.from({ length: sides + 1 }, (_, n) => add(hub, onWheel(x, radiusM, n / sides))),
  );
  for (const facet of loft(rings, { part: "", paint })) drawFacet(mesh, facet);
}

/** Its outer face is towards +x. */
function roadWheel({ radiusM, widthM, rim, spokes, cover }: Axles): Mesh {
  const mesh = new Mesh();
  const [face, rimM] = [widthM / 2, rim * radiusM];
  revolve(mesh, RUBBER, [
    [-face, 0],
    [-face, 0.94 * radiusM],
    [-0.7 * face, radiusM],
    [0.7 * face, radiusM],
    [face, 0.92 * radiusM],
    [face, rimM],
  ]);
  revolve(mesh, ALLOY, [
    [face, rimM],
    [face - 0.01, 0.88 * rimM],
  ]);
  revolve(mesh, BLACK, [
    [face - 0.01, 0.88 * rimM],
    [face - 0.07, 0],
  ]);
  const half = cover / (2 * spokes);
  for (let spoke = 0; spoke < spokes; spoke++) {
    const middle = spoke / spokes;
    new Pen(mesh).face(ALLOY, [
      [face + 0.012, 0, 0],
      onWheel(face, (0.25 + cover / 2) * rimM, middle - 0.5 / spokes),
      onWheel(face - 0.008, 0.92 * rimM, middle - half),
      onWheel(face - 0.008, 0.92 * rimM, middle + half),
      onWheel(face, (0.25 + cover / 2) * rimM, middle + 0.5 / spokes),
    ]);
  }
  return mesh;
}

/** Four wheels, each under a dark arch that is cut from the right half of a skin. */
export function fitWheels(model: Model, skin: Skin, axles: Axles, bodyHalfM: number): void {
  const { radiusM, widthM, halfTrackM } = axles;
  const wheel = roadWheel(axles);
  const innerM = halfTrackM - widthM / 2 - 0.08;
  for (const [n, z] of axles.z.entries()) {
    const node = n === 0 ? "WheelF" : "WheelR";
    model.copy(`${node}r`, wheel, { origin: [halfTrackM, radiusM, z], yawRad: 0 });
    model.copy(`${node}l`, wheel, { origin: [-halfTrackM, radiusM, z], yawRad: Math.PI });
    const arch = circle([z, radiusM], radiusM + ARCH_GAP_M, 14);
    skin.cut(grown(fromSide(arch), 0.03), { paint: PLASTIC });
    skin.open(fromSide(arch));
    const well = closed(arch).filter(([, y]) => y > 0.65 * radiusM);
    const rows = [
      well.map((): Vec3 => [innerM, 0.7 * radiusM, z]),
      ...[innerM, bodyHalfM - 0.02].map((x) => well.map(([along, y]): Vec3 => [x, y, along])),
    ];
    skin.facets.push(...loft(rows, { part: "Chassis", paint: BLACK }));
  }
}
