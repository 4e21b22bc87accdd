import { scenario } from "modyard/testing";

export const SECOND = 60;

export const openYard = (others = ["../heat"]) =>
  scenario({
    with: ["test/yard", ...others],
    world: { components: { rules: { preset: "rules18" } } },
  });

export const put = (world, prop, position = [0, 0, 0], owner = "yard") =>
  world.place(`yard:prop/${prop}`, { position, owner });

export const isAlight = (world, thing) => world.get(thing, "combustible").isAlight;

export function light(world, prop, position, owner) {
  const thing = put(world, prop, position, owner);
  world.fire(thing, "Ignite");
  return thing;
}

/** Gives the seconds that it took. */
export function waitFor(world, condition, mostS) {
  const start = world.tick;
  world.stepUntil(() => world.tick % 30 === 1 && condition(), mostS * SECOND);
  return (world.tick - start) / SECOND;
}

export const everLit = (world) => world.events("OnIgnite").map(({ values }) => values.entity);
