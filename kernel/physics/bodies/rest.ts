import { lengthOf } from "../../space/pose.ts";
import type { Physics } from "../physics.ts";

/** In m/s and rad/s. It is for what has all but stopped, and is no way round the cap on pushes. */
const MAX_RESTING_SPEED = 1;

/** Stops an entity's attached parts, and has the engine leave them be until something wakes them. */
export function putToRest(physics: Physics, entity: number): void {
  const assembly = physics.part(entity)?.assembly;
  if (assembly?.presence !== "present") return;
  const parts = assembly.attached.filter(({ isDynamic }) => isDynamic);
  const speeds = parts.flatMap(({ velocity, angularVelocity }) => [velocity, angularVelocity]);
  if (speeds.some((speed) => lengthOf(speed) > MAX_RESTING_SPEED)) return;
  for (const part of parts) {
    part.stop();
    physics.pushes.waiting.delete(part);
    physics.scene.engine.sleep(part.body);
  }
  physics.columns.publishVelocity(assembly);
  physics.state.entities.markChanged(entity);
}
