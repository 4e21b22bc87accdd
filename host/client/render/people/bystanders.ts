// Things whose class has a `body` and no mesh, drawn as the figure that players are.
import { MathUtils, Matrix4, type Vector3 } from "three";
import type { Batches } from "../batches.ts";
import type { Placed } from "../motion/things.ts";
import { type Body, type Colouring, colouringOf } from "./body.ts";
import { onFoot } from "./stance.ts";

const FIGURE_HEIGHT_M = 1.8;
const SIGHT_M = 90;
const MAX_DRAWN = 48;
/** Within this they turn their head to the camera, unless it is behind them. */
const GLANCE_M = 8;
const MAX_NECK_RAD = 1.2;
const STANDING = onFoot({ phaseRad: 0, speedMs: 0, crouch: 0, airborne: 0 });

interface Figure {
  colouring: Colouring;
  neckRad: number;
}

export function isBystander({ look }: Placed): boolean {
  return look?.source.components?.body !== undefined && look.source.lods === undefined;
}

export class Bystanders {
  readonly #figures = new WeakMap<Placed, Figure>();

  draw(
    all: Placed[],
    body: Body,
    batches: Batches,
    tick: number,
    elapsedS: number,
    eye: Vector3,
  ): void {
    const distanceM = ({ root }: Placed): number => root.at(tick).position.distanceTo(eye);
    const near = all.filter((placed) => placed.root.hasPose && distanceM(placed) < SIGHT_M);
    for (const placed of near.sort((a, b) => distanceM(a) - distanceM(b)).slice(0, MAX_DRAWN)) {
      const figure = this.#figureOf(placed);
      const { matrix } = placed.root.at(tick);
      const seen = eye.clone().applyMatrix4(matrix.clone().invert());
      const towardsRad = Math.atan2(-seen.x, -seen.z);
      const isWatching = seen.length() < GLANCE_M && Math.abs(towardsRad) < 1.5 * MAX_NECK_RAD;
      const wantedRad = isWatching ? MathUtils.clamp(towardsRad, -MAX_NECK_RAD, MAX_NECK_RAD) : 0;
      figure.neckRad = MathUtils.damp(figure.neckRad, wantedRad, 5, elapsedS);

      const scale = (placed.look?.source.components?.body?.heightM ?? 0) / FIGURE_HEIGHT_M;
      const scaled = new Matrix4().makeScale(scale, scale, scale).premultiply(matrix);
      body.pose(scaled, STANDING, figure.neckRad, 0);
      body.draw(batches, figure.colouring, false);
    }
  }

  #figureOf(placed: Placed): Figure {
    const figure = this.#figures.get(placed) ?? {
      colouring: colouringOf(`${placed.id}`),
      neckRad: 0,
    };
    this.#figures.set(placed, figure);
    return figure;
  }
}
