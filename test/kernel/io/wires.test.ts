import { describe, expect, test } from "vitest";
import { parseAddOutput } from "../../../kernel/io/add-output.ts";
import { coerce } from "../../../kernel/io/values.ts";
import { iid, overlayMod, place, wire, wiredWorld } from "../../fixtures/wired-world.ts";

const relay = (slug: string, ...conns: object[]) => place(slug, "relay", { conns });

describe("timing", () => {
  test.each([
    [0, 1],
    [0.001, 1],
    [1 / 60, 1],
    [0.02, 2],
    [0.1, 6],
    [0.5, 30],
    [1.1, 66],
  ])("a delay of %d s takes %d ticks", (delay, ticks) => {
    const run = wiredWorld([relay("a", wire("OnTrigger > b.Trigger", { delay })), relay("b")]);
    run.fire("a", "Trigger");
    run.step(100);
    expect(run.trace.at(-1)).toEqual({
      tick: ticks,
      source: iid("a"),
      output: "OnTrigger",
      target: iid("b"),
      input: "Trigger",
    });
  });

  test("a loop of relays advances one hop a tick", () => {
    const run = wiredWorld([
      relay("a", wire("OnTrigger > b.Trigger")),
      relay("b", wire("OnTrigger > a.Trigger")),
    ]);
    run.fire("a", "Trigger");
    run.step(4);
    expect(run.deliveries()).toEqual([
      "1 a.OnTrigger > b.Trigger",
      "2 b.OnTrigger > a.Trigger",
      "3 a.OnTrigger > b.Trigger",
    ]);
  });

  test("`times` counts firings, however many things a wildcard matches", () => {
    const run = wiredWorld([
      relay("a", wire("OnTrigger > b*.Trigger", { times: 2 })),
      relay("b1"),
      relay("b2"),
    ]);
    for (let count = 0; count < 5; count++) run.fire("a", "Trigger");
    expect(run.step(3).deliveries()).toHaveLength(4);
  });

  test("a delivery outlives the entity that sent it", () => {
    const run = wiredWorld([
      relay("a", wire("OnTrigger > !self.Kill"), wire("OnTrigger > b.Trigger", { delay: 1 })),
      relay("b"),
    ]);
    run.fire("a", "Trigger");
    run.step(61);
    expect(run.deliveries()).toEqual(["1 a.OnTrigger > a.Kill", "60 a.OnTrigger > b.Trigger"]);
  });
});

describe("targets", () => {
  test("a name reaches all that share it, and a wildcard all that start with it", () => {
    const run = wiredWorld([
      relay("a", wire("OnTrigger > door.Enable"), wire("OnTrigger > door*.Disable")),
      place("x", "relay", { name: "door" }),
      place("y", "relay", { name: "door" }),
      place("z", "relay", { name: "door_2" }),
      place("w", "relay", { name: "doo" }),
    ]);
    run.fire("a", "Trigger");
    run.step(2);
    const reached = run.deliveries().map((row) => row.split(" > ")[1]);
    expect(reached).toEqual(["x.Enable", "y.Enable", "x.Disable", "y.Disable", "z.Disable"]);
  });

  test("!caller is the one before in the chain, and !activator the first", () => {
    const button = { io: { inputs: { Glow: null }, public: ["Glow"] } };
    const entries = [
      place("first", "aa:class/button", { conns: [wire("OnKilled > b.Trigger")] }),
      place("timer", "aa:class/clock", {
        kv: { interval: 0.1 },
        conns: [wire("OnTimer > b.Trigger", { times: 1 })],
      }),
      relay("b", wire("OnTrigger > c.Trigger")),
      relay("c", wire("OnTrigger > !caller.Disable"), wire("OnTrigger > !activator.Glow")),
    ];
    const classes = { button, clock: { extends: ["core:logic/timer", "aa:class/button"] } };
    const run = wiredWorld({ aa: overlayMod("aa", entries, { classes }) });
    run.step(10);
    expect(run.deliveries().slice(2)).toEqual([
      "9 c.OnTrigger > b.Disable",
      "9 c.OnTrigger > timer.Glow",
    ]);
  });

  test("!activator reaches only public inputs, and !player only a player", () => {
    const conns = [wire("OnTimer > !activator.Kill"), wire("OnTimer > !player.Kill")];
    const run = wiredWorld([place("timer", "timer", { conns })]);
    run.step(200);
    expect(run.deliveries()).toEqual([]);
    expect(run.log.map(({ text }) => text)).toEqual([
      `Dropped Kill from ${iid("timer")}: core:logic/timer has no public input "Kill".`,
    ]);
  });

  test("names, wildcards and added wires never reach another mod's instances", () => {
    const run = wiredWorld({
      aa: overlayMod("aa", [relay("door")]),
      bb: overlayMod("bb", [
        relay("a", wire("OnTrigger > door.Kill"), wire("OnTrigger > *.Enable")),
      ]),
    });
    run.fire("a", "AddOutput", `OnTrigger ${iid("door")}:Kill`, "bb");
    run.fire("a", "Trigger", null, "bb");
    run.step(3);
    expect(run.deliveries()).toEqual(["1 a.OnTrigger > a.Enable"]);
    expect(run.log).toEqual([
      {
        tick: 1,
        mod: "bb",
        text: `Dropped Kill from ${iid("a", "bb")}: ${iid("door")} is outside its scope.`,
      },
    ]);
  });
});

describe("the common inputs", () => {
  test("FireUser fires its OnUser, and Kill fires OnKilled once", () => {
    const run = wiredWorld([
      relay(
        "a",
        wire("OnUser3 > !self.Kill"),
        wire("OnUser3 > !self.Kill"),
        wire("OnKilled > b.Trigger"),
      ),
      relay("b"),
    ]);
    run.fire("a", "FireUser3");
    run.step(5);
    expect(run.deliveries()).toEqual(["1 a.OnUser3 > a.Kill", "2 a.OnKilled > b.Trigger"]);
    expect(run.entity("a")).toBeUndefined();
  });

  test("Kill leaves children, and KillHierarchy takes all but another mod's", () => {
    const family = [
      relay("root"),
      place("child", "relay", { parent: iid("root") }),
      place("grandchild", "relay", { parent: iid("child") }),
    ];
    const mods = {
      aa: overlayMod("aa", family),
      bb: overlayMod("bb", [place("lodger", "relay", { parent: iid("root") })], {
        depends: ["aa"],
      }),
    };
    const survivors = (input: string) => {
      const run = wiredWorld(mods);
      run.fire("root", input);
      run.step();
      return [run.entity("child"), run.entity("grandchild"), run.entity("lodger", "bb")].map(
        Boolean,
      );
    };
    expect(survivors("Kill")).toEqual([true, true, true]);
    expect(survivors("KillHierarchy")).toEqual([false, false, true]);
  });

  test("AddOutput adds a wire, whose text parameter becomes the input's type", () => {
    const run = wiredWorld([
      relay("a"),
      place("n", "counter", { kv: { max: 2.5 }, conns: [wire("OnHitMax > a.Kill")] }),
    ]);
    run.fire("a", "AddOutput", "OnTrigger n:Add:2.5:0.5:1");
    run.fire("a", "Trigger");
    run.fire("a", "Trigger");
    run.step(40);
    expect(run.deliveries()).toEqual(["30 a.OnTrigger > n.Add", "31 n.OnHitMax > a.Kill"]);
  });

  test.each([
    [
      "OnUser1 door:Open",
      { target: "door", input: "Open", param: null, delayTicks: 1, timesLeft: -1 },
    ],
    [
      "OnUser1 aa:overlay/m#x:Open::2:3",
      { target: "aa:overlay/m#x", delayTicks: 120, timesLeft: 3 },
    ],
    ["OnUser1 mouth,PlayVoice,aa:line/hi", { target: "mouth", param: "aa:line/hi" }],
  ])("AddOutput reads %s", (text, expected) =>
    expect(parseAddOutput(text)).toMatchObject(expected),
  );

  test.each([
    "",
    "OnUser1",
    "OnUser1 door",
    "OnUser1 d:open",
    "OnUser1 !slef:Open",
    "OnUser1 d:Open::-1",
    "OnUser1 d:Open::x",
    "OnUser1 d:Open::0:0",
    "OnUser1 d:Open::0:1:9",
  ])("AddOutput refuses %j", (text) => expect(parseAddOutput(text)).toBeUndefined());
});

test.each([
  [2.9, "int", 2],
  ["1e3", "float", 1000],
  ["0x10", "float", undefined],
  ["", "float", undefined],
  [1e39, "float", undefined],
  [[1, 2, 3], "string", "1 2 3"],
  ["1 2 3", "vec3", [1, 2, 3]],
  ["1 2", "vec3", undefined],
  ["false", "bool", false],
  ["maybe", "bool", undefined],
  [5, "void", null],
])("%j as a %s is %j", (value, type, expected) => expect(coerce(value, type)).toEqual(expected));
