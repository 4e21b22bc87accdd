// Bodies in the exact part of a snapshot, and in the state hash.
import { must } from "../formats/shapes.ts";
import type { DigestWriter } from "../state/digest-writer.ts";
import { type AssemblyTable, tabulateAssemblies } from "./assembly-table.ts";
import type { Assembly } from "./bodies/assembly.ts";
import { byEntityThenIndex, type Part } from "./bodies/part.ts";
import { copyOf, type Push } from "./bodies/pushes.ts";
import type { Handle } from "./engine/handles.ts";
import type { Constraint } from "./engine/joints.ts";
import type { Link } from "./joints/link.ts";
import type { Physics } from "./physics.ts";
import type { Capsule } from "./plans/shape.ts";

export type PartSnapshot = Pick<
  Part,
  "kind" | "lanes" | "healthJ" | "isLoose" | "isAwake" | "body" | "collider" | "reportsAboveN"
> & { push?: Push; isPassable?: boolean };

type AssemblyFields = "presence" | "home" | "brokenJoints" | "instigator" | "instigatedAt";

export interface LinkSnapshot {
  order: number;
  handle: Handle;
  constraint: Constraint;
}

export interface AssemblySnapshot {
  entity: number;
  fields: Pick<Assembly, AssemblyFields>;
  parts: PartSnapshot[];
  /** Only one that holds on to the world has a constraint of its own. */
  joints: (Omit<LinkSnapshot, "constraint"> & { constraint?: Constraint })[];
}

export interface PhysicsSnapshot {
  firstUnadmitted: number;
  hasNewPlacements: boolean;
  assemblies: AssemblyTable;
  characters: { entity: number; capsule: Capsule; part: PartSnapshot }[];
  welds: LinkSnapshot[];
  brokenWelds: number[];
  /** Entities that have been refused room, in the order of their turns. */
  queued: number[];
  barred: string[];
}

function snapshotPart({ pushes }: Physics, part: Part): PartSnapshot {
  const { kind, lanes, healthJ, isLoose, isAwake, body, collider, reportsAboveN } = part;
  const fields = { kind, healthJ, isLoose, isAwake, body, collider, reportsAboveN };
  const passable = part.isPassable && { isPassable: true };
  const push = pushes.waiting.get(part);
  return { ...fields, ...passable, lanes: lanes.slice(), push: push && copyOf(push) };
}

function snapshotLink({ order, handle, constraint }: Link): LinkSnapshot {
  return { order, handle, constraint };
}

function queuedIn({ state, gateway }: Physics): number[] {
  const queued = state.mods.items.flatMap((mod) => [...(gateway.queues.get(mod) ?? [])]);
  return queued.map(({ entity }) => entity);
}

function barredIn({ gateway }: Physics): string[] {
  return [...gateway.barred].map(({ id }) => id);
}

export function snapshotPhysics(physics: Physics): PhysicsSnapshot {
  const { assemblies, characters, welds } = physics;
  return {
    firstUnadmitted: assemblies.firstUnadmitted,
    hasNewPlacements: assemblies.hasNewPlacements,
    assemblies: tabulateAssemblies(physics),
    characters: [...characters.byEntity.values()].map((part) => {
      const capsule = part.shape as Capsule;
      return { entity: part.entity, capsule, part: snapshotPart(physics, part) };
    }),
    welds: welds.links.map(snapshotLink),
    brokenWelds: [...welds.broken],
    queued: queuedIn(physics),
    barred: barredIn(physics),
  };
}

function restorePart(physics: Physics, part: Part, { lanes, push, ...fields }: PartSnapshot): void {
  Object.assign(part, fields).lanes.set(lanes);
  part.isPassable = fields.isPassable ?? false;
  if (part.isSolid) physics.scene.adopt(part);
  if (part.isAwake) physics.movers.awake.push(part);
  if (push) physics.pushes.waiting.set(part, copyOf(push));
}

function restoreAssembly(physics: Physics, saved: AssemblySnapshot): void {
  const assembly = physics.assemblies.readmit(saved.entity, saved.fields.home);
  must(assembly, "a list of bodies that their entities may have");
  const { parts, blueprint } = Object.assign(assembly, saved.fields);
  const orders = [...saved.joints.map(({ order }) => order), ...assembly.brokenJoints];
  const hasJoints = orders.every((order) => order < blueprint.joints.length);
  must(hasJoints && saved.parts.length === parts.length, "a list of bodies that fit their classes");
  for (const part of parts) restorePart(physics, part, saved.parts[part.index]);
  for (const { order, handle, constraint: own } of saved.joints) {
    const { ends, breakForce, breakTorque } = blueprint.joints[order];
    const constraint = own ?? blueprint.joints[order].constraint;
    const held = [parts[ends[0]], parts[ends[1]]] as const;
    physics.scene.link({ ends: held, constraint, order, breakForce, breakTorque }, handle);
  }
  if (assembly.presence === "waiting") physics.gateway.fresh.add(assembly);
}

/** All the portable state, and the engine itself, have been restored already. */
export function restorePhysics(
  physics: Physics,
  saved: PhysicsSnapshot,
  savedAssemblies: AssemblySnapshot[],
): void {
  const { assemblies, characters, welds, gateway } = physics;
  const { mods, players } = physics.state;
  assemblies.firstUnadmitted = saved.firstUnadmitted;
  assemblies.hasNewPlacements = saved.hasNewPlacements;
  for (const mod of mods.items) if (saved.barred.includes(mod.id)) gateway.barred.add(mod);
  for (const assembly of savedAssemblies) restoreAssembly(physics, assembly);
  for (const { entity, capsule, part } of saved.characters) {
    must(players.isPlayer(entity) && !characters.byEntity.has(entity), "one capsule a player");
    restorePart(physics, characters.enrol(entity, capsule), part);
  }
  for (const order of saved.brokenWelds) welds.broken.add(order);
  if (welds.isNeeded) welds.survey();
  for (const { order, handle, constraint } of saved.welds) {
    must(welds.isWanted(order), "a list of welds that the layers have");
    physics.scene.link(welds.planOf(order, constraint), handle);
  }
  for (const entity of saved.queued) {
    const assembly = assemblies.byEntity.get(entity);
    must(assembly?.presence === "waiting", "a queue of bodies that are waiting");
    gateway.enqueue(assembly);
  }
}

function writePart(writer: DigestWriter, part: Part): void {
  const { lanes, healthJ, isLoose, isAwake, isPassable, isReleased } = part;
  writer.lanes(lanes).lanes(Float64Array.of(healthJ));
  writer.u32(
    Number(isLoose) + 2 * Number(isAwake) + 4 * Number(isPassable) + 8 * Number(isReleased),
  );
}

/** An entity's share of the hash, if it has a body. It is cached with the entity's components. */
export function writeBody(writer: DigestWriter, physics: Physics, entity: number): void {
  const assembly = physics.assemblies.byEntity.get(entity);
  if (!assembly) return;
  const { presence, brokenJoints, instigator, instigatedAt, parts } = assembly;
  writer.text(presence).u32(instigator).u32(instigatedAt).u32(brokenJoints.length);
  for (const order of brokenJoints) writer.u32(order);
  for (const part of parts) writePart(writer, part);
}

/** What belongs to no one body. Rapier's own bytes are left out: they vary after a restore. */
export function writePhysics(writer: DigestWriter, physics: Physics): void {
  const { characters, welds, pushes } = physics;
  for (const part of [...characters.byEntity.values()].sort(byEntityThenIndex)) {
    writePart(writer.u32(part.entity), part);
  }
  const pushed = [...pushes.waiting].sort(([a], [b]) => byEntityThenIndex(a, b));
  const lists = [
    [...welds.broken].sort((a, b) => a - b),
    queuedIn(physics),
    barredIn(physics),
    ...Object.values(physics.state.damage.breakages.snapshot()),
    pushed.map(([{ entity, index }, push]) => [entity, index, push]),
  ];
  if (lists.some(({ length }) => length > 0)) writer.text(JSON.stringify(lists));
}
