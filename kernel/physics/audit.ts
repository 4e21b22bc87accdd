import { must } from "../formats/shapes.ts";
import type { Assembly } from "./bodies/assembly.ts";
import { auditEngine } from "./engine/audit.ts";
import type { Physics } from "./physics.ts";

/** A loose part may have fallen out of the world alone. */
function agreesWithPresence({ presence, parts }: Assembly): boolean {
  if (presence === "present") return parts[0].isInEngine;
  return parts.every((part) => !part.isInEngine && !part.isSolid);
}

/** Throws `ShapeError` unless the bodies that were restored are those that the engine holds. */
export function auditPhysics(physics: Physics): void {
  const assemblies = [...physics.assemblies.byEntity.values()];
  const characters = [...physics.characters.byEntity.values()];
  const parts = [...assemblies.flatMap((one) => one.parts), ...characters];
  const isConsistent =
    assemblies.every(agreesWithPresence) &&
    characters.every((part) => part.isInEngine) &&
    parts.every((part) => part.isInEngine || (!part.isAwake && part.links.length === 0));
  must(isConsistent, "a list of bodies that are in the engine when they are present");
  if (!physics.hasScene) return;
  const { engine, worldBody, terrainCount } = physics.scene;
  auditEngine(engine, {
    bodies: [worldBody, ...parts.filter((part) => part.isInEngine).map(({ body }) => body)],
    colliders: parts
      .filter((part) => part.isSolid)
      .map((part) => [part.collider, part.carrier.body]),
    looseColliders: terrainCount,
    joints: [...new Set(parts.flatMap(({ links }) => links))].map(({ handle, ends: [a, b] }) => [
      handle,
      a?.body ?? worldBody,
      b?.body ?? worldBody,
    ]),
  });
}
