import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scenario } from "../../sdk/testing/index.ts";
import { buildCrate } from "./rust.ts";
import { INSTALL_TIMEOUT_MS } from "./tools.ts";

const mod = join(import.meta.dirname, "rust-mod");

beforeAll(() => buildCrate(mod), INSTALL_TIMEOUT_MS);

function placeTank(world, litres: number, inflow: number): number {
  return world.place("rusty:prop/tank", { components: { "rusty:tank": { litres, inflow } } });
}

test.each([
  ["", 0, 0],
  ["Tyne", 4, 4],
  ["aé€🐦", 4, 1 + 2 + 3 + 4],
])("Rust's start-up code receives and logs the string %j", async (name, characters, bytes) => {
  const { log } = await scenario({ mod, world: { settings: { rusty: { name } } } });
  const text = `${name}: ${characters} characters, ${bytes} bytes`;
  expect(log).toEqual([{ tick: 0, mod: "rusty", text }]);
});

test("Rust reads and writes columns, and receives lists of numbers and of strings", async () => {
  const world = await scenario({ mod });
  const [slow, leaky] = [placeTank(world, 1, 2), placeTank(world, 100, -8)];
  world.step(121);

  // Each fill is a quarter of a second: one by tick 0, five by tick 60 and nine by tick 120.
  expect(world.get(slow, "rusty:tank")).toEqual({ litres: 1 + (2 * 9) / 4, inflow: 2 });
  expect(world.get(leaky, "rusty:tank")).toEqual({ litres: 100 - (8 * 9) / 4, inflow: -8 });
  expect(world.log.slice(1).map(({ text }) => text)).toEqual([
    `[${slow}, ${leaky}] hold ${101 - (6 * 1) / 4} after []`,
    `[${slow}, ${leaky}] hold ${101 - (6 * 5) / 4} after ["№0"]`,
    `[${slow}, ${leaky}] hold ${101 - (6 * 9) / 4} after ["№0", "№60"]`,
  ]);
});

test("Rust receives empty columns when there are no rows", async () => {
  const world = await scenario({ mod });
  world.step();
  expect(world.log[1].text).toMatch(/^\[\] hold -?0 after \[\]$/);
});
