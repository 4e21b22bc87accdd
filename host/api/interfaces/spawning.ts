import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import { hostFunction } from "../abi/declaration.ts";
import { chargeRowWork } from "./entities.ts";

/** Making a body, and one day removing it. */
const FUEL_PER_PART = 4000;

function bytesOf(...lanes: number[]): Uint8Array {
  return new Uint8Array(Float32Array.from(lanes).buffer);
}

export const spawning = {
  doc:
    "Making and removing the mod's own entities. Both cost more for each field of the " +
    "class's components, and the first entity of a class costs most.",
  functions: {
    spawn: hostFunction({
      doc:
        "Makes an entity of a class from this mod, a dependency or `core`, at a position and " +
        "a rotation. The call may change it at once; queries see it from the next call.",
      capabilities: ["spawn:session"],
      fuel: 3000,
      params: [
        ["class", "u32"],
        ["x", "f32"],
        ["y", "f32"],
        ["z", "f32"],
        ["qx", "f32"],
        ["qy", "f32"],
        ["qz", "f32"],
        ["qw", "f32"],
      ],
      result: "u32",
      run(context, handle, x, y, z, qx, qy, qz, qw) {
        const { call, vocabulary } = context;
        const classType = vocabulary.classes.at(handle);
        if (!classType) return NO_ENTITY;
        const parts = context.state.physics.blueprints.documentOf(classType.id)?.parts;
        context.charge((parts?.length ?? 0) * FUEL_PER_PART);
        const entity = call.entities.spawn(classType, bytesOf(x, y, z), bytesOf(qx, qy, qz, qw));
        chargeRowWork(context);
        return entity;
      },
    }),
    despawn: hostFunction({
      doc: "Removes one of the mod's entities when the call ends.",
      capabilities: ["spawn:session"],
      fuel: 2000,
      params: [["entity", "u32"]],
      run(context, entity) {
        context.call.entities.despawn(entity);
        chargeRowWork(context);
      },
    }),
    left: hostFunction({
      doc: "How many more it may spawn in this call. One more than that is a fault.",
      capabilities: ["spawn:session"],
      fuel: 100,
      params: [],
      result: "u32",
      run: ({ call }) => call.entities.spawnsLeft,
    }),
  },
};
