import type { SystemCall } from "../../../kernel/call/system-call.ts";
import type { Part } from "../../../kernel/physics/bodies/part.ts";
import { MAX_EXIT_MS } from "../../../kernel/players/exits.ts";
import { hostFunction } from "../abi/declaration.ts";

const ENTITY = ["entity", "u32"] as const;
const FUEL_PER_PART = 50;
/** A fused body is taken out of the physics and put back, a collider at a time. */
const FUEL_PER_PART_REFITTED = 10_000;
/** Finding room for one takes many queries. */
const FUEL_PER_RIDER = 100_000;

function partsOf({ state }: SystemCall, entity: number): readonly Part[] {
  return state.physics.part(entity)?.assembly?.parts ?? [];
}

export const bodies = {
  doc: "An entity's parts as a whole. What has gone, or has no such part, ignores these.",
  functions: {
    rest: hostFunction({
      doc:
        "Stops an entity that the mod may push, and puts it to sleep where it is. It then " +
        "costs nothing, and does not fall, until something moving touches it or a mod pushes " +
        "it. One that is moving at over 1 m/s or 1 rad/s ignores this.",
      capabilities: ["physics.force"],
      fuel: 3000,
      params: [ENTITY],
      run({ call, charge }, entity) {
        charge(FUEL_PER_PART * partsOf(call, entity).length);
        call.physics.rest(entity);
      },
    }),
    "break-off": hostFunction({
      doc:
        "Breaks every joint of a part, on an entity that the mod owns or that allows it " +
        `\`joint\`. It costs ${FUEL_PER_PART_REFITTED} fuel for each part that the entity ` +
        "has.",
      capabilities: ["physics.force"],
      fuel: 8000,
      params: [ENTITY, ["part", "u32"]],
      run({ call, charge }, entity, part) {
        charge(FUEL_PER_PART_REFITTED * partsOf(call, entity).length);
        call.physics.breakOff(entity, part);
      },
    }),
    "set-solid": hostFunction({
      doc:
        "Lets things pass through a part that a fused class carries, or stops them again. It " +
        "keeps its mass. It takes the authority that `break-off` does.",
      capabilities: ["physics.force"],
      fuel: FUEL_PER_PART_REFITTED,
      params: [ENTITY, ["part", "u32"], ["is-solid", "bool"]],
      run: ({ call }, entity, part, isSolid) => call.physics.setSolid(entity, part, isSolid),
    }),
    "set-kinematic": hostFunction({
      doc:
        "Hands a body of a kinematic class over to forces, at the speed that it has, or " +
        "takes it back. It takes the authority that `break-off` does, and costs " +
        `${FUEL_PER_PART_REFITTED} fuel for each part that the entity has.`,
      capabilities: ["physics.force"],
      fuel: 8000,
      params: [ENTITY, ["is-kinematic", "bool"]],
      run({ call, charge }, entity, isKinematic) {
        charge(FUEL_PER_PART_REFITTED * partsOf(call, entity).length);
        call.physics.setKinematic(entity, isKinematic);
      },
    }),
    "throw-riders": hostFunction({
      doc:
        "Puts everyone who is in its seats out beside it, flying at a velocity of up to " +
        `${MAX_EXIT_MS} m/s. It takes the authority that \`break-off\` does, and costs ` +
        `${FUEL_PER_RIDER} fuel for each of them.`,
      capabilities: ["physics.force"],
      fuel: 3000,
      params: [ENTITY, ["x", "f32"], ["y", "f32"], ["z", "f32"]],
      run({ call, state, charge }, entity, x, y, z) {
        const riders = state.players.all.filter(({ seat }) => seat?.entity === entity);
        charge(FUEL_PER_RIDER * riders.length);
        call.physics.throwRiders(entity, [x, y, z]);
      },
    }),
    "may-break": hostFunction({
      doc: "Whether the entity exists and the mod has the authority to break its joints.",
      capabilities: ["physics.force"],
      fuel: 800,
      params: [ENTITY],
      result: "bool",
      run: ({ call }, entity) => call.physics.may("joint", entity),
    }),
    "loose-parts": hostFunction({
      doc: "The positions in its class's `parts` of those that have broken off, ascending.",
      capabilities: ["physics.query"],
      fuel: 1000,
      params: [ENTITY],
      result: "list<u32>",
      run({ call, charge }, entity) {
        const parts = partsOf(call, entity);
        charge(FUEL_PER_PART * parts.length);
        return Uint32Array.from(parts.flatMap(({ isLoose, index }) => (isLoose ? index : [])));
      },
    }),
  },
};
