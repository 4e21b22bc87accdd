import { expect, test } from "vitest";
import { TextCache } from "../../../host/api/abi/text-cache.ts";

const decodeWith = (cache: TextCache, bytes: Uint8Array) =>
  cache.decode(Uint8Array.of(0xff, ...bytes, 0xff), 1, bytes.length);

test("a text is what its bytes say, whatever was decoded before it", () => {
  const cache = new TextCache();
  const names = Array.from({ length: 1000 }, (_, index) => `wheel-${index}`);
  const texts = ["", "é", "Ã©", "\ufeffa", "x".repeat(49), ...names];
  const twice = [...texts, ...texts];
  expect(twice.map((text) => decodeWith(cache, Buffer.from(text)))).toEqual(twice);
});

test("Latin-1 is refused, even after the same text came as UTF-8", () => {
  const cache = new TextCache();
  for (let index = 0; index < 1000; index++) {
    decodeWith(cache, Buffer.from(`é${index}`));
    expect(() => decodeWith(cache, Buffer.from(`é${index}`, "latin1"))).toThrow(TypeError);
  }
});
