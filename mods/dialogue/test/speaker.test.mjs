import assert from "node:assert/strict";
import { test } from "node:test";
import { addSpeaker, ask, heard, openInn } from "./inn.mjs";

function play(world, speaker, line) {
  world.fire(speaker, "PlayVoice", line);
  world.step();
  return heard(world);
}

test("a speaker says a line where it stands, and its outputs carry a conversation on", async () => {
  const world = await openInn();
  const first = world.instance("inn:overlay/duet#first");
  world.fire(first, "PlayVoice", "inn:line/a");
  world.step();
  assert.deepEqual(world.takePlayed(), [
    { kind: "speech", id: "inn:line/a", entity: first, position: [90, 0, 0], radiusM: 15 },
  ]);
  world.step(90);
  assert.deepEqual(heard(world), []);
  world.step(10);
  assert.deepEqual(heard(world), ["b"]);
  const outputs = world.io.filter(({ output }) => output).map(({ output }) => output);
  assert.deepEqual(outputs, ["OnPlayed", "OnFinished"]);
});

test("a speaker says nothing that is not a line, not for its voice, or too strong", async () => {
  const world = await openInn();
  const [reedy, deep] = [
    addSpeaker(world, { voice: "reedy" }),
    addSpeaker(world, { voice: "deep" }),
  ];
  for (const line of ["inn:line/bass", "inn:line/curse", "inn:line/none", "inn:resp/round"]) {
    assert.deepEqual(play(world, reedy, line), []);
    assert.equal(world.get(reedy, "speaker").isSpeaking, false);
  }
  assert.deepEqual(play(world, deep, "inn:line/bass"), ["bass"]);
});

test("a rules12 world never plays a strong line in 10,000 draws, and falls back on a milder rule", async () => {
  const toasts = async (preset, count) => {
    const world = await openInn(preset);
    const speakers = Array.from({ length: 4 }, () => addSpeaker(world));
    const lines = [];
    while (lines.length < count) {
      assert.ok(world.tick < count, "the speakers have fallen silent");
      world.fire(speakers[0], "SetFact", "event.isAngry=true");
      for (const speaker of speakers) world.fire(speaker, "Speak", "inn:concept/toast");
      world.step();
      lines.push(...heard(world));
    }
    return [...new Set(lines)].sort();
  };
  assert.deepEqual(await toasts("rules12", 10_000), ["blast", "cheers"]);
  assert.deepEqual(await toasts("rules18", 40), ["blast", "cheers", "curse", "oath"]);
});

test("a mod with a thousand chattering speakers holds up another's for only a few ticks", async () => {
  const world = await openInn();
  const crowd = Array.from({ length: 1000 }, () => addSpeaker(world, {}, "heckler"));
  const speaker = addSpeaker(world);
  const lines = [];
  for (let tick = 0; tick < 40; tick++) {
    for (let n = 0; n < 250; n++) {
      world.fire(crowd[(250 * tick + n) % 1000], "Speak", "inn:concept/toast");
    }
    if (tick === 10) world.fire(speaker, "Speak", "inn:concept/order");
    world.step();
    lines.push(...heard(world));
  }
  assert.equal(lines.filter((line) => line === "plain").length, 1);
  assert.ok(lines.length > 40);
});

test("facts of any shape are taken without a fault", async () => {
  const world = await openInn();
  const speaker = addSpeaker(world, { facts: "a;".repeat(400) });
  const odd = ["", "=", "memory.", "memory.=;==", "event.;;;", `memory.${"é;".repeat(100)}`];
  assert.equal(ask(world, speaker, "order", ...odd, `event.coins=${"9".repeat(60)}`), "rich");
  assert.match(world.log[0].text, /SetFact takes/);
});

test("a relay that has the component, but not from its class, says nothing", async () => {
  const world = await openInn();
  const components = { speaker: { isWaiting: true, wanted: "inn:line/a" } };
  const relay = world.place("core:logic/relay", { owner: "inn", components });
  world.step(2);
  assert.deepEqual([heard(world), world.get(relay, "speaker").isWaiting], [[], false]);
  assert.deepEqual(world.mod().faults, []);
});
