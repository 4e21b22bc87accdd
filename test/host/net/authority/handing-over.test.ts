import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Referee } from "../../../../host/net/authority/referee.ts";
import { openSave } from "../../../../host/runtime/saves/open-save.ts";
import { saveWorld } from "../../../../host/runtime/saves/save-world.ts";
import { World } from "../../../../host/runtime/world.ts";
import { motionOf } from "../../../../kernel/ownership/motion.ts";
import { isLaterEpoch, nextEpoch } from "../../../../kernel/ownership/ownership.ts";
import { workingsOf } from "../../../../kernel/ownership/workings.ts";
import { sit } from "../../../../kernel/players/seats.ts";
import { loadErrands } from "../../../fixtures/errands.ts";
import { iid } from "../../../fixtures/wired-world.ts";
import { Match } from "./match.ts";
import { LANES, placed, track } from "./track.ts";

const NEAR = { delayMs: 30, jitterMs: 0 };

const ownerOf = ({ world }: Match, entity: number) => world.state.ownership.ownerOf(entity)?.slot;

test("epochs wrap, and compare as serial numbers", () => {
  expect(nextEpoch(0xffff)).toBe(0);
  const pairs = [
    [1, 0],
    [0, 0xffff],
    [0x7fff, 0],
    [0x8000, 0],
    [5, 5],
    [0xffff, 0],
  ];
  expect(pairs.map(([a, b]) => isLaterEpoch(a, b))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
});

describe("a claim is denied", () => {
  test("on another's car or character, and on a car that they do not drive", () => {
    const match = new Match(NEAR);
    const driver = match.driver("open");
    const passenger = match.rider("open");
    const car = driver.ref.entity;
    const walker = match.walker([-20, 0, 0]);
    match.step(5);
    passenger.takeRulings();
    for (const entity of [car, walker.player.entity, placed(match.world, "wall"), 99_999]) {
      passenger.claim(entity, driver.ref.epoch);
      match.step(4);
    }
    expect(passenger.takeRulings()).toEqual([
      "deny taken",
      "deny taken",
      "deny not-yours",
      "deny not-yours",
    ]);
    expect([ownerOf(match, car), driver.rulings]).toEqual([driver.slot, []]);
  });

  test.each([
    ["tram", "whose class leaves it to the server"],
    ["barrow", "that no deterministic system steers"],
  ])("on a %s %s", (slug) => {
    const match = new Match(NEAR);
    const rider = match.rider(slug);
    rider.claim(placed(match.world, slug));
    match.step(20);
    expect(rider.takeRulings()).toEqual(["revoke displaced", "deny not-yours"]);
  });

  test("under a stale epoch, and is granted under the one that the denial gives", () => {
    const match = new Match(NEAR);
    const driver = match.driver("cart");
    const { entity, epoch } = driver.ref;
    match.referee.leave(driver.slot);
    match.step();
    driver.claim(entity, epoch);
    match.step(5);
    expect(driver.rulings).toEqual([{ kind: "deny", reason: "stale", entity, epoch: epoch + 1 }]);
    driver.claim(entity, epoch + 1);
    match.step(10);
    expect(driver.ref).toEqual({ entity, epoch: epoch + 2 });
  });
});

describe("the server takes a body back", () => {
  test("when its driver gets out, and gives it to the other at its controls", () => {
    const match = new Match(NEAR);
    const [first, second] = [match.driver("cart"), match.rider("cart")];
    const { entity, epoch } = first.ref;
    expect(second.takeRulings()).not.toContain("grant");
    first.press("use");
    match.step(15);
    expect(first.takeRulings()).toEqual(["revoke displaced", "grant"]);
    expect(first.ref.entity).toBe(first.player.entity);
    expect(second.ref).toEqual({ entity, epoch: epoch + 2 });
  });

  test("when its owner leaves", () => {
    const match = new Match(NEAR);
    const driver = match.driver("cart");
    const { entity } = driver.ref;
    match.world.queueInput({ kind: "leave", slot: driver.slot });
    match.step();
    expect(ownerOf(match, entity)).toBeUndefined();
  });

  test("after a second of silence, and lets go of the throttle until they are back", () => {
    const match = new Match(NEAR);
    const driver = match.driver("open");
    const { entity } = driver.ref;
    driver.steer(0, 1);
    match.step(30);
    driver.up.isBlocked = true;
    match.step(55);
    expect([ownerOf(match, entity), driver.player.pedals[0]]).toEqual([driver.slot, 1]);
    match.step(15);
    expect([ownerOf(match, entity), driver.player.pedals[0]]).toEqual([undefined, 0]);
    driver.up.isBlocked = false;
    match.step(60);
    expect([ownerOf(match, entity), driver.player.pedals[0]]).toEqual([driver.slot, 1]);
    expect(driver.takeRulings()).toEqual(["revoke silent", "grant"]);
  });

  test("for a respawn, which reports from before it cannot undo", () => {
    const match = new Match();
    const walker = match.walker([-49.9, 0, 0]);
    match.world.queueInput({ kind: "respawn", slot: walker.slot });
    match.step(60);
    expect(walker.takeRulings()).toEqual(["revoke displaced", "grant"]);
    expect(walker.player.position[0]).toBe(-50);
  });

  test("when it is moved by a write to its transform", () => {
    const match = new Match();
    const driver = match.driver("cart");
    const { entity } = driver.ref;
    match.world.editor.set(entity, "transform", { position: [LANES.cart + 0.1, 0, 0] });
    match.step(60);
    expect(driver.takeRulings()).toEqual(["revoke displaced", "grant"]);
    expect(match.get(entity, "transform").position[0]).toBeCloseTo(LANES.cart + 0.1, 2);
  });

  test("while its owner is knocked down", () => {
    const match = new Match(NEAR);
    const walker = match.walker([-20, 0, 0]);
    match.world.state.players.hurt(walker.player.entity, 1e9, 0);
    match.step(30);
    expect(walker.takeRulings()).toEqual(["revoke displaced"]);
    match.stepUntil(() => walker.ref);
    expect(walker.player.getsUpAt).toBeUndefined();
  });

  test("at each crossing to and from an instance, and repeats no epoch", () => {
    const match = new Match(NEAR, loadErrands());
    const walker = match.walker([0, 0, 0]);
    const { world } = match;
    const { entity, epoch } = walker.ref;
    world.queueInput({ kind: "press-button", player: entity, mod: "runner", id: "heist" });
    walker.steer(0, 1);
    match.stepUntil(() => world.instanceOf(0) !== undefined);
    match.step(10);
    expect(world.realmOf(0).state.ownership.ownerOf(entity)).toBe(walker.player);
    // Walking north sets off the trigger that wins the mission.
    match.stepUntil(() => world.instanceOf(0) === undefined);
    match.step(30);
    const epochs = walker.rulings.flatMap(({ handover }) => handover?.epoch ?? []);
    expect(walker.takeRulings()).toEqual([
      "revoke displaced",
      "grant",
      "revoke displaced",
      "grant",
    ]);
    expect(epochs[0]).toBeGreaterThan(epoch);
    expect(epochs[1]).toBeGreaterThan(epochs[0]);
  });
});

test("a vehicle's handover carries its components and keyvalues, and a refit brings another", () => {
  const match = new Match(NEAR);
  const driver = match.driver("open");
  const kv = { build: { tune: {} } };
  const entry = { op: "modify", target: iid("open", "track"), set: { kv } };
  const change = { layer: "overlay", author: "track", source: "test", entry };
  match.world.queueInput({ kind: "change-layer", change });
  match.step(10);
  const [{ reason, handover }] = driver.rulings;
  expect([reason, JSON.parse(handover.keyvalues)]).toEqual(["refitted", kv]);
  expect(handover.components.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["vehicles:car", "vehicles:running", "wreck"]),
  );
});

describe("in the kernel", () => {
  const match = new Match(NEAR);
  const { slot, ref } = match.driver("open");
  const { world } = match;
  const copy = () => World.restore(track.modSet, world.snapshot(), { clock: false });
  const hashAfter = (...inputs) => {
    const other = copy();
    for (const input of inputs) other.queueInput(input);
    other.step();
    return other.hash();
  };
  const motion = motionOf(world.state, ref.entity);
  const move = { kind: "move-body", slot, ...ref, motion };
  motion.lanes[0] += 1;

  test("who owns what is hashed, and only a replay opens a save with its owners", () => {
    expect(copy().hash()).toBe(world.hash());
    expect(hashAfter({ kind: "release-body", slot })).not.toBe(hashAfter());
    const ownerIn = (options) =>
      openSave(track.modSet, saveWorld(world), options).world.state.ownership.ownerOf(ref.entity);
    expect(ownerIn({ isReplay: true })?.slot).toBe(slot);
    expect([ownerIn({}), ownerIn({ isPortable: true })]).toEqual([undefined, undefined]);
  });

  test("an input that is stale, unsound or out of bounds changes nothing", () => {
    const unsound = { kind: "driving", lanes: motion.lanes.with(7, Infinity) };
    const grant = { kind: "grant-body", slot };
    const ignored = [
      { ...move, epoch: ref.epoch - 1 },
      { ...move, motion: unsound },
      { ...grant, ...ref, epoch: ref.epoch - 1 },
      { ...grant, entity: placed(world, "wall"), epoch: 9 },
    ];
    const moved = hashAfter(move);
    expect(hashAfter(...ignored)).toBe(hashAfter());
    expect(moved).not.toBe(hashAfter());
    const workings = workingsOf(world.state, ref.entity);
    expect(hashAfter({ ...move, workings: workings.map(() => 0.5) })).not.toBe(moved);
    expect(hashAfter({ ...move, workings: workings.map(() => 2) })).toBe(moved);
  });
});

test("steps that skip, repeat or hold an input for no step of theirs are refused", () => {
  const referee = new Referee(World.start(track.modSet, { clock: false }), () => {});
  const steps = (first: number, inputs = []) => referee.steps(0, { first, count: 2, inputs });
  const stray = { offset: 2, input: { kind: "action", action: "jump", isDown: true } };
  expect([steps(0), steps(4), steps(0), steps(2, [stray]), steps(2)]).toEqual([
    true,
    false,
    false,
    false,
    true,
  ]);
});

const SLOTS = 3;
const ACTS = ["claim", "claim", "sit", "sit", "exit", "respawn", "leave", "drop", "stall"];
const act = fc.record({
  what: fc.constantFrom(...ACTS),
  slot: fc.nat(SLOTS - 1),
  choice: fc.nat(7),
  delayTicks: fc.nat(12),
  thenTicks: fc.nat(4),
});

/**
 * Guests who go on reporting every body that they were ever granted, from a place of their own.
 * Rulings and claims are delayed each by itself, so they overtake one another.
 */
function scramble(acts) {
  const moves = [];
  const world = World.start(track.modSet, { clock: false, onInput: (one) => moves.push(one) });
  const { state } = world;
  const cart = placed(world, "cart");
  const guests = Array.from({ length: SLOTS }, () => ({ sent: 0, refs: [], stalledUntil: 0 }));
  const [granted, seen] = [new Map(), { moves: 0, cartOwners: new Set() }];
  let [later, delayTicks] = [[], 0];
  const delay = (run) => later.push({ tick: world.tick + delayTicks, run });
  const referee = new Referee(world, (slot, { handover }) => {
    if (!handover) return;
    const { entity, epoch } = handover;
    expect(granted.has(`${entity} ${epoch}`), "an epoch is granted once").toBe(false);
    granted.set(`${entity} ${epoch}`, slot);
    delay(() => guests[slot].refs.push({ entity, epoch }));
  });

  const send = (guest, slot: number) => {
    const ref = guest.refs.at(-1 - (world.tick % 2)) ?? guest.refs.at(-1);
    const motion = state.entities.groupOf(ref?.entity) && motionOf(state, ref.entity);
    if (motion?.lanes) motion.lanes[0] += 0.006;
    else if (motion) motion.position = motion.position.with(0, motion.position[0] + 0.006);
    const report = motion ? { ...ref, motion } : undefined;
    referee.steps(slot, { first: guest.sent++, count: 1, inputs: [], report });
  };

  const tick = () => {
    for (const { run } of later.filter((one) => one.tick <= world.tick)) run();
    later = later.filter((one) => one.tick > world.tick);
    for (const [slot, guest] of guests.entries())
      if (world.tick >= guest.stalledUntil) send(guest, slot);
    const ownersBefore = new Map(state.ownership.titles.map((one) => [one.entity, { ...one }]));
    referee.tick();
    world.step();
    for (const { kind, slot, entity, epoch } of moves.splice(0)) {
      if (kind !== "move-body") continue;
      assert.equal(granted.get(`${entity} ${epoch}`), slot);
      assert.equal(ownersBefore.get(entity).epoch, epoch);
      seen.moves++;
    }
    const holders = state.players.all.filter((one) => state.ownership.heldBy(one));
    const bodies = holders.map((one) => state.ownership.heldBy(one).entity);
    assert.equal(new Set(bodies).size, bodies.length);
    assert.deepEqual(
      bodies,
      holders.map(({ seat, entity }) => seat?.entity ?? entity),
    );
    if (bodies.includes(cart)) seen.cartOwners.add(state.ownership.ownerOf(cart).slot);
  };

  for (const { what, slot, choice, ...timing } of acts) {
    const player = state.players.inSlot(slot);
    const at = { position: [LANES.cart + 2, 0, slot] };
    const entity = choice < 3 ? cart : (state.players.inSlot(choice - 3) ?? player)?.entity;
    delayTicks = timing.delayTicks;
    if (!player) {
      world.queueInput({ kind: "join", slot, name: "", at });
      delay(() => referee.claim(slot, { entity: state.players.inSlot(slot)?.entity, epoch: 0 }));
    } else if (what === "claim") {
      const epoch = state.ownership.epochOf(entity);
      delay(() => referee.claim(slot, { entity, epoch }));
    } else if (what === "sit") {
      if (!state.players.occupantOf(cart, choice % 2)) sit(state, player, cart, choice % 2);
    } else if (what === "exit") {
      for (const isDown of [true, false])
        world.queueInput({ kind: "action", slot, action: "use", isDown });
    } else if (what === "stall") guests[slot].stalledUntil = world.tick + 10 * choice;
    else if (what === "drop") referee.leave(slot);
    else world.queueInput({ kind: what, slot });
    for (let done = 0; done <= timing.thenTicks; done++) tick();
  }
  world.release();
  return seen;
}

test("no body ever has two owners, however claims, grants, exits and departures cross", () => {
  let [moves, contests] = [0, 0];
  const property = fc.property(fc.array(act, { minLength: 60, maxLength: 60 }), (acts) => {
    const seen = scramble(acts);
    moves += seen.moves;
    if (seen.cartOwners.size > 1) contests++;
  });
  fc.assert(property, { seed: 10, numRuns: 12 });
  expect(moves).toBeGreaterThan(300);
  expect(contests).toBeGreaterThan(4);
});
