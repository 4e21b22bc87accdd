// Things whose class has a `body` and no mesh, drawn as players are.
import { MathUtils, type Vector3 } from "three";
import type { ClassDocument } from "../../../../kernel/formats/documents.ts";
import type { Placed } from "../motion/things.ts";
import { Figure } from "./figure.ts";
import { STANDING } from "./stance.ts";
import { standInLook } from "./stand-in-look.ts";

const SIGHT_M = 90;
const MAX_DRAWN = 48;
/** Within this they turn their head to the camera, unless it is behind them. */
const GLANCE_M = 8;
const MAX_NECK_RAD = 1.2;

interface Bystander {
  /** Another object once its mod has been reloaded. */
  source: ClassDocument | undefined;
  figure: Figure;
  neckRad: number;
}

export function isBystander({ look }: Placed): boolean {
  return look?.source.components?.body !== undefined && look.source.lods === undefined;
}

export class Bystanders {
  readonly #known = new WeakMap<Placed, Bystander>();

  /** Gives the nearest, in an order that does not change as the eye moves. */
  pose(all: Placed[], tick: number, elapsedS: number, eye: Vector3): Figure[] {
    const distanceM = ({ root }: Placed): number => root.at(tick).position.distanceTo(eye);
    const near = all.filter((placed) => placed.root.hasPose && distanceM(placed) < SIGHT_M);
    const nearest = near.sort((a, b) => distanceM(a) - distanceM(b)).slice(0, MAX_DRAWN);
    return nearest
      .sort((a, b) => a.id - b.id)
      .map((placed) => {
        const bystander = this.#bystanderOf(placed);
        const { matrix } = placed.root.at(tick);
        const seen = eye.clone().applyMatrix4(matrix.clone().invert());
        const towardsRad = Math.atan2(-seen.x, -seen.z);
        const isWatching = seen.length() < GLANCE_M && Math.abs(towardsRad) < 1.5 * MAX_NECK_RAD;
        const wantedRad = isWatching ? MathUtils.clamp(towardsRad, -MAX_NECK_RAD, MAX_NECK_RAD) : 0;
        bystander.neckRad = MathUtils.damp(bystander.neckRad, wantedRad, 5, elapsedS);
        bystander.figure.pose(matrix, STANDING, bystander.neckRad, 0);
        return bystander.figure;
      });
  }

  /** With no `outfit`, each of a class dresses in their own way. */
  #bystanderOf(placed: Placed): Bystander {
    const source = placed.look?.source;
    const known = this.#known.get(placed);
    if (known && known.source === source) return known;
    const own = standInLook(placed.id, source?.components?.body?.morphs.masc);
    const { body = own.body, outfit = own.outfit } = source?.components ?? {};
    const bystander = { source, figure: new Figure({ body, outfit }), neckRad: 0 };
    this.#known.set(placed, bystander);
    return bystander;
  }
}
