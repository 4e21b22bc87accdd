import { MAX_OVERLAP_RADIUS_M, MAX_RAY_M } from "../../../kernel/call/physics-access.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { MAX_PUSH_MS, MAX_TWIST_RADS } from "../../../kernel/physics/limits.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import { vectorAt } from "../../../kernel/space/pose.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const FUEL_PER_RAY = 2500;
const FUEL_PER_RAY_METRE = 10;
const FUEL_PER_RECAST = 2000;
const FUEL_PER_OVERLAP = 1000;
const FUEL_PER_PUSH = 1500;
/** For each part after the first, when a push is shared among them. */
const FUEL_PER_PART = 500;
const RAY_LANES = 7;
const HIT_WORDS = 8;
const MISSED = -1;

/** How many records two lists hold, which must be the same. */
function countOf(
  ids: Uint32Array,
  idsEach: number,
  lanes: Float32Array,
  lanesEach: number,
): number {
  const count = Math.floor(ids.length / idsEach);
  if (ids.length === count * idsEach && lanes.length === count * lanesEach) return count;
  throw invalid(
    `each record takes ${idsEach} from the list of ids and ${lanesEach} from the list of numbers, but they hold ${ids.length} and ${lanes.length}.`,
  );
}

function partCountOf({ call, state }: HostContext, entity: number): number {
  const classId = call.entities.holdingOf(entity)?.classType.id ?? "";
  const { fused, parts = [] } = state.physics.blueprints.documentOf(classId) ?? {};
  return fused ? 1 : parts.length;
}

export const physics = {
  doc:
    "Rays, overlaps and impulses, in batches. Queries see the world as the last step " +
    "left it, and impulses act in the next. What has gone or cannot move ignores them.",
  functions: {
    rays: hostFunction({
      doc:
        "Casts rays of 7 numbers each: an origin, a direction and a length, of which at most " +
        `${MAX_RAY_M} m counts. Each passes through its entity in \`ignored\` (0 for none), ` +
        "but not parts that have come off that, and through any that it starts inside. A result is 8 words: the bits of 5 floats (the " +
        `distance, or ${MISSED} for a miss; the normal; the material's friction), then the ` +
        "entity (0 for the base world), the part, and the material's catalogue handle. A ray " +
        `costs ${FUEL_PER_RAY} fuel, ${FUEL_PER_RAY_METRE} for each metre that it travels, ` +
        `and ${FUEL_PER_RECAST} each time that it is cast again to get through something.`,
      capabilities: ["physics.query"],
      fuel: 500,
      params: [
        ["rays", "list<f32>"],
        ["ignored", "list<u32>"],
      ],
      result: "list<u32>",
      run({ call, charge, state }, rays, ignored) {
        const count = countOf(ignored, 1, rays, RAY_LANES);
        charge(count * FUEL_PER_RAY);
        const { probe } = state.physics.scene;
        const words = new Uint32Array(count * HIT_WORDS);
        const floats = new Float32Array(words.buffer);
        let owed = 0;
        for (let index = 0; index < count; index++) {
          const from = index * RAY_LANES;
          const to = index * HIT_WORDS;
          const maxM = rays[from + 6];
          const castBefore = probe.raysCast;
          const hit = call.physics.ray(
            vectorAt(rays, from),
            vectorAt(rays, from + 3),
            maxM,
            ignored[index],
          );
          const travelledM = hit?.distanceM ?? clamp(maxM, 0, MAX_RAY_M);
          const recasts = Math.max(0, probe.raysCast - castBefore - 1);
          owed += Math.floor(travelledM * FUEL_PER_RAY_METRE) + recasts * FUEL_PER_RECAST;
          // A charge is a call into the mod, so short rays run up a tab.
          if (owed >= FUEL_PER_RAY) {
            charge(owed);
            owed = 0;
          }
          floats[to] = hit?.distanceM ?? MISSED;
          if (!hit) continue;
          for (let axis = 0; axis < 3; axis++) floats[to + 1 + axis] = hit.normal[axis];
          floats[to + 4] = hit.material.friction;
          words[to + 5] = hit.entity;
          words[to + 6] = hit.part;
          words[to + 7] = hit.material.handle;
        }
        charge(owed);
        return words;
      },
    }),
    overlaps: hostFunction({
      doc:
        `The entities that have a part within a sphere of up to ${MAX_OVERLAP_RADIUS_M} m, ` +
        `ascending. Each collider found costs ${FUEL_PER_OVERLAP} fuel.`,
      capabilities: ["physics.query"],
      fuel: 6000,
      params: [
        ["x", "f32"],
        ["y", "f32"],
        ["z", "f32"],
        ["radius", "f32"],
      ],
      result: "list<u32>",
      run({ call, charge }, x, y, z, radiusM) {
        const solids = call.physics.overlaps([x, y, z], radiusM);
        charge(solids.length * FUEL_PER_OVERLAP);
        return Uint32Array.from(new Set(solids.flatMap(({ entity }) => entity || [])));
      },
    }),
    push: hostFunction({
      doc:
        "Gives each entity an impulse of 3 numbers, in N·s, shared among its attached parts " +
        `by mass. A tick's impulses change a part's velocity by at most ${MAX_PUSH_MS} m/s. ` +
        `Each costs ${FUEL_PER_PUSH} fuel, and ${FUEL_PER_PART} for each further part.`,
      capabilities: ["physics.force"],
      fuel: 500,
      params: [
        ["entities", "list<u32>"],
        ["impulses", "list<f32>"],
      ],
      run(context, entities, impulses) {
        context.charge(countOf(entities, 1, impulses, 3) * FUEL_PER_PUSH);
        for (let index = 0; index < entities.length; index++) {
          const entity = entities[index];
          const partCount = partCountOf(context, entity);
          if (partCount > 1) context.charge((partCount - 1) * FUEL_PER_PART);
          context.call.physics.push(entity, vectorAt(impulses, 3 * index));
        }
      },
    }),
    "push-at": hostFunction({
      doc:
        "Impulses off centre. A target is an entity and a part, and has 6 numbers: the " +
        `impulse, and the point in the world where it acts. Each costs ${2 * FUEL_PER_PUSH} ` +
        "fuel.",
      capabilities: ["physics.force"],
      fuel: 500,
      params: [
        ["targets", "list<u32>"],
        ["pushes", "list<f32>"],
      ],
      run({ call, charge }, targets, pushes) {
        const count = countOf(targets, 2, pushes, 6);
        charge(count * 2 * FUEL_PER_PUSH);
        for (let index = 0; index < count; index++) {
          const impulse = vectorAt(pushes, 6 * index);
          const point = vectorAt(pushes, 6 * index + 3);
          call.physics.pushAt(targets[2 * index], targets[2 * index + 1], impulse, point);
        }
      },
    }),
    twist: hostFunction({
      doc:
        "Angular impulses. A target is an entity and a part, and has 3 numbers, in N·m·s " +
        `about the world's axes. A part is not spun past ${MAX_TWIST_RADS} rad/s. Each costs ` +
        `${2 * FUEL_PER_PUSH} fuel.`,
      capabilities: ["physics.force"],
      fuel: 500,
      params: [
        ["targets", "list<u32>"],
        ["impulses", "list<f32>"],
      ],
      run({ call, charge }, targets, impulses) {
        const count = countOf(targets, 2, impulses, 3);
        charge(count * 2 * FUEL_PER_PUSH);
        for (let index = 0; index < count; index++) {
          call.physics.twist(
            targets[2 * index],
            targets[2 * index + 1],
            vectorAt(impulses, 3 * index),
          );
        }
      },
    }),
    "may-push": hostFunction({
      doc: "Whether the entity exists and the mod has the authority to push it. Pushing one without it is a fault.",
      capabilities: ["physics.force"],
      fuel: 800,
      params: [["entity", "u32"]],
      result: "bool",
      run: ({ call }, entity) => call.physics.may("force", entity),
    }),
  },
};
