import { add, rotate } from "../../space/pose.ts";
import type { Assembly } from "../bodies/assembly.ts";
import type { Part } from "../bodies/part.ts";
import { VELOCITY } from "../engine/engine.ts";
import { playBreak } from "../material-effects.ts";
import type { Physics } from "../physics.ts";
import { FIRST_WELD, holderOf, type Link } from "./link.ts";
import { findOverloads, type Touches } from "./loads.ts";

/** The positions of the parts that these joints tie to the first. */
function tiedToFirst(joints: readonly { ends: readonly number[] }[]): Set<number> {
  const tied = new Set([0]);
  for (const index of tied) {
    for (const { ends } of joints) {
      if (ends.includes(index)) for (const end of ends) if (end >= 0) tied.add(end);
    }
  }
  return tied;
}

/** One that was carried leaves with the motion that it had there. */
function setLoose(part: Part): void {
  if (part.isCarried) {
    const { carrier } = part;
    const { position, rotation } = carrier.pose;
    part.lanes.set(carrier.lanes);
    part.lanes.set(carrier.velocityAt(add(position, rotate(rotation, part.plan.centre))), VELOCITY);
  }
  part.isLoose = true;
}

function loosen({ blueprint, brokenJoints, parts }: Assembly): void {
  const intact = tiedToFirst(blueprint.joints.filter((_, order) => !brokenJoints.includes(order)));
  for (const index of tiedToFirst(blueprint.joints)) {
    const part = parts[index];
    // The parts of a static class stay where they are, joints or none.
    if (!intact.has(index) && part.isDynamic) setLoose(part);
  }
}

function breakJoint(physics: Physics, assembly: Assembly, order: number, activator: number): void {
  const { state, scene, columns } = physics;
  const { entity, blueprint, parts } = assembly;
  const { ends, onBreak } = blueprint.joints[order];
  const part = parts[ends[1]] ?? parts[ends[0]];
  const link = part.links.find((one) => one.order === order);
  if (link) scene.unlink(link);
  assembly.brokenJoints = [...assembly.brokenJoints, order];
  loosen(assembly);
  columns.publishMass(assembly);
  playBreak(state, part.material, part.centre);
  if (!onBreak) return;
  state.switchboard.fire(entity, onBreak, null, { activator: activator || entity, caller: entity });
}

function breakWeld({ state, scene, welds }: Physics, link: Link): void {
  const { material, centre } = holderOf(link);
  scene.unlink(link);
  welds.broken.add(link.order);
  playBreak(state, material, centre);
}

/** Breaks the joints and welds that the last step overloaded. */
export function breakOverloaded(physics: Physics, touches: Touches): void {
  const { state, movers } = physics;
  const overloaded: Link[] = [];
  for (const { cluster } of movers.awake) {
    if (!cluster || cluster.checkedInStep === movers.step) continue;
    cluster.checkedInStep = movers.step;
    findOverloads(cluster, touches, overloaded);
  }
  overloaded.sort((a, b) => holderOf(a).entity - holderOf(b).entity || a.order - b.order);
  for (const link of overloaded) {
    const assembly = holderOf(link).assembly as Assembly;
    if (link.order >= FIRST_WELD) breakWeld(physics, link);
    else breakJoint(physics, assembly, link.order, assembly.instigatorAt(state.tick));
  }
}

/** For a part with no health left: it loses every joint and weld, and forces move it from now on. */
export function breakOff(physics: Physics, part: Part, instigator: number): void {
  const assembly = part.assembly as Assembly;
  const wasDynamic = part.isDynamic;
  const wasCarried = assembly.parts.filter(({ isCarried }) => isCarried);
  part.kind = "dynamic";
  for (const link of part.links) if (link.order >= FIRST_WELD) breakWeld(physics, link);
  for (const [order, { ends }] of assembly.blueprint.joints.entries()) {
    const isIntact = ends.includes(part.index) && !assembly.brokenJoints.includes(order);
    if (isIntact) breakJoint(physics, assembly, order, instigator);
  }
  // What stays behind when the first part goes is no longer where the entity is.
  for (const loose of part.index === 0 ? assembly.parts.slice(1) : [part]) setLoose(loose);
  physics.columns.publishMass(assembly);
  const needsBodies = !wasDynamic || wasCarried.some(({ isLoose }) => isLoose);
  if (needsBodies && assembly.presence === "present") physics.gateway.withdraw(assembly, "waiting");
}
