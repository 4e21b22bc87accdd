import { describe, expect, test } from "vitest";
import { oneCall } from "../one-call.ts";

const bytes = (lanes) => new Uint8Array(lanes.buffer);
const floats = (...lanes: number[]) => bytes(Float32Array.from(lanes));

const CASES = [
  [{ type: "bool" }, true, [Uint8Array.of(2)]],
  [{ type: "enum", values: ["up", "down"] }, "down", [Uint8Array.of(2)]],
  [{ type: "int", min: -3, max: 3 }, -3, [4, -4]],
  [{ type: "float", min: 0, max: 0.1 }, Math.fround(0.1), [0.1001, -1e-30, floats(Number.NaN)]],
  [{ type: "float" }, Math.fround(3e38), [floats(Infinity), floats(-Infinity)]],
  [
    { type: "double" },
    1e300,
    [bytes(Float64Array.of(Number.NaN)), bytes(Float64Array.of(Infinity))],
  ],
  [{ type: "vec3", min: -1, max: 1 }, [1, -1, 0], [[0, 0, 2], floats(0, 0, Number.NaN)]],
  [
    { type: "quat" },
    [0, 1, 0, 0],
    [floats(0, 0, 0, 0), floats(1, 1, 0, 0), floats(0, 0, 0, Number.NaN)],
  ],
  [{ type: "floats", length: 2, min: 0, max: 1 }, [0, 1], [[0, 2], floats(0, Number.NaN)]],
  [{ type: "entity" }, 3, [4]],
  [{ type: "string", maxBytes: 4 }, "né!", []],
].map(([spec, good, bad]) => ({ type: spec.type, spec, good, bad }));

const WAYS = {
  "one value": (named, value) => named.set(3, "aa:slot.value", value),
  "a column": (named, value) =>
    named.write("aa:slot.value", named.read("aa:slot.value").with(1, value)),
  "an event": (named, value) => named.raise("aa:Sent", { value }),
};

function offer(spec, run) {
  const record = { fields: { value: spec } };
  const classes = { crate: { components: { "aa:slot": {} } } };
  const system = {
    writes: ["aa:slot"],
    eventsOut: ["aa:Sent"],
    queries: { Slots: { with: ["aa:slot"] } },
  };
  const setUp = (world) => [world.place("aa:class/crate"), world.place("aa:class/crate")];
  const aa = { components: { slot: record }, events: { sent: record }, classes };
  return oneCall({ aa }, { system, setUp }, (_, named) => run(named));
}

describe.each(Object.entries(WAYS))("%s", (way, write) => {
  test.each(CASES)("of type $type is held to its bounds", ({ spec, good, bad }) => {
    const { world, fault } = offer(spec, (named) => write(named, good));
    expect(fault).toBeUndefined();
    if (way === "an event") expect(world.state.raised).toHaveLength(1);
    else expect(world.editor.get(3, "aa:slot")).toEqual({ value: good });
    for (const value of bad) {
      const refusal = offer(spec, (named) => write(named, value)).fault;
      expect(refusal?.kind).toBe("invalid");
      expect(refusal.message).toMatch(/(aa:slot.value of entity 3|aa:Sent.value) cannot be/);
    }
  });
});

test("a column of the wrong length is refused", () => {
  const { fault } = offer({ type: "int" }, (named) => named.write("aa:slot.value", [1, 2, 3]));
  expect(fault.message).toContain("takes 8 bytes here, not 12");
});

test("a value may name an entity that the same call spawned", () => {
  const { world } = offer({ type: "entity" }, (named) =>
    named.set(2, "aa:slot.value", named.spawn("aa:class/crate")),
  );
  expect(world.editor.get(2, "aa:slot")).toEqual({ value: 4 });
});
