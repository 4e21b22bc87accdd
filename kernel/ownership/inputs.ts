// What the host has decided of ownership. It has made its checks, so a replay makes none again.
import type { Player } from "../players/player.ts";
import type { WorldState } from "../state/world-state.ts";
import { bodyOf } from "./eligibility.ts";
import { type Motion, setMotion } from "./motion.ts";
import type { EntityRef } from "./ownership.ts";
import { setWorkings } from "./workings.ts";

export type OwnershipInput =
  /** A correction is a grant of the same body, under a later epoch. */
  | ({ kind: "grant-body"; slot: number } & EntityRef)
  | { kind: "release-body"; slot: number }
  /** It is dropped unless they own that body under that epoch. */
  | ({ kind: "move-body"; slot: number; motion: Motion; workings?: Float32Array } & EntityRef);

export function applyOwnershipInput(
  state: WorldState,
  player: Player,
  input: OwnershipInput,
): void {
  const { ownership } = state;
  if (input.kind === "grant-body") ownership.grant(player, input);
  else if (input.kind === "release-body") ownership.takeFrom(player.entity);
  else if (ownership.holds(player, input) && bodyOf(state, player) === input.entity) {
    const { entity, motion, workings } = input;
    if (setMotion(state, entity, motion) && workings) setWorkings(state, entity, workings);
  }
}
