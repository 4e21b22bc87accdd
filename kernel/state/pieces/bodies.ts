// Bodies and joints by name, for any lock and any engine. An exact opening has no use for them.

import { between, flag, listOf, optional, record } from "../../formats/shapes.ts";
import type { Assembly } from "../../physics/bodies/assembly.ts";
import type { Part } from "../../physics/bodies/part.ts";
import { FIRST_WELD } from "../../physics/joints/link.ts";
import { MAX_JOULES } from "../../physics/limits.ts";
import type { Physics } from "../../physics/physics.ts";
import type { Blueprint } from "../../physics/plans/blueprint.ts";
import type { Pose } from "../../space/pose.ts";
import type { Opening } from "../opening/opening.ts";
import type { Piece } from "../piece.ts";
import { bodyLanes, entity, name, pose, tick } from "../value-shapes.ts";

interface PartRow {
  name: string;
  /** Position, rotation, velocity and angular velocity. */
  lanes: Float32Array;
  /** Left out if it is unharmed. */
  healthJ?: number;
  isLoose?: boolean;
  isPassable?: boolean;
  isReleased?: boolean;
}

export interface BodyRow {
  entity: number;
  parts: PartRow[];
  /** Left out if no joint ties it to the world. */
  home?: Pose;
  brokenJoints?: string[];
  blame?: { instigator: number; tick: number };
}

const MAX_PARTS = 1024;

/** Joints have no names of their own, so each is named for its type and its ends. */
function jointNames({ parts, joints }: Blueprint): string[] {
  const counts = new Map<string, number>();
  return joints.map(({ ends, constraint }) => {
    const label = [constraint.type, ...ends.map((end) => parts[end]?.name ?? "@world")].join(" ");
    counts.set(label, (counts.get(label) ?? 0) + 1);
    return `${label} ${counts.get(label)}`;
  });
}

function partRowOf(part: Part): PartRow {
  const { assembly, index, lanes, healthJ, isLoose, isPassable, isReleased } = part;
  const plan = (assembly as Assembly).blueprint.parts[index];
  const harm = healthJ < plan.healthJ && { healthJ };
  const switches = { ...(isPassable && { isPassable }), ...(isReleased && { isReleased }) };
  return { name: plan.name, lanes, ...harm, ...(isLoose && { isLoose }), ...switches };
}

export function bodyRowOf(assembly: Assembly): BodyRow {
  const { blueprint, brokenJoints, home, instigator, instigatedAt } = assembly;
  const names = brokenJoints.length > 0 ? jointNames(blueprint) : undefined;
  return {
    entity: assembly.entity,
    parts: assembly.parts.map(partRowOf),
    ...(blueprint.joints.some(({ ends }) => ends.some((end) => end < 0)) && { home }),
    ...(names && { brokenJoints: brokenJoints.map((order) => names[order]) }),
    ...(instigator && { blame: { instigator, tick: instigatedAt } }),
  };
}

function restoreParts({ parts, blueprint }: Assembly, rows: PartRow[]): void {
  for (const part of parts) {
    const saved = rows.find((row) => row.name === blueprint.parts[part.index].name);
    // A part that is new goes where the first part is, at its speed.
    part.lanes.set((saved ?? rows[0] ?? part).lanes);
    if (saved?.healthJ !== undefined && part.healthJ !== Infinity) {
      part.healthJ = Math.min(saved.healthJ, part.healthJ);
    }
    const isReleased = saved?.isReleased && blueprint.motion === "kinematic";
    if (part.healthJ === 0 || isReleased) part.kind = "dynamic";
    if (saved?.isPassable && part.isCarried) part.isPassable = true;
    if (saved?.isLoose && part.index > 0 && blueprint.canMove) part.isLoose = true;
    if (!part.isDynamic) part.stop();
  }
}

/** For an assembly that is not in the engine, and is no more harmed than the row says. */
export function restoreBody(
  { assemblies, columns }: Physics,
  assembly: Assembly,
  row: BodyRow,
): void {
  restoreParts(assembly, row.parts);
  const names = row.brokenJoints ? jointNames(assembly.blueprint) : [];
  const orders = [...new Set(row.brokenJoints)].map((joint) => names.indexOf(joint));
  assembly.brokenJoints = orders.filter((order) => order >= 0);
  assembly.home = row.home ?? assembly.parts[0].pose;
  assembly.instigator = row.blame?.instigator ?? assembly.instigator;
  assembly.instigatedAt = row.blame?.tick ?? assembly.instigatedAt;
  columns.publishVelocity(assembly);
  columns.publishMass(assembly);
  // Its transform has the last word, since its placement may have moved.
  assemblies.noteWritten(assembly.entity);
}

/** Gives bodies to every entity that has none yet, once for an opening. */
function admitAll({ state }: Opening): void {
  const { assemblies } = state.physics;
  if (assemblies.firstUnadmitted < state.entities.nextId) assemblies.admitAll();
}

export const bodies: Piece<BodyRow> = {
  name: "bodies",
  noun: ["body", "bodies"],
  shape: record<BodyRow>({
    entity,
    parts: listOf(
      record<PartRow>({
        name,
        lanes: bodyLanes,
        healthJ: optional(between(0, MAX_JOULES)),
        isLoose: optional(flag),
        isPassable: optional(flag),
        isReleased: optional(flag),
      }),
      MAX_PARTS,
    ),
    home: optional(pose),
    brokenJoints: optional(listOf(name, FIRST_WELD)),
    blame: optional(record<NonNullable<BodyRow["blame"]>>({ instigator: entity, tick })),
  }),
  // One that cannot move is where its transform says.
  save: ({ physics }) =>
    [...physics.assemblies.byEntity.values()].filter((one) => one.blueprint.canMove).map(bodyRowOf),
  restore(row, opening) {
    if (opening.isExact || !opening.hasEntity(row.entity, row)) return;
    admitAll(opening);
    const { physics } = opening.state;
    const assembly = physics.assemblies.byEntity.get(row.entity);
    if (assembly) restoreBody(physics, assembly, row);
  },
  finish(opening) {
    if (!opening.isExact) admitAll(opening);
  },
};
