import fc from "fast-check";
import { expect, test } from "vitest";
import { Recorder } from "../../../host/runtime/recording/recorder.ts";
import {
  CRATE,
  change,
  forgeIn,
  loadYard,
  POND,
  POST,
  removal,
  thing,
  townId,
  weld,
} from "../../fixtures/forge-yard.ts";
import { playbackOf } from "../../fixtures/recorded-yard.ts";
import { reopen } from "../../fixtures/saved-harbour.ts";
import { wire } from "../../fixtures/wired-world.ts";

const YARD = loadYard();
const CLASSES = [CRATE, POST, "relay", "relay", "counter", "timer"];
const NAMES = ["door", "door2", "lamp"];
const WIRES = [
  "OnUser1 > $.Trigger",
  "OnKilled > $.Kill",
  "OnTrigger > $.FireUser1",
  "OnUse > $.Enable",
];

const pick = <T>(list: T[], n: number) => list[n % list.length];
const spot = (n: number) => [(n % 7) * 2.5, 0.5 + (n % 3), (n % 5) * 2.5];
const connTo = (target: string, n: number) => wire(pick(WIRES, n).replace("$", target));

/** Each makes a request from two things that stand, and a number. Many will be refused. */
const MOVES = [
  (_a, _b, n) => [thing("x", pick(CLASSES, n), { name: pick(NAMES, n >> 3) }, spot(n))],
  (a, _b, n) => [
    thing("x", pick(CLASSES, n), { parent: a }, spot(n)),
    thing("y", CRATE, {}, spot(n + 1)),
    weld("#y", "@world"),
  ],
  (a, _b, n) => [change(a, { at: { world: spot(n), rot: [0, 0.6, 0, 0.8] } })],
  (a, b, n) => [change(a, { conns: [connTo(b, n)] })],
  (a, _b, n) => [change(a, { conns: [connTo(pick([...NAMES, "door*", "*"], n >> 2), n)] })],
  (a, _b, n) => [change(a, { name: pick(NAMES, n) })],
  (a, _b, n) => [change(a, { class: pick([CRATE, POST, "core:logic/relay"], n) })],
  (a, _b, n) => [change(a, { kv: pick([{ count: n % 9 }, { startDisabled: true }], n) })],
  (a, _b, n) => [change(a, {}, { unset: [pick(["kv", "name", "parent", "conns"], n)] })],
  (a, b) => [change(a, { parent: b })],
  (a, b) => [weld(a, b)],
  (a) => [removal(a)],
].map(
  (make) =>
    (who, ...picks) =>
      who.ask("apply", { entries: make(...picks) }),
);

const ACTS = [
  ...MOVES,
  ...MOVES.slice(0, 2),
  (who) => who.ask("undo"),
  (who) => who.ask("redo"),
  (who, a) => who.ask("revert", { iids: [a] }),
  (who, a) => who.ask("fire", { iid: a, input: "Kill" }),
  (who, a, b, n) => {
    const { clip } = who.ask("copy", { iids: [a, b] });
    return who.ask("paste", { clip, at: { position: spot(n), rotation: [0, 0, 0, 1] } });
  },
];

const script = fc.array(fc.tuple(fc.nat(ACTS.length - 1), fc.nat(999), fc.nat(999), fc.nat(999)), {
  minLength: 30,
  maxLength: 40,
});

/** Some edits share a tick. */
function play(yard, acts, whoFor = (_n: number) => yard.owner) {
  for (const [act, a, b, n] of acts) {
    const ids = [townId("crate"), ...yard.owner.ask("feed").things.map(({ iid }) => iid)];
    ACTS[act](whoFor(n), pick(ids, a), pick(ids, b), n);
    yard.step(n % 3);
  }
  yard.step();
}

/** As the kernel has it, and not the forge. */
const placed = ({ state }) =>
  state.instances.all.map(({ entity }) => state.instances.labelOf(entity)).sort();

test("undoing every edit restores the layer's hash, and redoing them all restores the other", () => {
  let steps = 0;
  fc.assert(
    fc.property(script, script, (earlier, later) => {
      const first = forgeIn(YARD);
      play(first, earlier.slice(0, 12));
      // A forge that has no history of what is there.
      const yard = forgeIn(YARD, reopen(first.world, YARD.modSet).world);
      const { owner } = yard;
      const before = owner.layer().hash;
      expect(before).toBe(first.owner.layer().hash);
      play(yard, later);
      const after = owner.layer().hash;
      let undone = 0;
      for (; owner.status().undo; undone++) owner.must("undo");
      expect(owner.layer().hash).toBe(before);
      for (let n = 0; n < undone; n++) owner.must("redo");
      expect(owner.layer().hash).toBe(after);
      owner.ask("restart", { iids: owner.ask("feed").things.map(({ iid }) => iid) });
      yard.step();
      expect(placed(yard.world)).toEqual(
        owner
          .ask("feed")
          .things.map(({ iid }) => iid)
          .sort(),
      );
      steps += undone;
    }),
    { seed: 11, numRuns: 6 },
  );
  expect(steps).toBeGreaterThan(50);
});

test("whatever buddies do to a layer, it loads as a packaged mod, and its recording replays", async () => {
  await fc.assert(
    fc.asyncProperty(script, async (acts) => {
      const yard = forgeIn(YARD);
      const { owner, ann, world } = yard;
      const recorder = new Recorder();
      owner.must("buddy", { account: "ann", isBuddy: true });
      const whoFor = (n: number) => (n % 4 === 0 ? ann : owner);
      play(yard, acts.slice(0, 15), whoFor);
      recorder.begin(world, YARD);
      play(yard, acts.slice(15), whoFor);

      const { source, entries, uses, touches } = owner.layer();
      const id = "made:overlay/main";
      const overlay = JSON.stringify({ kind: "overlay", id, layer: "overlay", entries });
      const documents = [JSON.parse(overlay.replaceAll(source, id))];
      loadYard({}, { made: { documents, depends: uses, manifest: { touches } } });

      const { playback } = playbackOf((await recorder.pack()).file);
      while (playback.tick < world.tick) playback.step();
      expect(playback.divergence).toBeUndefined();
      expect(playback.world.hash()).toBe(world.hash());
    }),
    { seed: 12, numRuns: 3 },
  );
});

const craftedEntry = fc.oneof(
  fc
    .record(
      {
        class: fc.constantFrom(
          CRATE,
          POST,
          POND,
          "core:entity",
          "core:logic/timer",
          "no:such/thing",
        ),
        name: fc.constantFrom("rude", "a b"),
        kv: fc.constantFrom({ sign: "rude" }, { interval: 0.01 }, { count: 10 }, { count: 1 }),
        parent: fc.constantFrom("#0", townId("post"), "builder_1:overlay/forge#post-1"),
        reset: fc.constant({ mode: "wipe" }),
        conns: fc.constantFrom(
          ...["#0", "!self", townId("crate"), "builder_1:overlay/forge#post-1"].map((target) => [
            wire(`OnKilled > ${target}.Kill`),
          ]),
          [wire("OnKilled > !self.AddOutput", { param: "OnUser1 x:Kill" })],
        ),
      },
      { requiredKeys: ["class"] },
    )
    .chain((all) =>
      fc.subarray(Object.keys(all), { maxLength: 2 }).map((keys) => ({
        op: "place",
        class: all.class,
        at: { world: [0, 0, 0] },
        ...Object.fromEntries(keys.map((key) => [key, all[key]])),
      })),
    ),
  fc.constant({ op: "place", class: CRATE, at: { world: [0, 0, 0] } }),
  fc
    .constantFrom("#0", townId("crate"), "builder_1:overlay/forge#post-1")
    .map((a) => ({ op: "weld", a, b: "@world" })),
);

test.each([{}, { kids: true }])(
  "a crafted clip or proposal passes only as single placements would: %o",
  (settings) => {
    const { ann, bob, step } = forgeIn(loadYard({ ...settings, maxEntities: 2 }));
    bob.build(thing("post", POST));
    const at = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
    const verdicts = new Set();
    fc.assert(
      fc.property(fc.array(craftedEntry, { minLength: 1, maxLength: 3 }), (crafted) => {
        const entries = crafted.map((entry, n) => ({ ...entry, iid: `#${n}` }));
        const pasted = ann.ask("paste", {
          clip: { kind: "clip", format: 1, entries },
          at,
          isTrial: true,
        });
        const proposed = ann.ask("check", { entries, agent: "pal" });
        let first = "#0";
        const singly = entries.every((entry) => {
          const reply = ann.ask("apply", {
            entries: [JSON.parse(JSON.stringify(entry).replaceAll('"#0"', `"${first}"`))],
          });
          first = reply.made?.["#0"] ?? first;
          return reply.ok;
        });
        expect([pasted.ok, proposed.ok]).toEqual([singly, singly]);
        verdicts.add(pasted.problems?.[0].code);
        ann.ask("clear");
        step(4);
      }),
      { seed: 13, numRuns: 80 },
    );
    expect([...verdicts]).toEqual(
      expect.arrayContaining([undefined, "read-only", "out-of-scope", "over-budget"]),
    );
  },
);

/** The value with one of its parts, counted from the outside in, replaced. */
function mutated(value, position: number, replacement) {
  let count = 0;
  return JSON.parse(
    JSON.stringify(value, (_, part) => (count++ === position ? replacement : part)) ?? "null",
  );
}

test("any JSON gets an answer, and a refusal changes nothing", () => {
  const yard = forgeIn(YARD);
  const { owner, forge } = yard;
  const { a } = owner.build(thing("a", POST, { name: "a" }));
  const wired = thing("x", POST, {
    kv: { count: 1 },
    parent: a,
    conns: [wire("OnUse > a*.Kill", { param: 1, delay: 1 })],
  });
  const at = { position: [1, 2, 3], rotation: [0, 0, 0, 1] };
  const sound = [
    {
      kind: "apply",
      entries: [wired, weld("#x", a), change(a, { name: "b" }, { unset: ["kv"] })],
      agent: "pal",
      into: "builder_1",
    },
    { kind: "paste", clip: { kind: "clip", format: 1, entries: [wired] }, at },
    { kind: "copy", iids: [a], anchor: at },
    { kind: "fire", iid: a, input: "FireUser1", value: 1 },
    { kind: "feed", cursor: [1, 2, 3, 4] },
    { kind: "buddy", account: "ann", isBuddy: true },
    { kind: "restart", iids: [a] },
    { kind: "layer", builder: "builder_1" },
  ];
  const odd = fc.constantFrom(
    "__proto__",
    "constructor",
    "#x",
    "\ud800",
    `\${a}`,
    "@world",
    "gen#x",
    1e308,
    -0,
    [[]],
    JSON.parse('{"__proto__":{}}'),
  );
  const request = fc.oneof(fc.jsonValue(), {
    weight: 9,
    arbitrary: fc
      .tuple(
        fc.constantFrom(sound[0], sound[0], sound[1], ...sound),
        fc.nat(999),
        fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
      )
      .map(([one, n, value]) =>
        mutated(one, n % (JSON.stringify(one).split(/[,[{]/).length + 1), value),
      ),
  });
  const { hash } = owner.layer();
  fc.assert(
    fc.property(request, (one) => {
      const reply = forge.ask({ account: "olive", name: "Olive", isOwner: true }, one);
      if (!reply.ok) expect(reply.reason).toMatch(/\w/);
      yard.step();
      if (reply.ok && reply.label) owner.must("undo");
      expect(owner.layer().hash).toBe(hash);
    }),
    { seed: 14, numRuns: 200 },
  );
  expect(reopen(yard.world, YARD.modSet).report.isExact).toBe(true);

  const deep = JSON.parse(`${"[".repeat(20_000)}${"]".repeat(20_000)}`);
  const extremes = [
    undefined,
    { kind: "apply", entries: [deep] },
    { kind: "apply", entries: ["x".repeat(70_000)] },
  ];
  expect(extremes.map((one) => forge.ask(yard.owner, one).problems[0].code)).toEqual([
    "bad-request",
    "bad-request",
    "too-large",
  ]);
});
