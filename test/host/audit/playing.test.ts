import { describe, expect, test } from "vitest";
import { CUBE, siteOf } from "../../fixtures/client-library.ts";
import { part } from "../../fixtures/physics-world.ts";
import { audited, packageOf, replayed, TINY } from "./audited.ts";

const failIf = (condition: string) => `(if ${condition} (then unreachable))`;
const HAS_ROWS = "(call $queries.count (i32.const 0))";
const overRows = (component: string, run: string) => ({
  main: { reads: [component], queries: { Rows: { with: [component] } }, run },
});
const SEAT = [{ pos: [0, 0.3, 0], facing: [0, 0, -1], pose: "sit", driver: true }];
/** The last action's bit, among those that the controller of the first row holds down. */
const HOLDS_ALT = `(if ${HAS_ROWS} (then
  (call $queries.entities (i32.const 0) (out))
  (call $input.controls (i32.load (out-pointer)) (out))
  (if (out-length) (then ${failIf("(f32.eq (f32.load offset=8 (out-pointer)) (f32.const 32))")}))))`;

const withThing = (thing: object, run: string, caps: string[] = []) => ({
  caps: ["entity.read", ...caps],
  components: { tag: {} },
  classes: { thing: { ...thing, components: { "aa:tag": {}, ...thing.components } } },
  systems: {
    main: {
      ...overRows("aa:tag", run).main,
      eventsIn: Object.keys(thing.io?.inputs ?? {}),
      queries: { Own: { with: ["aa:tag"], own: true } },
    },
  },
});

const MISSION = {
  kind: "mission",
  id: "aa:mission/go",
  type: "rails",
  placement: "prefer_shared",
  players: [2, 4],
  layer: [
    {
      op: "place",
      iid: "aa:mission/go#goal",
      name: "goal",
      class: "core:logic/relay",
      at: { world: [9, 0, 9] },
    },
  ],
  objectives: [
    { id: "go", text: "aa:strings/all/go", done: { on: { target: "goal", output: "OnTrigger" } } },
  ],
  script: { system: "aa:system/main", caps: [] },
};
const scripted = (mission: object) => ({
  caps: [],
  systems: { main: { run: "unreachable" } },
  documents: [
    { ...MISSION, ...mission },
    { kind: "strings", id: "aa:strings/all", entries: { go: "Go" } },
  ],
});

// Each goes wrong only when one thing is done to it, so its fault shows that that was done.
test.each([
  ["spawns its classes", withThing({}, failIf(HAS_ROWS))],
  [
    "fires their inputs",
    withThing({ io: { inputs: { Ring: "int" } } }, failIf("(call $io.count)"), ["io.listen"]),
  ],
  [
    "sits in its seats, and presses each action",
    withThing({ parts: [CUBE], components: { seat: SEAT } }, HOLDS_ALT, ["input.read"]),
  ],
  [
    "picks up its tools, and presses each action",
    withThing({ parts: [CUBE], components: { tool: {} } }, HOLDS_ALT, ["input.read"]),
  ],
  [
    "presses its buttons",
    {
      caps: ["ui.widgets"],
      systems: {
        hear: {
          eventsIn: ["ButtonPressed"],
          run: failIf(`(call $events.count (event "ButtonPressed"))`),
        },
        show: { phase: "post", run: `(call $ui.button (i32.const 0) (text "Go") (text "go"))` },
      },
    },
  ],
  ["opens a mission that has no place, with a party of two", scripted({})],
  [
    "opens a private mission at its ring",
    scripted({ placement: "private_only", start: { at: { world: [40, 0, 40] }, radiusM: 4 } }),
  ],
  [
    "starts a gamemode, stops it, and starts it again",
    {
      caps: [],
      manifest: { role: "gamemode" },
      systems: {
        main: {
          eventsIn: ["Started"],
          run: failIf(`(i32.mul (call $time.tick) (call $events.count (event "Started")))`),
        },
      },
    },
  ],
  ["plays for twenty seconds", { systems: { main: { run: "(at-tick 1199 unreachable)" } } }],
])("it %s", async (_, mod) => {
  const { errors, recordings } = await audited(packageOf("aa", mod));
  expect(errors).toMatchObject([{ code: "fault-trap", recording: "play.myrec" }]);
  expect(errors[0].tick).toBeGreaterThan(0);
  const replay = await replayed(recordings.get("play.myrec"));
  expect(replay.faultsOf("aa")).toMatchObject([{ kind: "trap", tick: errors[0].tick }]);
});

test("a seat that no player can reach is said to be untested", async () => {
  const seat = [{ ...SEAT[0], pos: [0, 30, 0] }];
  const mod = { classes: { perch: { parts: [CUBE], components: { seat } } } };
  const { report, finding } = await audited(packageOf("aa", mod));
  expect(report).toMatchObject({
    verdict: "pass",
    play: { acts: { seats: { found: 1, done: 0 } } },
  });
  expect(finding("not-exercised").message).toContain('could not sit in "aa:class/perch"');
});

describe("whose fault it is", () => {
  const lib = packageOf("lib", {
    components: { part: {} },
    systems: overRows("lib:part", failIf(HAS_ROWS)),
  });

  test("a provider with no classes meets a stranger's, and a fault that they cause is a warning", async () => {
    const { report, finding } = await audited(lib);
    expect(report.verdict).toBe("pass");
    expect(report.play.systems).toMatchObject([{ id: "lib:system/main", rowsPeak: 1 }]);
    expect(finding("upset-by-stranger").message).toMatch(/^lib trapped in system "main"/);
  });

  test("data that makes a dependency fault fails", async () => {
    const mod = { depends: ["lib"], classes: { car: { components: { "lib:part": {} } } } };
    const { errors, recordings } = await audited(packageOf("aa", mod), { dependencies: [lib] });
    expect(errors).toMatchObject([{ code: "upsets-other-mod" }]);
    const replay = await replayed(recordings.get(errors[0].recording));
    expect(replay.faultsOf("lib")).toMatchObject([{ kind: "trap", blamed: "aa" }]);
  });

  test("a dependency's own fault is a warning", async () => {
    const broken = packageOf("lib", { systems: { main: { run: "unreachable" } } });
    const { report } = await audited(packageOf("aa", { depends: ["lib"] }), {
      dependencies: [broken],
    });
    expect(report).toMatchObject({ verdict: "pass", findings: [{ code: "other-mod-fault" }] });
  });
});

test("slowness is a wall-clock finding, and its recording replays without a clock", async () => {
  let nowMs = 0;
  // Every reading is 30 ms after the last: too slow for a mod, and not for the physics.
  const clock = () => (nowMs += 30);
  const { errors, recordings } = await audited(packageOf("aa", TINY), { clock });
  expect(errors).toMatchObject([{ code: "fault-time", isWallClock: true }]);
  expect((await replayed(recordings.get("play.myrec"))).faultsOf("aa")).toMatchObject([
    { kind: "time" },
  ]);
});

test("a mod whose heaps of bodies make the physics slow fails, by the wall clock", async () => {
  let nowMs = 0;
  const clock = () => (nowMs += 532);
  const crate = { parts: [part("root", { physmat: "core:phys/wood" })] };
  const crates = Array.from({ length: 13 * 110 }, (_, n) => [
    `crate${n}`,
    { class: "aa:class/crate", at: [9 * (n % 110), 50, n / 1e4] },
  ]);
  const documents = [siteOf("aa", Object.fromEntries(crates))];
  const zip = packageOf("aa", { classes: { crate }, documents });
  const { errors, report } = await audited(zip, { clock });
  expect(report.play.ticks).toBe(errors[0].tick + 1);
  expect(errors).toMatchObject([
    { code: "slow-bodies", isWallClock: true, recording: "play.myrec" },
  ]);
});

test("a mod with no code whose wires storm passes, and is told that it was held back", async () => {
  const conns = [1, 2].map(() => ({ output: "OnTrigger", target: "loop", input: "Trigger" }));
  // The audit triggers the newest relay. A storm is dear to play, so this one comes late.
  const site = siteOf("aa", {
    loop: { class: "core:logic/relay", conns },
    fuse: { class: "core:logic/relay", conns: [{ ...conns[0], delay: 16 }] },
  });
  const { report, finding } = await audited(packageOf("aa", { documents: [site] }));
  expect(report.verdict).toBe("pass");
  expect(finding("held-back").message).toContain("budget of 256 deliveries");
});
