import { MathUtils } from "three";
import type { Look } from "../../../looks/look.ts";
import { randomLook } from "../../../looks/random-look.ts";

/** For someone who has not chosen. It is the same in every browser. */
export function standInLook(entity: number, masc?: number): Look {
  MathUtils.seededRandom(entity);
  return randomLook(() => MathUtils.seededRandom(), masc);
}
