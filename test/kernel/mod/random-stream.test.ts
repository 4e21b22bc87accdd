import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { RandomStream } from "../../../kernel/mod/random-stream.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

// What Blackman and Vigna's xoshiro128starstar.c gives from these states.
test.each([
  [
    [1, 2, 3, 4],
    [11520, 0, 5927040, 70819200, 2031721883, 1637235492, 1287239034, 3734860849],
  ],
  [
    [0x9e3779b9, 0x243f6a88, 0xb7e15162, 0xdeadbeef],
    [2463954730, 5524658, 74256371, 1905451993, 3123413897, 314453775],
  ],
])("xoshiro128** from %j gives the reference values", (state, expected) => {
  const stream = new RandomStream(state);
  expect(expected.map(() => stream.nextWord())).toEqual(expected);
});

test("a fraction is the top 27 bits of one word, then the top 26 of the next", () => {
  const stream = new RandomStream([1, 2, 3, 4]);
  expect(stream.nextFraction()).toBe(11520 / 32 / 2 ** 27);
  expect(stream.nextFraction()).toBe((5927040 / 32) * 2 ** -27 + (70819200 / 64) * 2 ** -53);
});

test("a named stream starts from the SHA-256 of its name", () => {
  const digest = createHash("sha256").update('["seed","aa"]').digest();
  const words = [0, 4, 8, 12].map((offset) => digest.readInt32LE(offset));
  expect([...RandomStream.named("seed", "aa").state]).toEqual(words);
});

test("a mod's draws depend on the seed and its id, and on nothing that others or post systems draw", () => {
  const drawsOf = (id: string, seed: string, busy = false) => {
    const draws = [];
    const noise = { run: (call) => busy && call.random.nextFraction() };
    const main = { run: (call) => draws.push(call.random.nextFraction()) };
    const systems = { main, show: { ...noise, phase: "post" } };
    kernelWorld({ aaa: { systems: { noise } }, [id]: { systems } }, { seed }).step(3);
    return draws;
  };
  const draws = drawsOf("mm", "0");
  expect(drawsOf("mm", "0", true)).toEqual(draws);
  expect(new Set([...draws, ...drawsOf("nn", "0"), ...drawsOf("mm", "1")]).size).toBe(9);
});
