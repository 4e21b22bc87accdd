// Dialogue at the limits of its schemas. A fault in the dialogue mod makes `greet` throw.
import { expect, test } from "vitest";
import { CONCEPT, line, ruleSaying, times, worldWithDialogue } from "../fixtures/many-rules.ts";

const long = (index: number) => `${index}`.padEnd(64, "語");
const longId = (kind: string, index: number) => `greedy:${kind}/${`n${index}`.padEnd(100, "x")}`;
const longest = { key: "speaker.voice", op: "nin", value: times(16, long) };
const modest = ruleSaying("modest", "fine", [{ key: "event.isModest", op: "exists", weight: 1e6 }]);

const COSTLY = {
  "the longest criteria": [
    { kind: "criterion", id: longId("crit", 0), ...longest },
    ...times(150, (n) =>
      ruleSaying("greedy", n, [
        ...times(31, () => longId("crit", 0)),
        { key: "event.no", op: "exists" },
      ]),
    ).flat(),
  ],
  "the longest responses, in which only the last line suits": [
    ...times(256, (n) =>
      line(longId("line", n), {
        text: "語".repeat(1000),
        speaker: n < 255 ? times(16, long) : "*",
      }),
    ),
    { kind: "response", id: "greedy:resp/all", lines: times(256, (n) => longId("line", n)) },
    ...times(200, (n) => ({
      kind: "rule",
      id: longId("rule", n),
      concept: CONCEPT,
      criteria: [],
      response: "greedy:resp/all",
      remember: Object.fromEntries(times(8, (key) => [`k${key}`.padEnd(64, "y"), long(n)])),
    })),
  ],
  "more rules than a mod may have": [
    ...ruleSaying("greedy", "one", []),
    ...times(45_000, (n) => ({
      kind: "rule",
      id: `greedy:rule/n${n}`,
      concept: CONCEPT,
      response: "greedy:resp/rone",
      once: "speaker",
      criteria: [{ key: `event.n${n}`, op: "exists" }],
    })),
  ],
};

test.each(Object.entries(COSTLY))("a mod with %s silences no other", async (_, greedy) => {
  const { world, greet } = await worldWithDialogue({ greedy, modest });
  const kv = { voice: "plain", facts: "a;".repeat(128) };
  const [theirs, ours] = ["greedy", "modest"].map((owner) =>
    world.place("core:logic/speaker", { owner, kv }),
  );
  for (let round = 0; round < 5; round++) {
    greet(theirs, ...times(40, (n) => `memory.n${n}=${"語;".repeat(n)}`));
    greet(theirs);
    expect(greet(ours, "event.isModest")).toBe("modest:line/rfine");
  }
  expect(world.mod()).toMatchObject({ status: "running", faults: [] });
});

test("a mod's first rule that asks for a fact which the world never has is logged", async () => {
  const asking = (key: string, index: number) => ruleSaying("aa", index, [{ key, op: "exists" }]);
  const keys = ["world.rain", "player.health", "event.any", "world.rian", "player.name"];
  const { world } = await worldWithDialogue({ aa: keys.flatMap(asking) });
  world.step();
  expect(world.log.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^aa:rule\/r3 asks about "world.rian".* world.rain, /),
  ]);
});
