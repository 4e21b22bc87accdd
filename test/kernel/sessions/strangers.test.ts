// The runner has a grant. A mission that it runs has only what its own author has.
import { expect, test } from "vitest";
import { invalid } from "../../../kernel/mod/fault.ts";
import { place, wire } from "../../fixtures/wired-world.ts";
import {
  DOOR,
  exclusive,
  HighStreet,
  mission,
  SAFE,
  SIREN,
  scripted,
  sharedRead,
  streetModSet,
  streetMods,
  VAULT,
} from "./high-street.ts";

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is a mission's parameter
const MARK = "${mark}";
const marked = { type: "generated", params: { mark: { type: "iid" } } };
const addOutput = (param: string) => wire("OnStart > goal.AddOutput", { param });

const missions = [
  mission("safe", {
    leases: exclusive(SAFE),
    consequences: [{ op: "remove", target: SAFE, reset: { mode: "never" } }],
  }),
  mission("church", { leases: exclusive("CHURCH") }),
  mission("bank", { leases: exclusive("BANK") }),
  mission("any", { ...marked, leases: exclusive(MARK) }),
  mission("reach", {
    ...marked,
    leases: sharedRead(VAULT),
    layer: [{ op: "modify", target: VAULT, set: { conns: [wire("OutValue > !self.Kill")] } }],
    conns: [
      { output: "OnStart", target: MARK, input: "Kill" },
      addOutput("OnUser1 *:Kill"),
      addOutput(`OnUser1 ${SAFE},Kill`),
      addOutput("OnUser1 !activator:Kill"),
      wire("OnStart > goal.FireUser1"),
    ],
  }),
  mission("greedy", { rewards: { money: 1e9 } }),
  mission("grasping", { rewards: { money: 1e9 } }),
  mission("scripted", {
    ...scripted(),
    leases: [...exclusive(DOOR), ...sharedRead(VAULT)],
    state: { fields: { laps: "int" } },
  }),
  mission("lap", { ...scripted(), state: { fields: { laps: "int" } } }),
  mission("meek", { ...scripted(["entity.read"]), leases: exclusive(DOOR) }),
  mission("storm", {
    layer: [place("loop", "relay", { conns: Array(4).fill(wire("OnUser1 > loop.FireUser1")) })],
    conns: [wire("OnStart > loop.FireUser1")],
  }),
];
const modSet = streetModSet(streetMods(missions), {
  rewards: { maxMoney: 100, moneyPerMinute: 3600 },
});

test("what its owner has not marked leasable can be had only in private, even through a parameter", () => {
  const street = new HighStreet(modSet);
  const verdicts = [
    street.open("safe"),
    street.open("church"),
    street.open("any", { params: { mark: SAFE } }),
    street.open("bank"),
  ];
  expect(verdicts).toEqual([...Array(3).fill("needs-instance"), "opened"]);
});

test("another session's layer cannot be leased at all", () => {
  const street = new HighStreet(modSet);
  street.open("bank");
  const request = { slots: [1], params: { mark: "heist:mission/bank#run1.goal" } };
  expect(street.entity(request.params.mark)).toBeDefined();
  expect(street.open("any", request)).toBe("unavailable");
  expect(street.open("any", { ...request, isPrivate: true })).toBe("unavailable");
});

test("winning in private writes nothing to what it could not lease in the shared world", () => {
  const street = new HighStreet(modSet);
  street.open("safe", { isPrivate: true });
  expect(street.winPrivately().results()).toMatchObject([{ outcome: "succeeded" }]);
  expect([street.state.layers.edits.added, street.entity(SAFE) > 0]).toEqual([[], true]);
});

test("its wires reach neither the street, a player, what it only reads, nor another session", () => {
  const street = new HighStreet(modSet);
  street.open("bank", { slots: [1] });
  const others = street.state.instances.all.map(({ entity }) => entity);
  street.open("reach", { params: { mark: SIREN } });
  street.fire(VAULT, "Add", 1).step(4);
  const isGone = (entity: number) => !street.state.entities.groupOf(entity);
  expect([...others, street.player().entity].filter(isGone)).toEqual([]);
  // The wildcard did fire, and found its own.
  expect(street.entity("goal")).toBeUndefined();
  for (const id of [SIREN, SAFE, VAULT]) {
    expect(street.said("heist")).toContain(`${id} is outside its scope`);
  }
});

test("all of a mod's missions pay a player no more than the world's allowance, as it refills", () => {
  const street = new HighStreet(modSet);
  const win = (name: string, slot = 0) => {
    street.open(name, { slots: [slot] });
    return street.end("succeeded", slot).results(slot)[0].money;
  };
  // It refills by 1 a tick, and a win takes three ticks.
  expect([win("greedy"), win("grasping"), win("greedy", 1)]).toEqual([100, 3, 100]);
  street.step(200);
  expect(win("greedy")).toBe(100);
  expect(street.said("heist")).toContain("paid less than it offers");
});

const paint = (id: string) => (street, _, named) =>
  named.set(street.entity(id), "street:paint.coats", 5);
const poke = (id: string) => (street, call) => call.io.fireInput(street.entity(id), "Add", "1", 0);

test.each([
  ["change what it has not leased", "scripted", paint(SAFE), "belongs to street"],
  ["fire what it has not leased", "scripted", poke(SIREN), "may not fire inputs"],
  ["fire what it only reads", "scripted", poke(VAULT), "may not fire inputs"],
  [
    "despawn what it leases",
    "scripted",
    (street, call) => call.entities.despawn(street.entity(DOOR)),
    "may not despawn",
  ],
  ["use a capability that its mission does not list", "meek", paint(DOOR), "may not change"],
])("a script cannot %s, and the fault is its author's", (_, name, act, message) => {
  const street = new HighStreet(modSet);
  street.open(name);
  street.script = (...call) => act(street, ...call);
  street.step();
  expect([street.faults("heist"), street.faults("runner")]).toEqual([
    [expect.stringContaining(message)],
    [],
  ]);
  expect(street.results()).toEqual([{ outcome: "interrupted", money: 0 }]);
});

test("a lease is its script's to use, and not its mod's other systems'", () => {
  const street = new HighStreet(modSet);
  street.open("scripted");
  street.script = (...call) => paint(DOOR)(street, ...call);
  expect(street.step().get(DOOR, "street:paint").coats).toBe(5);
  street.other = ({ io }) => io.fireInput(street.entity(DOOR), "Kill", "", 0);
  expect(street.step().faults("heist")).toEqual([expect.stringContaining("may not fire inputs")]);
});

test("a script cannot end its own session, or claim an objective's reward", () => {
  const street = new HighStreet(modSet);
  street.open("lap");
  street.script = ({ sessions, session }) => {
    sessions.announce(session.entity, 0, "OnDone");
    sessions.end(session.entity, "succeeded");
  };
  expect(street.step().session().done).toEqual([]);
});

test("a script is called for each session, with that one's state, out of its mod's fuel", () => {
  const street = new HighStreet(modSet);
  street.open("lap");
  street.script = (call) => {
    const laps = Number(call.sessions.field(call.session.entity, "laps"));
    call.sessions.setField("laps", `${laps + 1}`);
    call.fuel -= laps === 4 ? 1e7 : 1000;
  };
  street.step(2).open("lap", { slots: [1] });
  expect([0, 1].map((slot) => street.session(slot).fields)).toEqual([[["laps", 3]], []]);
  const [heist, runner] = ["heist", "runner"].map((id) => street.state.mods.named(id));
  street.step();
  expect([heist.fuelBudget - heist.fuelLeft, runner.fuelPeak]).toEqual([2000, 0]);

  street.step();
  expect(street.faults("heist")).toEqual([expect.stringContaining("ran out of fuel")]);
  expect([street.session(0), street.session(1).fields]).toEqual([undefined, [["laps", 1]]]);
});

test("a mission that its runner faults on is interrupted, and the runner goes on with another mod's", () => {
  const errand = JSON.parse(
    JSON.stringify(mission("errand")).replaceAll("heist:mission", "kind:mission"),
  );
  const kind = { depends: ["heist"], documents: [errand] };
  const street = new HighStreet(streetModSet({ ...streetMods(missions), kind }));
  street.open("bank");
  const party = [street.player(1).entity];
  street.asRunner(({ sessions }) => sessions.open({ mission: errand.id, params: {}, party }));
  street.runner = ({ sessions }) => {
    if (sessions.all.some(({ ticket }) => ticket.mission.endsWith("bank")))
      throw invalid("it chokes.");
  };
  const { sessions, mods } = street.step(5).state;
  expect(sessions.running.map(({ ticket }) => ticket.mission)).toEqual([errand.id]);
  expect(mods.named("runner").standing).toMatchObject({ suspended: false, faults: [{ count: 1 }] });
  expect(street.open("bank")).toBe("unavailable");
});

test("a storm of inputs fills its author's queue, and not its runner's", () => {
  const street = new HighStreet(modSet);
  street.open("storm");
  const { switchboard, mods } = street.step(10).state;
  const backlog = (id: string) => switchboard.queueOf(mods.named(id)).size;
  expect([backlog("heist") > 256, backlog("runner")]).toEqual([true, 0]);
});

test("the time that placing and removing its layer takes counts against its author", () => {
  let street: HighStreet;
  // A second passes whenever an entity comes or goes.
  const clock = () => 1000 * (street?.state.entities.populationVersion ?? 0);
  street = new HighStreet(modSet, { clock });
  for (let run = 0; run < 2; run++) {
    street.open("bank");
    street.end("failed");
  }
  street.step();
  const suspended = street.world.mods().filter(({ status }) => status === "suspended");
  expect(suspended.map(({ id }) => id)).toEqual(["heist"]);
});

test("a rules12 world refuses a mod whose mission is above its maxDescriptors", () => {
  const load = (violence: number) => () =>
    streetModSet(streetMods([mission("brawl", { ...scripted(), descriptors: { violence } })]), {
      maxDescriptors: { violence: 2 },
    });
  expect(load(2)).not.toThrow();
  expect(load(3)).toThrow(/rates 3 because of "heist:mission\/brawl"/);
});
