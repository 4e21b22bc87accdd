// What a mod may switch on a body while it is in play.
import type { Physics } from "../physics.ts";

/** Only a carried part that its class makes solid can be switched. */
export function setSolid(physics: Physics, entity: number, index: number, isSolid: boolean): void {
  const part = physics.exactPart(entity, index);
  const assembly = part?.assembly;
  if (!assembly || !part.isCarried || assembly.blueprint.hanging.has(index)) return;
  if (part.isPassable !== isSolid) return;
  part.isPassable = !isSolid;
  physics.state.entities.markChanged(entity);
  if (assembly.presence !== "present") return;
  if (isSolid) physics.scene.addCarried(part);
  else physics.scene.removeCarried(part);
}

/** What has broken off stays as it is. */
export function setKinematic(physics: Physics, entity: number, isKinematic: boolean): void {
  const assembly = physics.part(entity)?.assembly;
  if (assembly?.blueprint.motion !== "kinematic") return;
  const kind = isKinematic ? "kinematic" : "dynamic";
  if (assembly.parts[0].kind === kind) return;
  for (const part of assembly.attached) {
    part.kind = kind;
    if (!isKinematic) continue;
    part.stop();
    physics.pushes.waiting.delete(part);
  }
  physics.columns.publishVelocity(assembly);
  physics.state.entities.markChanged(entity);
  if (assembly.presence === "present") physics.gateway.withdraw(assembly, "waiting");
}
