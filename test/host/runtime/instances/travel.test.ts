import { expect, test } from "vitest";
import { WORLD_ENTITY } from "../../../../kernel/entities/entity-store.ts";
import { pickUp } from "../../../../kernel/players/hand.ts";
import { errands, loadErrands, YARD, yardId } from "../../../fixtures/errands.ts";
import { onStarted, personal, reopen, spawn, store } from "../../../fixtures/saved-harbour.ts";

const sky = (instances: string) => ({
  manifest: { instances },
  components: { day: { world: true, fields: { hour: { type: "int" } } } },
  fields: { rain: { cellM: 1, min: 0, max: 9 } },
  systems: { note: { run: `(at-tick 0 ${store("noted", "(i32.const 1)")})` } },
});
const GARAGE = {
  depends: ["yard"],
  limits: { spawnMax: 1 },
  systems: { open: onStarted(`(drop ${spawn("garage:class/van", -12, 0.25)})`) },
  classes: { van: { extends: ["yard:class/cart"] } },
};
const { modSet } = loadErrands({ heir: sky("inherit"), other: sky("fresh") });

const near = (point: number[], digits = 1) => point.map((m) => expect.closeTo(m, digits));
const population = ({ state }) => state.entities.groups.flatMap(({ members }) => members.list());

/** Ada sits in the cart, and is in the heist's instance. */
function awayInCart(mods = modSet) {
  const game = errands(mods);
  const cart = game.entity("cart");
  const before = population(game.world);
  game.seat(0, cart).ask("heist");
  return { game, cart, before };
}

/** As a mod that may write its transform would. Whoever sits in it is left behind. */
function teleport(game, entity: number, position: number[], realm = game.here) {
  realm.editor.set(entity, "transform", { position });
  game.step(2);
}

test("a party, its vehicle and what hangs from that are in one kernel at a time, under the same ids", () => {
  const { game, cart, before } = awayInCart();
  const { world, here } = game;
  const travellers = [cart, game.entity("flag"), game.player(0).entity];
  expect([here === world.shared, here.state.tick]).toEqual([false, world.tick]);
  expect(population(world)).toEqual(before.filter((id) => !travellers.includes(id)));
  expect(population(here)).toEqual(expect.arrayContaining(before));
  expect(game.player(0).seat.entity).toBe(cart);

  game.win().step(2);
  expect([world.instances.size, world.state.trips.all]).toEqual([0, []]);
  expect(population(world)).toEqual(before);
  expect([game.entity("cart"), game.player(0).seat.entity]).toEqual([cart, cart]);
  expect(game.results()).toEqual([expect.stringMatching(/^Ada succeeded for 100 /)]);
});

test("a vehicle keeps its speed into an instance, and success leaves it where it finished", () => {
  const game = errands(modSet);
  const cart = game.entity("cart");
  game.seat(0, cart).world.state.physics.shove(cart, [-2000, 0, 0]);
  game.ask("heist");
  expect(game.here.editor.get(cart, "dynamics").velocity[0]).toBeLessThan(-9);
  const finish = game.step(120).position(cart);
  expect(finish[0]).toBeLessThan(0);
  game.win().step(5);
  expect(game.position(cart)).toEqual(near(finish));
  expect(game.position(game.entity("flag"))[0]).toBeCloseTo(finish[0], 1);
  expect(game.player(0).seat.entity).toBe(cart);
});

test("failure puts a party back where it left from, still seated and at rest", () => {
  const { game, cart } = awayInCart();
  game.here.state.physics.shove(cart, [0, 0, 4000]);
  game.stepUntil(() => game.world.instances.size === 0).step(5);
  expect(game.results()).toEqual([expect.stringMatching(/^Ada failed for 0 /)]);
  expect(game.position(cart)).toEqual(near([6, 0.25, 0]));
  expect([game.player(0).seat?.entity, game.player(0).position]).toEqual([
    cart,
    near([5.6, 0.55, 0]),
  ]);
});

test("components and a tool cross both ways, but no reference to what the instance made", () => {
  const game = errands(modSet);
  const [ada, wrench] = [game.player(0).entity, game.entity("wrench")];
  pickUp(game.here.state, game.player(0), wrench);
  game.here.editor.set(ada, "yard:note", { count: 1, about: game.entity("bench") });
  game.ask("heist");
  expect(game.here.editor.get(ada, "yard:note")).toEqual({ count: 1, about: game.entity("bench") });
  expect(game.entity("wrench", game.world.shared)).toBeUndefined();

  const prize = game.here.editor.entitiesWith("seat").at(-1);
  game.here.editor.set(ada, "yard:note", { count: 2 });
  game.here.editor.set(wrench, "yard:note", { count: 3, about: prize });
  game.win().step(5);
  expect([ada, wrench].map((entity) => game.here.editor.get(entity, "yard:note"))).toEqual([
    { count: 2, about: game.entity("bench") },
    { count: 3, about: 0 },
  ]);
  expect(game.player(0).tool.entity).toBe(wrench);
  expect(game.here.state.physics.assemblies.byEntity.get(wrench).presence).toBe("stowed");
});

test("nothing that was found in the instance comes back, and what was left there does", () => {
  const { game, cart, before } = awayInCart();
  game.world.queueInput({ kind: "action", slot: 0, action: "use", isDown: true });
  game.step(2).player(0).position = [20, 0, 1.5];
  game.seat(0, game.here.editor.entitiesWith("seat").at(-1));
  pickUp(game.here.state, game.player(0), game.entity("wrench"));
  game.win().step(5);
  expect(population(game.world)).toEqual(before);
  expect(game.player(0)).toMatchObject({ seat: undefined, tool: undefined });
  expect(game.position(cart)).toEqual(near([6, 0.25, 0]));
  expect(game.position(game.entity("wrench"))).toEqual(near([-3, 0.25, -1.5]));
});

test("a vehicle that is destroyed in the instance comes back as it left", () => {
  const { game, cart, before } = awayInCart();
  game.world.queueInput({
    kind: "fire-input",
    entity: cart,
    input: "Kill",
    value: null,
    instance: 1,
  });
  expect(game.step(3).entity("cart")).toBeUndefined();
  game.win().step(5);
  expect(population(game.world)).toEqual(before);
  expect(game.position(cart)).toEqual(near([6, 0.25, 0]));
});

test("a vehicle whose place has been taken is put beside it, going and coming", () => {
  const game = errands(modSet);
  const [cart, barrow] = [game.entity("cart"), game.entity("barrow")];
  const gapM = () => Math.hypot(...game.position(cart).map((m, i) => m - game.position(barrow)[i]));
  teleport(game, barrow, [30, 0.25, 0]);
  teleport(game, cart, [12, 0.25, 0]);
  game.seat(0, cart).ask("heist").step(5);
  expect([game.position(barrow), gapM()]).toEqual([near([12, 0.25, 0]), expect.closeTo(3, 1)]);

  const finish = game.position(cart);
  teleport(game, barrow, finish, game.world.shared);
  game.win().step(5);
  expect([game.position(barrow), gapM()]).toEqual([near(finish), expect.closeTo(3, 1)]);
  expect(game.player(0).seat?.entity).toBe(cart);
});

test("a bench stays behind, and so does a vehicle with someone else aboard", () => {
  const game = errands(modSet).join(1, "Bo").join(2, "Cy");
  const [cart, bench] = [game.entity("cart"), game.entity("bench")];
  game.seat(0, cart).seat(1, cart, 1).seat(2, bench).ask("heist").ask("heist", 2).step(2);
  const { shared } = game.world;
  expect([game.entity("cart", shared), game.entity("bench", shared)]).toEqual([cart, bench]);
  expect([0, 1, 2].map((slot) => game.player(slot).seat?.entity)).toEqual([
    undefined,
    cart,
    undefined,
  ]);
  expect([0, 1, 2].map((slot) => game.world.instanceOf(slot))).toEqual([1, undefined, 2]);
});

test("an instance is the world as shipped, with the globals of only the mods that inherit", () => {
  const game = errands(modSet);
  const { editor } = game.world;
  game.world.queueInput(personal({ op: "remove", target: yardId("barrow") }));
  for (const mod of ["heir", "other"]) {
    editor.set(WORLD_ENTITY, `${mod}:day`, { hour: 7 });
    editor.setField(`${mod}:rain`, 2);
    editor.setField(`${mod}:rain`, 5, { xM: 1, zM: 1 });
  }
  const { here } = game.ask("heist");
  const globals = (mod: string) => [
    here.editor.get(WORLD_ENTITY, `${mod}:day`).hour,
    here.editor.sample(`${mod}:rain`, 500, 500),
    here.editor.sample(`${mod}:rain`, 1.5, 1.5),
    here.state.mods.named(mod).storage.size,
  ];
  expect([globals("heir"), globals("other")]).toEqual([
    [7, 2, 5, 1],
    [0, 0, 0, 0],
  ]);
  expect(game.position(game.entity("barrow"))).toEqual(near([12, 0.25, 0]));

  here.editor.set(WORLD_ENTITY, "heir:day", { hour: 9 });
  game.win();
  expect([editor.get(WORLD_ENTITY, "heir:day").hour, game.entity("barrow")]).toEqual([
    7,
    undefined,
  ]);
});

test("a spawned vehicle keeps its place in its mod's limit, and outlasts its mod's absence", () => {
  const withGarage = loadErrands({ garage: GARAGE }).modSet;
  const game = errands(withGarage).step(2);
  const van = game.here.state.entities.groups
    .find(({ owner }) => owner.id === "garage")
    .members.idAt(0);
  game.seat(0, van).ask("heist");
  expect(game.here.state.players.inSlot(0).seat.entity).toBe(van);
  expect(game.world.state.mods.named("garage").liveSpawns).toBe(1);

  const without = reopen(game.world, modSet).world;
  without.queueInput({ kind: "close-instance", session: 1 });
  for (let tick = 0; tick < 3; tick++) without.step();
  expect([without.state.entities.groupOf(van), without.state.players.inSlot(0).seat]).toEqual([
    undefined,
    undefined,
  ]);
  const { world } = reopen(without, withGarage);
  expect(world.editor.get(van, "transform").position).toEqual(near([-12, 0.25, 0]));
  expect(world.state.mods.named("garage").liveSpawns).toBe(1);
});

test("a vehicle that a reset policy has placed afresh meanwhile is not doubled", () => {
  const destructible = { mode: "gibs", health: 1000, reset: { mode: "wipe" } };
  const cartClass = { ...YARD.classes.cart, destructible };
  const yard = { ...YARD, classes: { ...YARD.classes, cart: cartClass } };
  const { game, cart } = awayInCart(loadErrands({ yard }).modSet);
  game.world.state.placer.placeAfresh([yardId("cart")]);
  game.win().step(3);
  expect(game.here.editor.entitiesWith("seat")).toHaveLength(3);
  expect(game.entity("cart")).not.toBe(cart);
  expect(game.player(0).seat).toBeUndefined();
});
