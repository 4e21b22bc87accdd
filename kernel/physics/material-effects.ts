// What materials sound and look like when they are hit. All of it is cosmetic.
import type { Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Material } from "./plans/materials.ts";

const FULL_GAIN_MS = 8;
/** Slower impacts throw off no particles and leave no mark. */
const MARKING_MS = 6;
const PITCH_SPREAD = 0.2;

function playOneOf(state: WorldState, ids: readonly string[], position: Vec3, gain: number): void {
  if (ids.length === 0) return;
  const random = state.core.cosmeticRandom;
  const id = ids[random.nextWord() % ids.length];
  const pitch = 1 + PITCH_SPREAD * (random.nextFraction() - 0.5);
  state.stage.play({ kind: "sound", id, position, gain, pitch });
}

/** `normal` points out of the material. A decal would not follow a thing that moves. */
export function playImpact(
  state: WorldState,
  { sounds, particle, decal }: Material,
  impact: { position: Vec3; normal: Vec3; speedMs: number; isFixed: boolean },
): void {
  const { position, normal, speedMs, isFixed } = impact;
  playOneOf(state, sounds?.impact ?? [], position, Math.min(1, speedMs / FULL_GAIN_MS));
  if (speedMs < MARKING_MS) return;
  if (particle) state.stage.play({ kind: "particles", id: particle, position, direction: normal });
  if (decal && isFixed) state.stage.play({ kind: "decal", id: decal, position, normal });
}

export function playBreak(state: WorldState, { sounds, particle }: Material, position: Vec3): void {
  playOneOf(state, sounds?.break ?? [], position, 1);
  if (particle)
    state.stage.play({ kind: "particles", id: particle, position, direction: [0, 1, 0] });
}
