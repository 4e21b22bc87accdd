// Whatever passes the validator must give a world whose save opens again.
import { expect, test } from "vitest";
import { MAX_CEILING } from "../../../kernel/formats/limits.ts";
import { reopen } from "../../fixtures/saved-harbour.ts";
import { overlayMod, place, wiredWorld } from "../../fixtures/wired-world.ts";

function expectSaveToOpen(run: ReturnType<typeof wiredWorld>) {
  const { world, modSet } = run.step(2);
  expect(reopen(world, modSet).world.hash()).toBe(world.hash());
}

test("a timer may wait longer than any world lasts", () => {
  expectSaveToOpen(wiredWorld([place("never", "timer", { kv: { interval: 3e38 } })]));
});

test("a placement that an alias sends out of the world stands at its edge", () => {
  const build = `sha256:${"0".repeat(64)}`;
  const base = {
    kind: "base",
    id: "aa:world/moved",
    title: "Moved",
    registry: [{ id: "NEW", kind: "landmark", position: [0, 7, 0] }],
    aliases: [{ old: "OLD", new: ["NEW"], why: "redraw", build, at: "?", xform: [1e15, -1e15, 0] }],
  };
  const entries = [place("it", "relay", { at: { reg: "OLD", offset: [0, 0, 0] } })];
  const aa = overlayMod("aa", entries, { documents: [base] });
  const run = wiredWorld({ aa }, { world: { base: base.id } });
  expect(run.position("it")).toEqual([-100_000, 7, 100_000]);
  expectSaveToOpen(run);
});

test("a world may raise a ceiling to the most, and no further", () => {
  const raisedTo = (spawnMax: number) => wiredWorld({ aa: { limits: { spawnMax } } });
  expectSaveToOpen(raisedTo(MAX_CEILING));
  expect(() => raisedTo(Number.MAX_SAFE_INTEGER)).toThrow(
    '"spawnMax" must be a whole number from 0 to 1,000,000,000,000',
  );
});
