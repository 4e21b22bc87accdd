import { clamp } from "../../space/clamp.ts";
import { add, scale, type Vec3 } from "../../space/pose.ts";
import { type Mass, measure } from "../engine/measure.ts";
import { MAX_MASS_KG, MIN_MASS_KG, MIN_SIZE_M } from "../limits.ts";
import { boundsOf, type Shape } from "./shape.ts";

/** A needle spins about its length no more readily than this, against tumbling end over end. */
const LEAST_INERTIA_SHARE = 1e-3;

function measureBoxRound(shape: Shape): Mass {
  const { centre, halfDims } = boundsOf(shape);
  const dims = add(scale(halfDims, 2), [MIN_SIZE_M, MIN_SIZE_M, MIN_SIZE_M]);
  return { ...measure({ kind: "box", dims }), centre };
}

function isSound({ massKg, centre, inertia, inertiaFrame }: Mass): boolean {
  const areFinite = [massKg, ...centre, ...inertia, ...inertiaFrame].every(Number.isFinite);
  return areFinite && massKg > 0 && Math.max(...inertia) > 0;
}

/** A triangle mesh need not be closed, so it counts as the box round it. */
export function massOf(shape: Shape, densityKgM3: number, givenKg: number | undefined): Mass {
  const measured = shape.kind === "trimesh" ? undefined : measure(shape);
  const unit = measured && isSound(measured) ? measured : measureBoxRound(shape);
  const massKg = clamp(givenKg ?? unit.massKg * densityKgM3, MIN_MASS_KG, MAX_MASS_KG);
  const [x, y, z] = scale(unit.inertia, massKg / unit.massKg);
  const least = Math.max(x, y, z) * LEAST_INERTIA_SHARE;
  const inertia: Vec3 = [Math.max(x, least), Math.max(y, least), Math.max(z, least)];
  return { ...unit, massKg, inertia };
}
