import { motionOf } from "../../../kernel/ownership/motion.ts";
import type { EntityRef } from "../../../kernel/ownership/ownership.ts";
import { workingsOf } from "../../../kernel/ownership/workings.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { MAX_WORKINGS, type Report } from "./exchange.ts";

/** They are four times the size of the rest, and seldom wanted. */
const WORKINGS_EVERY_STEPS = 8;

/** From the owner's own kernel, for the message that covers these steps. */
export function reportOf(
  state: WorldState,
  { entity, epoch }: EntityRef,
  { first, count }: { first: number; count: number },
): Report {
  const motion = motionOf(state, entity);
  const isDue = (first % WORKINGS_EVERY_STEPS) + count >= WORKINGS_EVERY_STEPS;
  if (motion.kind === "walking" || !isDue) return { entity, epoch, motion };
  const workings = workingsOf(state, entity);
  return {
    entity,
    epoch,
    motion,
    workings: workings.length <= MAX_WORKINGS ? workings : undefined,
  };
}
