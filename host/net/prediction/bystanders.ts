// Other players on foot, as capsules in a guest's own kernel.
import { CAPSULE, centreAbove } from "../../../kernel/players/sweep.ts";
import { compose, lengthOf, NO_ROTATION, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { MirroredPlayer } from "../mirror/players.ts";

const NEAR_M = 24;

/** `own` is the guest's player. Those aboard their vehicle move with it, so are never in its way. */
export function placeBystanders(
  { physics, predicted }: WorldState,
  players: readonly MirroredPlayer[],
  own: { entity: number; position: Vec3 },
): void {
  const kept = new Set([own.entity]);
  for (const { entity, seat, platform, position } of players) {
    if (entity === own.entity || seat || platform?.entity === predicted) continue;
    if (lengthOf(subtract(position, own.position)) > NEAR_M) continue;
    const floor = platform && physics.part(platform.entity);
    const aboard = floor && compose(floor.pose, { position: platform.feet, rotation: NO_ROTATION });
    const feet = aboard?.position ?? position;
    physics.characters.place(entity, CAPSULE, centreAbove(feet), floor?.velocityAt(feet));
    kept.add(entity);
  }
  for (const entity of physics.characters.byEntity.keys()) {
    if (!kept.has(entity)) physics.characters.remove(entity);
  }
}
