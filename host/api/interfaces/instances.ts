import type { Named } from "../../../kernel/io/name-index.ts";
import { type IoValue, textOf } from "../../../kernel/io/values.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";
import { childOf } from "./catalogue.ts";
import { numberAt } from "./io.ts";

const FUEL_PER_MATCH = 500;
const MAX_STEPS = 8;
const KEYVALUE = [
  ["entity", "u32"],
  ["name", "string"],
] as const;

/** An array keyvalue's items, or the one value of any other. None if it is unset or unknown. */
function itemsOf({ call, state }: HostContext, entity: number, name: string): unknown[] {
  const classType = call.entities.holdingOf(entity)?.classType;
  if (!classType) return [];
  if (name.includes("/")) {
    const [key, ...steps] = name.split("/", MAX_STEPS);
    const value = steps.reduce(childOf, state.switchboard.keyvalue(entity, classType, key));
    if (Array.isArray(value)) return value;
    if (value === undefined || value === null) return [];
    return typeof value === "object" ? Object.keys(value).sort() : [value];
  }
  const { keyvalues } = state.switchboard.portsOf(classType);
  if (!Object.hasOwn(keyvalues, name)) return [];
  const value = state.switchboard.keyvalue(entity, classType, name);
  if (value === undefined) return [];
  return keyvalues[name].array ? (value as unknown[]) : [value];
}

export const instances = {
  doc:
    "What overlays say of the entities that they place. A keyvalue that the placement " +
    "leaves out has its class's default. A name may go on as a JSON pointer, as in " +
    "`build/slots/engine`. There a list's items are its own, and an object's are its " +
    "keys, sorted.",
  functions: {
    find: hostFunction({
      doc: "The mod's own entities, or a script's session's, named so or matching `name*`, by name.",
      capabilities: ["entity.read"],
      fuel: 1000,
      params: [["pattern", "string"]],
      result: "list<u32>",
      run({ call, charge }, pattern) {
        const { nameScope } = call.io;
        const next = (after?: Named): Named | undefined =>
          call.state.sessions.nextNamed(nameScope, pattern, after);
        const found: number[] = [];
        for (let match = next(); match; match = next(match)) {
          charge(FUEL_PER_MATCH);
          found.push(match.entity);
        }
        return Uint32Array.from(found);
      },
    }),
    "keyvalue-count": hostFunction({
      doc: "How many items a keyvalue has: 1 unless it is an array, and 0 if it has no value.",
      capabilities: ["entity.read"],
      fuel: 1000,
      params: KEYVALUE,
      result: "u32",
      run: (context, entity, name) => itemsOf(context, entity, name).length,
    }),
    "keyvalue-number": hostFunction({
      doc: "An item as a number, or one lane of a vector. True is 1, and no value is 0.",
      capabilities: ["entity.read"],
      fuel: 1000,
      params: [...KEYVALUE, ["item", "u32"], ["lane", "u32"]],
      result: "f64",
      run: (context, entity, name, item, lane) =>
        numberAt(itemsOf(context, entity, name)[item], lane),
    }),
    "keyvalue-text": hostFunction({
      doc: "An item as text.",
      capabilities: ["entity.read"],
      fuel: 1500,
      params: [...KEYVALUE, ["item", "u32"]],
      result: "string",
      run: (context, entity, name, item) => textOf(itemsOf(context, entity, name)[item] as IoValue),
    }),
  },
};
