import { expect, test } from "vitest";
import type { World } from "../../../../host/runtime/world.ts";
import { CUBE } from "../../../fixtures/client-library.ts";
import { personal, reopen, stepped } from "../../../fixtures/saved-harbour.ts";
import { startWorld, watModSet } from "../../../fixtures/wat-world.ts";
import { iid, overlayMod, place } from "../../../fixtures/wired-world.ts";

const POLICIES = {
  never: { mode: "never" },
  ttl: { mode: "ttl", ttlS: 1, regrow: "eased" },
  session: { mode: "session" },
  wipe: { mode: "wipe" },
};
const MODES = Object.keys(POLICIES);

const fenceOf = (reset: object) => ({
  extends: ["core:prop_static"],
  parts: [CUBE],
  destructible: { mode: "gibs", health: 100, reset },
});
const fences = MODES.flatMap((mode, x) =>
  ["broken", "dented"].map((fate, z) =>
    place(`${fate}-${mode}`, `aa:class/${mode}`, { at: { world: [3 * x, 0, 3 * z] } }),
  ),
);
const classes = Object.fromEntries(MODES.map((mode) => [mode, fenceOf(POLICIES[mode])]));
const modSet = watModSet({ aa: overlayMod("aa", fences, { classes }) });
const withAnother = watModSet({ aa: overlayMod("aa", fences, { classes }), bb: {} });

const instance = (world: World, slug: string) => world.state.instances.withId(iid(slug));

/** At tick 0 the player places one thing under each policy, and breaks and dents a fence of each. */
const played = (() => {
  const { world } = startWorld(modSet);
  const mine = (slug: string, reset?: object) => {
    return {
      op: "place",
      iid: iid(slug),
      class: "core:logic/relay",
      at: { world: [0, 0, 0] },
      reset,
    };
  };
  for (const mode of MODES) {
    world.queueInput(personal(mine(`mine-${mode}`, POLICIES[mode])));
    for (const [fate, joules] of Object.entries({ broken: 100, dented: 40 })) {
      const { entity } = instance(world, `${fate}-${mode}`);
      world.state.damage.deal({ entity, part: 0, joules, instigator: 0 });
    }
  }
  world.queueInput(personal(mine("scaffold"), "core", "session"));
  return stepped(world, 20);
})();

/** For the player's things, the breaks and the dents alike, the policies that are still in force. */
function lasting(world: World): string[] {
  const hp = (mode: string) =>
    world.editor.get(instance(world, `dented-${mode}`).entity, "health").hp;
  const things = MODES.filter((mode) => instance(world, `mine-${mode}`));
  expect(MODES.filter((mode) => !instance(world, `broken-${mode}`))).toEqual(things);
  expect(MODES.map(hp)).toEqual(MODES.map((mode) => (things.includes(mode) ? 60 : 100)));
  return instance(world, "scaffold") ? [...things, "the session layer"] : things;
}

test.each([
  ["the same mods", modSet],
  ["other mods", withAnother],
])("under %s, each occasion undoes what it should", (_, mods) => {
  const opened = (occasion?: string) => reopen(played, mods, { occasion }).world;
  expect(lasting(opened())).toEqual([...MODES, "the session layer"]);
  expect(lasting(opened("session"))).toEqual(["never", "ttl", "wipe"]);
  expect(lasting(opened("wipe"))).toEqual(["never"]);
});

test.each([
  ["the same mods", modSet],
  ["other mods", withAnother],
])("under %s, a time limit runs on across a save", (_, mods) => {
  const { world } = reopen(played, mods);
  expect(lasting(stepped(world, 40))).toContain("ttl");
  expect(lasting(stepped(world, 1))).toEqual(["never", "session", "wipe", "the session layer"]);
  expect(world.state.damageRows.all.map(({ key }) => key)).not.toContain(iid("broken-ttl"));
  expect(world.state.physics.part(instance(world, "broken-ttl").entity).isInEngine).toBe(true);
});

test("more damage starts a time limit again", () => {
  const { world } = reopen(played, modSet);
  const { entity } = instance(world, "dented-ttl");
  world.state.damage.deal({ entity, part: 0, joules: 10, instigator: 0 });
  expect(stepped(world, 60).editor.get(entity, "health")).toEqual({ hp: 50 });
  expect(instance(stepped(world, 1), "dented-ttl").entity).not.toBe(entity);
});

test("a broken weld stays broken under other mods, and while its own is away", () => {
  const entries = [
    place("sign", "aa:class/sign", { at: { world: [0, 5, 0] } }),
    { op: "weld", slug: "bolt", a: iid("sign"), b: "@world", breakForce: 1 },
  ];
  const sign = { extends: ["core:prop_physics"], parts: [CUBE] };
  const welded = watModSet({ aa: overlayMod("aa", entries, { classes: { sign } }) });
  const { world } = startWorld(welded).step(10);
  expect(world.state.physics.welds.broken.size).toBe(1);
  const back = reopen(reopen(world, watModSet({})).world, welded).world;
  expect(stepped(back, 1).state.physics.part(2).links).toEqual([]);
  expect(back.state.physics.welds.broken.size).toBe(1);
});
