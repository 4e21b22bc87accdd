import { scenario } from "modyard/testing";

/** Where each of the missions in test/jobs has its ring. */
export const RINGS = {
  bare: [0, 0, -6],
  picked: [3, 0, 110],
  marooned: [-3, 0, 190],
  ordered: [200, 0, 0],
  tie: [400, 0, 0],
  crew: [600, 0, 0],
  rival: [800, 0, 0],
  fetch: [1000, 0, 0],
  deadHeat: [1200, 0, 0],
  photoFinish: [1400, 0, 0],
  escape: [1600, 0, 0],
};

export const beside = ([x, y, z], eastM, southM) => [x + eastM, y, z + southM];

export function openVillage(options = {}) {
  return scenario({ with: ["test/jobs"], world: { base: "jobs:world/village" }, ...options });
}

export const shown = (player, kind) => player.widgets().filter((widget) => widget.kind === kind);
export const banner = (player) => shown(player, "banner").at(0);
export const tasks = (player) =>
  shown(player, "task").map(({ state, text }) => `${state}: ${text}`);
export const wallet = (player) => shown(player, "table").at(0)?.rows[0][1];
export const isPlaying = (player) => shown(player, "button").length > 0;

export function arrive(world, ring, name = "Ada") {
  const player = world.join(name, { position: beside(ring, 0, 3) });
  world.step(8);
  return player;
}

export function start(world, player, ring) {
  player.walkTo(ring);
  world.stepUntil(() => isPlaying(player), 200);
  world.step(2);
}

/** A new world, and a player who has started that mission. */
export async function playing(ring, options) {
  const world = await openVillage(options);
  const player = arrive(world, ring);
  start(world, player, ring);
  return { world, player };
}

/** The banner that a player is shown when their mission ends. */
export function resultOf(world, player, maxTicks = 10) {
  world.stepUntil(() => banner(player)?.title.startsWith("Mission"), maxTicks);
  return banner(player);
}

export const endings = (world) => world.events("missions:Finished").map(({ values }) => values);
