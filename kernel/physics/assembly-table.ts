// Every assembly's exact state as one run of numbers. A town has a thousand, and as objects in JSON
// they cost the thread that ticks more than the engine's own snapshot does.
import { must } from "../formats/shapes.ts";
import type { Assembly, Presence } from "./bodies/assembly.ts";
import type { Part } from "./bodies/part.ts";
import type { Push } from "./bodies/pushes.ts";
import { BODY_LANES, type BodyKind } from "./engine/engine.ts";
import type { Constraint } from "./engine/joints.ts";
import { FIRST_WELD, holderOf, type Link } from "./joints/link.ts";
import type { Physics } from "./physics.ts";

export interface AssemblyTable {
  /** Each list among them starts with its length. */
  numbers: Float64Array;
  /** Of the joints that hold on to the world, in order. Any other's is its class's. */
  worldConstraints: Constraint[];
}

const PRESENCES: readonly Presence[] = ["present", "waiting", "stowed", "lost"];
const KINDS: readonly BodyKind[] = ["dynamic", "static", "kinematic", "character"];

function writePart(numbers: number[], part: Part, push: Push | undefined): void {
  numbers.push(KINDS.indexOf(part.kind), part.healthJ, part.reportsAboveN);
  numbers.push(part.body, part.collider);
  numbers.push(Number(part.isLoose), Number(part.isAwake), Number(part.isPassable));
  for (let lane = 0; lane < BODY_LANES; lane++) numbers.push(part.lanes[lane]);
  if (push) numbers.push(1, ...push.linear, ...push.angular);
  else numbers.push(0);
}

function ownJointsOf({ parts }: Assembly): Link[] {
  const joints: Link[] = [];
  for (const part of parts) {
    for (const link of part.links) {
      if (link.order < FIRST_WELD && holderOf(link) === part) joints.push(link);
    }
  }
  return joints;
}

export function tabulateAssemblies({ assemblies, pushes }: Physics): AssemblyTable {
  const numbers = [assemblies.byEntity.size];
  const worldConstraints: Constraint[] = [];
  for (const assembly of assemblies.byEntity.values()) {
    const { entity, presence, home, instigator, instigatedAt, brokenJoints, parts } = assembly;
    numbers.push(entity, PRESENCES.indexOf(presence), instigator, instigatedAt);
    numbers.push(...home.position, ...home.rotation, brokenJoints.length, ...brokenJoints);
    numbers.push(parts.length);
    for (const part of parts) writePart(numbers, part, pushes.waiting.get(part));
    const joints = ownJointsOf(assembly);
    numbers.push(joints.length);
    for (const { order, handle, ends, constraint } of joints) {
      const holdsWorld = !ends[0] || !ends[1];
      numbers.push(order, handle, Number(holdsWorld));
      if (holdsWorld) worldConstraints.push(constraint);
    }
  }
  return { numbers: new Float64Array(numbers), worldConstraints };
}

/** Gives `AssemblySnapshot`s whose values are still to be checked. Throws `ShapeError`. */
export function readAssemblies(table: AssemblyTable): unknown[] {
  const { numbers } = table;
  const worldConstraints = table.worldConstraints.values();
  let position = 0;
  const number = (): number => {
    must(position < numbers.length, "a table that is as long as its lists");
    return numbers[position++];
  };
  const flag = (): boolean => number() === 1;
  const list = <Item>(item: () => Item, length = number()): Item[] => {
    const items: Item[] = [];
    while (items.length < length) items.push(item());
    return items;
  };
  const part = (): unknown => ({
    kind: KINDS[number()],
    healthJ: number(),
    reportsAboveN: number(),
    body: number(),
    collider: number(),
    isLoose: flag(),
    isAwake: flag(),
    isPassable: flag(),
    lanes: new Float32Array(list(number, BODY_LANES)),
    push: flag() ? { linear: list(number, 3), angular: list(number, 3) } : undefined,
  });
  const joint = (): unknown => ({
    order: number(),
    handle: number(),
    constraint: flag() ? worldConstraints.next().value : undefined,
  });
  return list(() => ({
    entity: number(),
    fields: {
      presence: PRESENCES[number()],
      instigator: number(),
      instigatedAt: number(),
      home: { position: list(number, 3), rotation: list(number, 4) },
      brokenJoints: list(number),
    },
    parts: list(part),
    joints: list(joint),
  }));
}
