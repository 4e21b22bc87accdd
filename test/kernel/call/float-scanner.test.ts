import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import createWabt from "wabt";
import { FloatScanner, SCANNER_BASE64 } from "../../../kernel/call/float-scanner.ts";
import { layoutOf } from "../../../kernel/formats/values.ts";
import { oneCall } from "../one-call.ts";

const scanner = FloatScanner.shared();
const layout = layoutOf({ type: "float", min: 1, max: 2 });
const bytesOf = (floats: Float32Array) => new Uint8Array(floats.buffer);

test("the scanner's bytes are its text, assembled", async () => {
  const text = readFileSync(new URL("../../../kernel/call/float-scanner.wat", import.meta.url));
  const { buffer } = (await createWabt()).parseWat("", text.toString()).toBinary({});
  expect(SCANNER_BASE64).toBe(Buffer.from(buffer).toString("base64"));
});

// Either side of a whole vector, and of a whole chunk.
test.each([64, 65, 67, 4095, 4096, 4097, 8195])("one bad value among %i is noticed", (count) => {
  const floats = Float32Array.from({ length: count + 3 }, (_, at) =>
    at < count ? 1 + (at % 2) : 9,
  );
  const bytes = bytesOf(floats);
  const places = [0, 1, 2, 3, 4095, 4096, count - 2, count - 1].filter((at) => at < count);
  for (const at of places) {
    for (const bad of [0.999, 2.001, -1.5, Infinity, -Infinity, Number.NaN]) {
      floats[at] = bad;
      expect(scanner.isSurelyValid(layout, bytes, count), `${bad} at ${at}`).toBe(false);
    }
    floats[at] = 1.5;
    expect(scanner.isSurelyValid(layout, bytes, count)).toBe(true);
  }
});

test("bounds do not vouch for a rotation", () => {
  const zeros = bytesOf(new Float32Array(400));
  expect(scanner.isSurelyValid(layoutOf({ type: "quat" }), zeros, 100)).toBe(false);
});

test("a bad value at the end of a long column names its entity", () => {
  const aa = {
    components: { slot: { fields: { value: { type: "float", min: 0, max: 1 } } } },
    classes: { crate: { components: { "aa:slot": {} } } },
  };
  const system = { writes: ["aa:slot"], queries: { Slots: { with: ["aa:slot"] } } };
  const setUp = (world) => Array.from({ length: 101 }, () => world.place("aa:class/crate"));
  const { fault } = oneCall({ aa }, { system, setUp }, (_, named) =>
    named.write("aa:slot.value", named.read("aa:slot.value").with(100, 2)),
  );
  expect(fault.message).toContain("aa:slot.value of entity 102 cannot be 2");
});
