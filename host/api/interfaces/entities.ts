import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

export const ENTITY_WRITE: readonly Capability[] = [
  "entity.write:own",
  "entity.write:provided",
  "entity.write:leased",
];

const ENTITY = ["entity", "u32"] as const;
const COMPONENT = ["component", "u32"] as const;
const COLUMN = ["column", "u32"] as const;
const NO_BYTES = new Uint8Array();
const FUEL_PER_COLUMN_TOUCHED = 100;
const FUEL_PER_COLUMN_MADE = 1500;

/** Bills the rows that the call has just asked to add or remove, before any is. */
export function chargeRowWork({ call, charge }: HostContext): void {
  const { touched, made } = call.entities.takeWork();
  charge(touched * FUEL_PER_COLUMN_TOUCHED + made * FUEL_PER_COLUMN_MADE);
}

export const entities = {
  doc:
    "One entity at a time. Entity 0 is none and 1 is the world. One that has gone reads " +
    "as defaults and ignores changes. Adding or removing costs more for each of the " +
    "component's fields.",
  functions: {
    exists: hostFunction({
      doc: "Whether the entity exists.",
      capabilities: ["entity.read"],
      fuel: 100,
      params: [ENTITY],
      result: "bool",
      run: ({ call }, entity) => call.entities.holdingOf(entity) !== undefined,
    }),
    "is-own": hostFunction({
      doc: "Whether it belongs to the calling mod.",
      capabilities: ["entity.read"],
      fuel: 100,
      params: [ENTITY],
      result: "bool",
      run: ({ call, mod }, entity) => call.entities.holdingOf(entity)?.owner === mod,
    }),
    owner: hostFunction({
      doc: "A number for the mod that it belongs to, or 0. It holds for the life of the instance.",
      capabilities: ["entity.read"],
      fuel: 100,
      params: [ENTITY],
      result: "u32",
      run: ({ call }, entity) => call.entities.holdingOf(entity)?.owner.handle ?? 0,
    }),
    "class-of": hostFunction({
      doc: "The handle of its class, or 0.",
      capabilities: ["entity.read"],
      fuel: 100,
      params: [ENTITY],
      result: "u32",
      run: ({ call }, entity) => call.entities.holdingOf(entity)?.classType.handle ?? 0,
    }),
    has: hostFunction({
      doc: "Whether it carries the component.",
      capabilities: ["entity.read"],
      fuel: 200,
      params: [ENTITY, COMPONENT],
      result: "bool",
      run({ call, vocabulary }, entity, handle) {
        const type = vocabulary.components.at(handle);
        return type !== undefined && call.entities.has(entity, type);
      },
    }),
    get: hostFunction({
      doc: "One value; the column's default if the entity lacks the component.",
      capabilities: ["entity.read"],
      fuel: 500,
      params: [ENTITY, COLUMN],
      result: "list<u8>",
      run({ call, vocabulary }, entity, handle) {
        const column = vocabulary.columns.at(handle);
        return column ? call.entities.get(entity, column) : NO_BYTES;
      },
    }),
    set: hostFunction({
      doc:
        "Changes one value. It wins over a column written in the same call. If the entity " +
        "lacks the component, that is a fault only where no other mod could have removed it.",
      capabilities: ENTITY_WRITE,
      fuel: 1000,
      params: [ENTITY, COLUMN, ["value", "list<u8>"]],
      run({ call, vocabulary }, entity, handle, value) {
        const column = vocabulary.columns.at(handle);
        if (column) call.entities.set(entity, column, value);
      },
    }),
    add: hostFunction({
      doc: "Adds a component with its defaults, unless the entity has it.",
      capabilities: ENTITY_WRITE,
      fuel: 1500,
      params: [ENTITY, COMPONENT],
      run(context, entity, handle) {
        const type = context.vocabulary.components.at(handle);
        if (type) context.call.entities.add(entity, type);
        chargeRowWork(context);
      },
    }),
    remove: hostFunction({
      doc: "Removes a component that was added. Those of the entity's class stay.",
      capabilities: ENTITY_WRITE,
      fuel: 1500,
      params: [ENTITY, COMPONENT],
      run(context, entity, handle) {
        const type = context.vocabulary.components.at(handle);
        if (type) context.call.entities.remove(entity, type);
        chargeRowWork(context);
      },
    }),
  },
};
