import { expect, test } from "vitest";
import { oneCall } from "../one-call.ts";

test.each([
  ["is not UTF-8", [0xff, 0, 0, 0]],
  ["ends within a character", [0x61, 0x61, 0x61, 0xc3]],
  ["goes on after its padding", [0x61, 0, 0x62, 0]],
])("a string that %s is refused", (_, bytes) => {
  const aa = {
    components: { sign: { world: true, fields: { text: { type: "string", maxBytes: 4 } } } },
  };
  const system = { writes: ["aa:sign"], queries: { Signs: { with: ["aa:sign"] } } };
  const value = Uint8Array.from(bytes);
  const set = oneCall({ aa }, { system }, (_call, named) => named.set(1, "aa:sign.text", value));
  const column = oneCall({ aa }, { system }, (_call, named) =>
    named.write("aa:sign.text", [value]),
  );
  expect([set.fault?.kind, column.fault?.kind]).toEqual(["invalid", "invalid"]);
});
