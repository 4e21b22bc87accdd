import { expect, test } from "vitest";
import { locate } from "../../../kernel/sessions/locate.ts";
import { place, wire } from "../../fixtures/wired-world.ts";
import { at, HighStreet, mission, streetModSet, streetMods } from "./high-street.ts";

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: these are missions' parameters
const done = (target: string, output: string) => ({ on: { target, output } });
const text = "heist:strings/en/win";
const add = (output: string, param: number) => wire(`${output} > tally.Add`, { param });

const modSet = streetModSet(
  streetMods([
    mission("job", {
      layer: [
        place("tally", "counter", { kv: { max: 1000 } }),
        place("lever", "relay", { conns: [wire("OnTrigger > goal.Trigger")] }),
        place("alarm", "relay"),
      ],
      conns: [add("OnStart", 1)],
      objectives: [
        { id: "win", text, done: done("goal", "OnTrigger"), conns: [add("OnBegin", 10)] },
        {
          id: "bonus",
          text,
          done: done("heist:mission/job#lever", "OnUser1"),
          conns: [add("OnDone", 100)],
        },
      ],
      fail: { on: [{ target: "alarm", output: "OnTrigger" }] },
    }),
    mission("race", {
      type: "generated",
      params: { gate: { type: "point" }, shop: { type: "reg" }, laps: { type: "int" } },
      layer: [
        place("flag", "relay", { at: { reg: "${gate}", offset: [0, 1, -2] } }),
        place("sign", "relay", { at: { reg: "${shop}", offset: [0, 3, 0] } }),
        place("tally", "counter", { kv: { max: 9, start: "${laps}" } }),
        place("lives", "counter", { kv: { max: 9 } }),
        { op: "modify", target: "heist:mission/race#lives", set: { kv: { start: "${laps}" } } },
      ],
    }),
    mission("mat", {
      layer: [place("mat", "trigger", { ...at(0, 1, 9), kv: { size: [2, 2, 2] } })],
      objectives: [{ id: "win", text, done: done("mat", "OnPlayerEnter") }],
    }),
    mission("pair", { players: [2, 2] }),
    mission("secret", { placement: "private_only" }),
    mission("huge", {
      layer: Array.from({ length: 79 }, (_, index) => place(`n${index}`, "relay")),
    }),
  ]),
);
const RACE = { gate: `5 0 5 ${Math.PI / 2}`, shop: "CHURCH", laps: "3" };

test("two runs of one mission have layers and names of their own", () => {
  const street = new HighStreet(modSet);
  expect([street.open("job"), street.open("job", { slots: [1] })]).toEqual(["opened", "opened"]);
  const age = street.state.tick + 1 - street.session(1).openedTick;
  street.fire("lever", "Trigger", null, 1).step();
  expect(street.session(0).doneAt).toEqual([-1, -1]);
  expect(street.session(1).doneAt).toEqual([age, -1]);

  street.end("failed", 1);
  expect(street.count("tally")).toBe(1);
  expect(street.state.entities.groupOf(street.entity("goal")).owner.id).toBe("heist");
});

test("an objective keeps its latest firing, and a failure its first", () => {
  const street = new HighStreet(modSet);
  street.open("job");
  street.fire("lever", "FireUser1").fire("alarm", "Trigger");
  street.fire("lever", "FireUser1").fire("alarm", "Trigger");
  expect(street.session()).toMatchObject({ doneAt: [-1, 3], failedAt: 2 });
});

test("objectives' connections fire as the runner announces them, and none after it is done", () => {
  const street = new HighStreet(modSet);
  street.open("job");
  const { entity } = street.session();
  street.asRunner(({ sessions }) => {
    sessions.announce(entity, 0, "OnBegin");
    sessions.announce(entity, 1, "OnBegin");
    sessions.announce(entity, 1, "OnDone");
    sessions.announce(entity, 1, "OnDone");
    sessions.announce(entity, 7, "OnDone");
  });
  expect(street.step().count("tally")).toBe(111);
});

test("parameters place things, a point turning its offset, and fill keyvalues", () => {
  const street = new HighStreet(modSet);
  expect(street.open("race", { params: RACE })).toBe("opened");
  const where = (target: string) =>
    locate(street.state, street.session(), target).map((one) => one.map(Math.round));
  // A quarter turn anticlockwise takes north to west.
  expect(where("flag")).toEqual([[3, 1, 5]]);
  expect(where("si*")).toEqual([[40, 3, -20]]);
  expect([where("${gate}"), where("${shop}"), where("nothing")]).toEqual([
    [[5, 0, 5]],
    [[40, 0, -20]],
    [],
  ]);
  expect([street.step().count("tally"), street.count("lives")]).toEqual([3, 3]);
});
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: these are missions' parameters

test.each([
  [{ gate: undefined }, 'its parameter "gate" has no value'],
  [{ gate: "0 NaN 0" }, '"gate" has the type "point"'],
  [{ gate: "1e30 0 0" }, '"gate" has the type "point"'],
  [{ laps: "1.5" }, '"laps" has the type "int"'],
  [{ shop: "MOON" }, "the base world has no MOON"],
  [{ extra: "1" }, 'it has no parameter "extra"'],
])("parameters like %j are refused, and the author is told why", (change, reason) => {
  const street = new HighStreet(modSet);
  const params = JSON.parse(JSON.stringify({ ...RACE, ...change }));
  expect(street.open("race", { params })).toBe("bad-params");
  expect(street.said("heist")).toContain(reason);
  expect(street.state.mods.named("runner").standing.faults).toEqual([]);
});

test("a passer-by does not set off a session's trigger, and one of its party does", () => {
  for (const [slot, isDone] of [
    [0, false],
    [1, true],
  ] as const) {
    const street = new HighStreet(modSet);
    street.open("mat", { slots: [slot] });
    expect(street.step(3).session(slot).doneAt[0] >= 0).toBe(isDone);
  }
});

test("a request is refused for its party, its placement or its mission", () => {
  const street = new HighStreet(modSet);
  expect(street.open("pair")).toBe("wrong-party-size");
  expect(street.open("pair", { slots: [0, 0] })).toBe("wrong-party-size");
  expect(street.open("secret")).toBe("needs-instance");
  expect(street.open("nothing")).toBe("unavailable");
  expect(street.open("job")).toBe("opened");
  expect(street.open("pair", { slots: [1, 0] })).toBe("player-busy");
});

test("an author's layers are placed at 8 entries a tick", () => {
  const street = new HighStreet(modSet);
  street.open("huge");
  const verdicts = Array.from({ length: 10 }, () => street.open("job", { slots: [1] }));
  expect(verdicts).toEqual([...Array(9).fill("later"), "opened"]);
});

test("a session is billed to its author, who pays for the runner's fuel", () => {
  const limits = { carrierFuel: 150_000, placements: 5 };
  const missions = [mission("job"), mission("big", { layer: [place("extra", "relay")] })];
  const street = new HighStreet(streetModSet(streetMods(missions, { limits })));
  const runner = street.state.mods.named("runner");
  street.open("job");
  expect(street.step().state.sessions.running).toHaveLength(1);
  expect(runner.fuelBudget).toBe(runner.limits.fuelPerTick + 100_000);
  expect([runner.liveSpawns, runner.attachments]).toEqual([0, 0]);
  expect(street.open("job", { slots: [1] })).toBe("unavailable");
  expect(street.said("heist")).toContain("carrierFuel of 150,000");
  expect(street.end("failed").step().state.mods.named("runner").fuelBudget).toBe(
    runner.limits.fuelPerTick,
  );
});
