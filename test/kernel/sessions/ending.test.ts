// Leases, and all that follows from an ending.
import { describe, expect, test } from "vitest";
import { invalid } from "../../../kernel/mod/fault.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { reopen, stepped } from "../../fixtures/saved-harbour.ts";
import { place, wire } from "../../fixtures/wired-world.ts";
import {
  at,
  CLOCK,
  DOOR,
  exclusive,
  HighStreet,
  mission,
  SIGN,
  scripted,
  sharedRead,
  streetModSet,
  streetMods,
  URN,
  VAULT,
} from "./high-street.ts";

const toVault = (output: string, more = {}) => ({ output, target: VAULT, input: "Add", ...more });
const tap = (count: number) => {
  const conns = Array(count).fill(wire("OnHitMax > goal.Trigger"));
  return { op: "modify", target: VAULT, set: { conns } };
};
const rubble = (name: string, reset: object) => place(name, "relay", { reset });

const missions = [
  mission("vault", { leases: exclusive(VAULT) }),
  mission("both", { leases: exclusive(DOOR, VAULT) }),
  mission("listen", { leases: sharedRead(VAULT), layer: [tap(1)] }),
  mission("eavesdrop", { leases: sharedRead(VAULT), layer: [tap(255)] }),
  mission("mayhem", {
    ...scripted(),
    leases: exclusive(VAULT, DOOR, URN, CLOCK, SIGN, "BANK"),
    layer: [
      place("cart", "heist:class/cart", at(3, 0, 0)),
      place("post", "heist:class/cart", at(12, 0, 0)),
      { op: "weld", slug: "chain", a: "heist:mission/mayhem#post", b: "@world" },
      place("drip", "timer", {
        kv: { interval: 0.1 },
        conns: [toVault("OnTimer", { delay: 60, param: 1 })],
      }),
      { op: "modify", target: DOOR, set: at(10, 0, 5) },
      { op: "remove", target: CLOCK },
      { op: "building", reg: "BANK", facade: {} },
      tap(1),
    ],
    conns: [
      toVault("OnStart", { param: 2 }),
      toVault("OnStart", { input: "AddOutput", param: "OutValue goal:Trigger" }),
    ],
  }),
  mission("wreck", {
    leases: exclusive(DOOR),
    consequences: [
      { op: "remove", target: DOOR, reset: { mode: "ttl", ttlS: 1 } },
      rubble("tape", { mode: "session" }),
      rubble("dust", { mode: "wipe" }),
      rubble("plaque", { mode: "never" }),
    ],
  }),
  mission("plaque", { consequences: [rubble("plaque", { mode: "never" })] }),
  mission("paid", { rewards: { money: 70 } }),
];
const modSet = streetModSet(streetMods(missions));

describe("leases", () => {
  test("one that is busy refuses them all, and holds none of the others", () => {
    const street = new HighStreet(modSet);
    street.open("vault");
    expect(street.open("both", { slots: [1] })).toBe("needs-instance");
    expect(street.inventory().leases).toEqual([VAULT]);
    expect(street.end("failed").open("both", { slots: [1] })).toBe("opened");
    expect(street.inventory().leases).toEqual([VAULT, DOOR]);
  });

  test.each([
    ["listen", "listen", "opened"],
    ["listen", "vault", "needs-instance"],
    ["vault", "listen", "needs-instance"],
    // The vault has one connection of its own, and room for 256.
    ["eavesdrop", "listen", "needs-instance"],
  ])("while %s runs, %s gets %s", (first, second, verdict) => {
    const street = new HighStreet(modSet);
    expect([street.open(first), street.open(second, { slots: [1] })]).toEqual(["opened", verdict]);
  });

  test("what someone outside the party has hold of is not free", () => {
    const street = new HighStreet(modSet);
    const request = (slot: number) => {
      street.player(1).grip = { entity: street.entity(DOOR) };
      const party = [street.player(slot).entity];
      return { mission: "heist:mission/both", params: {}, party, isPrivate: false };
    };
    const open = (slot: number) =>
      street.asRunner(({ sessions }) => {
        const verdict = sessions.open(request(slot));
        street.player(1).grip = undefined;
        return verdict;
      });
    expect([open(0), open(1)]).toEqual(["needs-instance", "opened"]);
  });
});

/** A mission that has done everything to the street that it can. */
function mayhem() {
  const street = new HighStreet(modSet).step(5);
  const before = street.inventory();
  expect(street.open("mayhem")).toBe("opened");
  const { state } = street;
  street.script = (_, named) => {
    named.spawn("heist:class/jemmy", [5, 1, 5]);
    named.set(street.entity(DOOR), "street:paint.coats", 9);
  };
  street.step().script = ({ stage, io }) => {
    stage.hold({ kind: "marker", position: [0, 0, 0], colour: [1, 0, 0], radiusM: 1 });
    stage.addWidget(0, { kind: "text", text: "Run" });
    io.fireInput(street.entity(VAULT), "Add", "1", 30);
  };
  sit(state, street.player(0), street.entity("cart"), 0);
  state.damage.deal({ entity: street.entity(URN), part: 0, joules: 1e6, instigator: 0 });
  state.physics.shove(street.entity(SIGN), [400, 0, 0], 0);
  return { street: street.step(30), before };
}

function fault(): never {
  throw invalid("it is broken.");
}

const suspending = (mod: string) => (street) => street.input({ kind: "suspend-slow-mod", mod });

describe("an ending", () => {
  test("has something to clear in every part of the inventory", () => {
    const { street, before } = mayhem();
    const during = street.inventory();
    expect(street.faults("heist")).toEqual([]);
    for (const part of ["entities", "changes", "deliveries", "spawns", "inUse", "leases"]) {
      expect(during[part], part).not.toEqual(before[part]);
    }
    for (const id of [VAULT, DOOR, URN, CLOCK, SIGN]) {
      expect(during.things[id], id).not.toEqual(before.things[id]);
    }
    expect(during.shown.map((list) => list.length)).toEqual([1, 1]);
    expect([during.spawns, street.state.physics.welds.broken.size]).toEqual([
      ["street", "heist"],
      1,
    ]);
  });

  test.each([
    ["success", (street) => street.end("succeeded"), "succeeded"],
    ["failure", (street) => street.end("failed"), "failed"],
    ["a disconnection", (street) => street.input({ kind: "leave", slot: 0 }), "abandoned"],
    ["its script's fault", (street) => Object.assign(street, { script: fault }), "interrupted"],
    ["its author's suspension", suspending("heist"), "interrupted"],
    ["its runner's suspension", suspending("runner"), "interrupted"],
    [
      "its script removing the session's entity",
      (street) => {
        street.script = ({ entities, session }) => entities.despawn(session.entity);
      },
      "failed",
    ],
  ])("by %s leaves the street as it was", (_, end, outcome) => {
    const { street, before } = mayhem();
    end(street);
    street.step(15);
    expect(street.inventory()).toEqual(before);
    expect(street.state.sessions.ledger.results).toMatchObject([{ outcome }]);
  });

  test("by evacuation leaves the shared street as it was", () => {
    const { street, before } = mayhem();
    street.input({ kind: "evacuate", session: 1 }).step(15);
    expect([street.world.instanceOf(0), street.inventory()]).toEqual([1, before]);
  });

  test.each([false, true])("after a save (portable: %s) does too", (isPortable) => {
    const { street, before } = mayhem();
    const { world } = reopen(street.world, modSet, { isPortable });
    if (!isPortable) expect(world.hash()).toBe(street.world.hash());
    const later = new HighStreet(modSet, { world }).step(2);
    expect(later.end("failed").step(15).inventory()).toEqual(before);
  });

  test("comes as a save opens, if the mission has changed", () => {
    const { street, before } = mayhem();
    const edited = streetModSet(streetMods([mission("mayhem", scripted())]));
    const { world, said } = reopen(street.world, edited);
    expect(said.join()).toContain("A run of heist:mission/mayhem has ended");
    expect(new HighStreet(edited, { world }).step(15).inventory()).toEqual(before);
  });

  test.each([
    ["heist", "running"],
    ["heist", "away"],
    ["runner", "running"],
    ["runner", "away"],
  ])(
    "comes as a save opens without %s, for one that is %s, and its return revives nothing",
    (mod, where) => {
      const { street, before } = mayhem();
      if (where === "away") street.input({ kind: "evacuate", session: 1 }).step();
      const { [mod]: _, ...others } = streetMods(missions);
      const without = stepped(reopen(street.world, streetModSet(others)).world, 2);
      expect([without.instances.size, without.state.players.all.length]).toEqual([0, 2]);

      const later = new HighStreet(modSet, { world: reopen(without, modSet).world }).step(15);
      expect([later.inventory(), later.state.dormant]).toEqual([before, []]);
      expect(later.results()).toEqual([{ outcome: "interrupted", money: 0 }]);
    },
  );

  test.each(["runner", "other"])("does not come of one fault in the system %s", (system) => {
    const street = new HighStreet(modSet);
    street.open("vault");
    street[system] = fault;
    expect(street.step(2).session()).toBeDefined();
    // The third suspends the mod.
    expect(street.step().session()).toBeUndefined();
  });

  test("does not come while enough of the party are left, and only they are paid", () => {
    const street = new HighStreet(modSet);
    street.open("paid", { slots: [0, 1] });
    street.input({ kind: "leave", slot: 0 }).step().end("succeeded", 1);
    const { identity } = street.player(1);
    expect(street.state.sessions.ledger.results).toMatchObject([{ identity, money: 70 }]);
  });

  test("keeps 8 results for a player, and all the money of any more", () => {
    const street = new HighStreet(modSet);
    for (let run = 0; run < 10; run++) {
      street.open("paid");
      street.end("succeeded");
    }
    expect(street.results().map(({ money }) => money)).toEqual([210, ...Array(7).fill(70)]);
  });

  test("pays once, however often the runner asks, and a fault does not lose the result", () => {
    const street = new HighStreet(modSet);
    street.open("paid");
    const { entity } = street.session();
    const endTwice = ({ sessions }) => [1, 2].map(() => sessions.end(entity, "succeeded"));
    street.asRunner(endTwice);
    street.asRunner(endTwice);
    street.asRunner(({ sessions }) => sessions.takeResult(street.player().entity) && fault());
    expect([street.results(), street.results()]).toEqual([
      [{ outcome: "succeeded", money: 70 }],
      [],
    ]);
  });
});

describe("consequences", () => {
  const standing = (street: HighStreet) =>
    ["tape", "dust", "plaque"].filter((slug) => street.entity(`heist:mission/wreck#${slug}`));

  test("are written only by success, and each lasts as its reset policy says", () => {
    const street = new HighStreet(modSet);
    street.open("wreck");
    expect(standing(street.end("failed"))).toEqual([]);
    street.open("wreck");
    expect(standing(street.end("succeeded"))).toEqual(["tape", "dust", "plaque"]);
    expect(street.step(59).entity(DOOR)).toBeUndefined();
    expect(street.step().entity(DOOR)).toBeDefined();
    const leftBy = (occasion: string) => standing(street.input({ kind: "reset", occasion }).step());
    expect([leftBy("session"), leftBy("wipe")]).toEqual([["dust", "plaque"], ["plaque"]]);
  });

  test("of a second run take the place of the first's", () => {
    const street = new HighStreet(modSet);
    for (let run = 0; run < 3; run++) {
      street.open("plaque");
      street.end("succeeded");
    }
    expect(street.state.layers.edits.added).toHaveLength(1);
  });

  test("of a private run leave alone what another session has leased", () => {
    const street = new HighStreet(modSet);
    street.open("both");
    street.open("wreck", { slots: [1], isPrivate: true });
    street.winPrivately(1);
    expect(standing(street)).toHaveLength(3);
    expect(street.entity(DOOR)).toBeDefined();
    expect(street.said("heist")).toContain(`left ${DOOR} as it was`);
  });
});
