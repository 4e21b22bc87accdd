import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { textOf } from "../../../kernel/io/values.ts";
import { hostFunction } from "../abi/declaration.ts";

const FIRE: readonly Capability[] = ["io.fire:own"];
const FIRE_INPUTS: readonly Capability[] = [...FIRE, "io.fire:leased"];
const LISTEN: readonly Capability[] = ["io.listen"];
const SIGNAL = ["signal", "u32"] as const;

/** One number of a value: a list's element, or the value itself. 0 if there is none. */
export function numberAt(value: unknown, index: number): number {
  const item = (Array.isArray(value) ? value : [value])[index];
  return typeof item === "number" || typeof item === "boolean" ? Number(item) : 0;
}

export const io = {
  doc:
    "Entity I/O. A system hears the inputs and outputs that its `eventsIn` names, on its " +
    "mod's own entities, and on any whose class has them from its mod. Values are fired " +
    "as text: `true`, `1.5`, `0 1 0`.",
  functions: {
    count: hostFunction({
      doc: "How many signals the system has heard. They are numbered in the order they happened.",
      capabilities: LISTEN,
      fuel: 100,
      params: [],
      result: "u32",
      run: ({ call }) => call.io.signalCount,
    }),
    entities: hostFunction({
      doc: "A signal's entity, activator and caller.",
      capabilities: LISTEN,
      fuel: 500,
      params: [SIGNAL],
      result: "list<u32>",
      run({ call }, index) {
        const { entity, activator, caller } = call.io.signal(index);
        return Uint32Array.of(entity, activator, caller);
      },
    }),
    port: hostFunction({
      doc: "The name of its input or output.",
      capabilities: LISTEN,
      fuel: 1000,
      params: [SIGNAL],
      result: "string",
      run: ({ call }, index) => call.io.signal(index).port,
    }),
    "is-input": hostFunction({
      doc: "Whether it is an input, rather than an output.",
      capabilities: LISTEN,
      fuel: 200,
      params: [SIGNAL],
      result: "bool",
      run: ({ call }, index) => call.io.signal(index).isInput,
    }),
    text: hostFunction({
      doc: "Its value as text.",
      capabilities: LISTEN,
      fuel: 1000,
      params: [SIGNAL],
      result: "string",
      run: ({ call }, index) => textOf(call.io.signal(index).value),
    }),
    number: hostFunction({
      doc: "Its value as a number, or one lane of a vector. True is 1.",
      capabilities: LISTEN,
      fuel: 500,
      params: [SIGNAL, ["lane", "u32"]],
      result: "f64",
      run: ({ call }, index, lane) => numberAt(call.io.signal(index).value, lane),
    }),
    "fire-input": hostFunction({
      doc: "Sends an input to the mod's own entity, or a script's leased one. It arrives after the delay, and never in this tick.",
      capabilities: FIRE_INPUTS,
      fuel: 4000,
      params: [
        ["entity", "u32"],
        ["input", "string"],
        ["value", "string"],
        ["delay-s", "f64"],
      ],
      run: ({ call }, entity, input, value, delayS) =>
        call.io.fireInput(entity, input, value, delayS),
    }),
    "fire-output": hostFunction({
      doc:
        "Fires an output of one of the mod's own entities, or one that the mod declared. The " +
        "activator is 0 for the entity itself, the mod's own, or that of a signal just heard.",
      capabilities: FIRE,
      fuel: 4000,
      params: [
        ["entity", "u32"],
        ["output", "string"],
        ["value", "string"],
        ["activator", "u32"],
      ],
      run: ({ call }, entity, output, value, activator) =>
        call.io.fireOutput(entity, output, value, activator),
    }),
    left: hostFunction({
      doc: "How many more inputs and outputs it may fire this tick. One more than that is a fault.",
      capabilities: FIRE_INPUTS,
      fuel: 100,
      params: [],
      result: "u32",
      run: ({ call }) => call.io.firesLeft,
    }),
  },
};
