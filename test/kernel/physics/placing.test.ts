import { expect, test } from "vitest";
import { CRATE, overlay, part, placement, withClasses } from "../../fixtures/physics-world.ts";

const iid = (slug: string) => `aa:overlay/main#${slug}`;
const CHEST = {
  parts: [part(), part("lid", { offset: [0, 1.1, 0] })],
  joints: [{ type: "hinge", a: "root", b: "lid", anchor: [0, 0.55, 0] }],
};
const SLUGS = ["under", "over", "chest", "falling"];
const SITE = overlay(
  placement(iid("under"), "crate", [0, 0.5, 0]),
  placement(iid("over"), "crate", [0, 1.5, 0]),
  placement(iid("chest"), "chest", [5, 0.5, 0]),
  placement(iid("falling"), "crate", [10, 9, 0]),
);
const site = () => withClasses({ crate: CRATE, chest: CHEST }, SITE);

test.each(SLUGS)("the body %s can be removed in the tick that it was placed", (slug) => {
  const world = site();
  world.state.entities.destroy([world.entityOf(iid(slug))]);
  expect(world.step(3).physics.assemblies.byEntity.size).toBe(3);
});

test("placing one thing does not disturb the others", () => {
  const [quiet, busy] = [site().step(10), site().step(10)];
  for (let x = 0; x < 5; x++) {
    const entry = placement(iid(`new${x}`), "crate", [20 + 2 * x, 0.5, 0]);
    const change = { layer: "personal", author: "aa", source: "test", entry };
    quiet.step();
    busy.step(1, [{ kind: "change-layer", change }]);
  }
  for (const entity of SLUGS.map((slug) => quiet.entityOf(iid(slug)))) {
    for (const [axis, metres] of quiet.position(entity).entries()) {
      expect(busy.position(entity)[axis]).toBeCloseTo(metres, 3);
    }
  }
});
