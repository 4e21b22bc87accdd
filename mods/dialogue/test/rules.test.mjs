import assert from "node:assert/strict";
import { test } from "node:test";
import { addSpeaker, ask, openInn } from "./inn.mjs";

test("the rule whose criteria weigh most is used, over facts of every kind", async () => {
  const world = await openInn();
  const [guest, cook] = [addSpeaker(world), addSpeaker(world, { facts: " age = 61; job=cook" })];
  assert.equal(ask(world, cook, "order"), "plain");
  world.join("Ann", { position: [2, 0, 0] });
  assert.equal(ask(world, guest, "order"), "near");
  world.setField("rain", 2);
  assert.equal(ask(world, guest, "order"), "wet");
  assert.equal(ask(world, cook, "order"), "wet-cook");
  assert.equal(ask(world, cook, "order", "event.coins=49.5"), "wet-cook");
  assert.equal(ask(world, cook, "order", "event.coins=50"), "rich");
  assert.equal(ask(world, cook, "order"), "wet-cook", "an event's facts last for one concept");
});

test("each operator compares as its name says, and only absent holds for an unknown fact", async () => {
  const world = await openInn();
  const speaker = addSpeaker(world);
  const operators = "eq ne lt le gt ge in nin exists absent".split(" ");
  const holding = (...facts) =>
    operators.filter((op) => ask(world, speaker, "compare", `event.op=${op}`, ...facts)).join(" ");
  assert.equal(holding("event.x=2.0"), "eq le ge in exists");
  assert.equal(holding("event.x=-3"), "ne lt le nin exists");
  assert.equal(holding("event.x=3"), "ne gt ge nin exists");
  assert.equal(holding("event.x=two"), "ne in exists");
  assert.equal(holding("event.x=2nd"), "ne nin exists");
  assert.equal(holding(), "absent");
});

test("a speaker remembers what its rules tell it to, and forgets the oldest when it is full", async () => {
  const world = await openInn();
  const [speaker, other] = [addSpeaker(world), addSpeaker(world)];
  ask(world, speaker, "round");
  assert.equal(ask(world, speaker, "order"), "plain");
  ask(world, speaker, "round");
  assert.equal(ask(world, speaker, "order"), "regular");
  assert.equal(ask(world, other, "order"), "plain");
  const trivia = (from, to) => Array.from({ length: to - from }, (_, n) => `memory.n${from + n}=1`);
  assert.equal(ask(world, speaker, "order", ...trivia(0, 7)), "regular");
  assert.equal(ask(world, speaker, "order", ...trivia(7, 14)), "regular");
  assert.equal(ask(world, speaker, "order", "memory.last=1"), "plain");
});

test("once and cooldowns hold for the world or for each speaker", async () => {
  const world = await openInn();
  const [one, two] = [addSpeaker(world), addSpeaker(world)];
  const secrets = (...speakers) => speakers.map((speaker) => ask(world, speaker, "secret"));
  assert.deepEqual(secrets(one, two, one, one), [
    "world-secret",
    "own-secret",
    "own-secret",
    "gossip",
  ]);
  assert.deepEqual(secrets(two, one, two, one), ["hint", "hint", undefined, undefined]);
  world.step(60);
  assert.deepEqual(secrets(one, one), ["hint", undefined]);
  world.step(60);
  assert.deepEqual(secrets(two), ["gossip"]);
});

test("a response deals every line that suits the voice before any again, in a seeded order", async () => {
  const dealt = async (seed, voice, count) => {
    const world = await openInn("rules12", { seed });
    const speaker = addSpeaker(world, { voice });
    return Array.from({ length: count }, () => ask(world, speaker, "round"));
  };
  const lines = await dealt("one", "reedy", 30);
  for (let start = 0; start < 30; start += 3) {
    assert.deepEqual(lines.slice(start, start + 3).sort(), ["a", "b", "c"]);
  }
  assert.ok(lines.every((line, index) => line !== lines[index - 1]));
  assert.deepEqual(await dealt("one", "reedy", 30), lines);
  assert.notDeepEqual(await dealt("two", "reedy", 30), lines);
  assert.deepEqual((await dealt("one", "deep", 4)).sort(), ["a", "b", "bass", "c"]);
});

test("rules that tie are as likely as each other", async () => {
  const world = await openInn();
  const speaker = addSpeaker(world);
  const tosses = Array.from({ length: 400 }, () => ask(world, speaker, "coin"));
  const heads = tosses.filter((side) => side === "heads").length;
  assert.ok(Math.abs(heads - 200) < 35, `${heads} of 400`);
});

test("a mod's rules answer for another's speakers only where the concept is open", async () => {
  const world = await openInn();
  const [inns, hecklers] = [addSpeaker(world), addSpeaker(world, {}, "heckler")];
  assert.equal(ask(world, inns, "order", "event.isHeckled"), "plain");
  assert.equal(ask(world, hecklers, "order", "event.isHeckled"), "boo");
  assert.equal(ask(world, hecklers, "order"), undefined);
  assert.equal(ask(world, inns, "toast", "event.isHeckled"), "hiss");
});
