// Entity I/O, presentation, widgets and the catalogue, as modules call them.
import { describe, expect, test } from "vitest";
import { WORLD_RADIUS_M } from "../../../kernel/formats/space.ts";
import { type WatMod, watWorld } from "../../fixtures/wat-world.ts";
import { overlayMod, place, wire, wiredWorld } from "../../fixtures/wired-world.ts";

const floats = (...values: (number | string)[]) =>
  values.map((value) => `(f32.const ${value})`).join(" ");
const document = (id: string) => `(call $vocabulary.document (text "${id}"))`;
const i32 = (value: number) => `(i32.const ${value})`;
const mod = (caps: WatMod["caps"], run: string, more: WatMod = {}): WatMod => ({
  caps,
  systems: { main: { run } },
  ...more,
});
const faultOf = (run: ReturnType<typeof watWorld>, id = "aa") => run.step().report(id).faults[0];

const MARKER = `(call $present.marker ${floats(1, 2, 3, 1, 0, 0, 2)})`;
const TEXT = `(call $ui.text ${i32(0)} (text "hello"))`;
const fireInput = (entity: number, input = "Kill", value = "", delay = "0") =>
  `(call $io.fire-input ${i32(entity)} (text "${input}") (text "${value}") (f64.const ${delay}))`;
const fireOutput = (entity: number, output: string, activator = 0) =>
  `(call $io.fire-output ${i32(entity)} (text "${output}") (text "") ${i32(activator)})`;

test.each([
  ["io.listen", "(drop (call $io.count))"],
  ["io.fire:own", fireInput(0)],
  ["present.emit", MARKER],
  ["present.emit", `(call $present.follow ${i32(0)})`],
  ["ui.widgets", TEXT],
  ["catalogue.read", "(drop (call $catalogue.base))"],
])("%s admits its functions, and its absence refuses them by name", (capability, run) => {
  expect(faultOf(watWorld({ aa: mod([capability], run) }))).toBeUndefined();
  expect(() => watWorld({ aa: mod([], run) })).toThrow(
    RegExp(`needs the "${capability}".* capability`),
  );
});

describe("speech", () => {
  const line = (language) => ({
    format: 1,
    kind: "line",
    id: `aa:line/${language}`,
    text: "Words",
    speaker: "*",
    content: { language },
    audio: null,
  });
  const speaking = (run) =>
    wiredWorld({
      aa: overlayMod("aa", [place("own", "relay")], {
        ...mod(["present.emit", "catalogue.read"], run),
        documents: ["mild", "strong"].map(line),
      }),
      bb: overlayMod("bb", [place("theirs", "relay")]),
    }).step();
  const speech = (id, entity = 2) =>
    `(call $present.speech ${document(id)} ${i32(entity)} ${floats(1, 2, 3, 5000)})`;

  test("a line that is too strong for the world is not said, whatever a mod asks", () => {
    const run = speaking(speech("aa:line/strong") + speech("aa:line/mild"));
    expect(run.world.state.stage.takeOneShots()).toEqual([
      { kind: "speech", id: "aa:line/mild", entity: 2, position: [1, 2, 3], radiusM: 1000 },
    ]);
  });

  test("nor can its text be read, to be shown some other way", () => {
    const { documents } = speaking("").world.state;
    const texts = ["mild", "strong"].map((id) => documents.find(`aa:line/${id}`).resolve().text);
    expect(texts).toEqual(["Words", ""]);
  });

  test.each([
    ["another's entity", speech("aa:line/mild", 3), "denied"],
    ["what is not a line", speech("core:logic/relay"), "invalid"],
  ])("it refuses %s", (_, run, kind) =>
    expect(speaking(run).report("aa").faults[0].kind).toBe(kind),
  );
});

describe("firing", () => {
  // Entities are placed in load order: 2 and 3 are aa's, and 4 is bb's.
  const worldFiring = (run: string) =>
    wiredWorld({
      aa: overlayMod(
        "aa",
        [
          place("own", "counter", { conns: [wire("OnUser1 > !self.Kill")] }),
          place("spare", "relay"),
        ],
        mod(["io.fire:own"], run),
      ),
      bb: overlayMod("bb", [place("theirs", "relay")]),
    });

  test.each([
    ["an input on another's entity", fireInput(4), "denied", "belongs to bb"],
    ["another's output", fireOutput(4, "OnTrigger"), "denied", "did not declare that output"],
    ["a forged activator", fireOutput(2, "OnUser1", 4), "denied", "nor the activator of a signal"],
    [
      "an input that the class lacks",
      fireInput(2, "Explode"),
      "invalid",
      'no "Explode" among its inputs',
    ],
    ["a value of the wrong type", fireInput(2, "Add", "lots"), "invalid", '"lots" is not one'],
    ["a delay of NaN", fireInput(2, "Kill", "", "nan"), "invalid", "a delay must be"],
    [
      "a flood",
      `(repeat 300 ${fireOutput(2, "OnUser2")})`,
      "denied",
      "limit of 256 inputs and outputs",
    ],
  ])("%s is a fault, which drops what was fired before it", (_, run, kind, words) => {
    const world = worldFiring(`${fireInput(3)} ${fireOutput(2, "OnUser1")} ${run}`);
    expect(faultOf(world)).toMatchObject({ kind, message: expect.stringContaining(words) });
    expect(world.step(3).trace).toEqual([]);
  });

  test("what a call that returns has fired arrives in the next tick", () => {
    const world = worldFiring(`(at-tick 0 ${fireInput(3)} ${fireOutput(2, "OnUser1")})`);
    expect(world.step(1).world.entityCount).toBe(3);
    expect(world.step(1).world.entityCount).toBe(1);
  });
});

describe("the stage", () => {
  const SHOW = ["present.emit", "ui.widgets"];

  test("an effect is held until its system next runs, and is outside the hash", () => {
    const showing = (run: string) =>
      watWorld({ aa: { caps: SHOW, systems: { main: { every: 3, run } } } });
    const [shown, bare] = [
      showing(`(at-tick 0 ${MARKER} ${TEXT})`).step(3),
      showing("nop").step(3),
    ];
    const { stage } = shown.world.state;
    expect(stage.held()).toEqual([
      { kind: "marker", position: [1, 2, 3], colour: [1, 0, 0], radiusM: 2 },
    ]);
    expect(shown.world.hash()).toBe(bare.world.hash());
    shown.step();
    expect([stage.held(), stage.panelsFor(9)]).toEqual([[], []]);
  });

  test("effects follow an entity until the call names another, or ends", () => {
    const follow = (entity: number) => `(call $present.follow ${i32(entity)})`;
    const run = watWorld({
      aa: {
        ...mod(SHOW, [MARKER, follow(2), MARKER, follow(999), MARKER, follow(2)].join(" ")),
        classes: { post: {} },
      },
    });
    const components = { transform: { position: [4, 0, 0] } };
    expect(run.world.editor.place("aa:class/post", { components })).toBe(2);
    const held = run.step(2).world.state.stage.held();
    expect(held.map(({ anchor }) => anchor)).toEqual([undefined, 2, undefined]);
    expect(held[1].position).toEqual([1, 2, 3]);
  });

  test("a call that faults shows nothing, and nor does a suspended mod", () => {
    const run = watWorld({
      aa: mod(SHOW, `(at-tick 0 ${MARKER} return) ${TEXT} unreachable`),
    }).step(2);
    const { stage } = run.world.state;
    expect([stage.held().length, stage.panelsFor(9)]).toEqual([1, []]);
    run.step(2);
    expect(stage.held()).toEqual([]);
  });

  test("floods are cut and wild numbers are tamed, without a fault", () => {
    const wild = `(call $present.light ${floats("nan", "inf", 0, 9, -9, "nan", "inf", 1e9)})`;
    const run = watWorld({ aa: mod(SHOW, `(repeat 1500 ${wild} ${TEXT})`), bb: mod(SHOW, TEXT) });
    expect(faultOf(run)).toBeUndefined();
    const { stage } = run.world.state;
    expect(stage.held()).toHaveLength(512);
    expect(stage.held()[0]).toEqual({
      kind: "light",
      position: [-1e5, 1e5, 0],
      colour: [1, 0, 0],
      intensity: 1000,
      rangeM: 100,
    });
    expect(stage.panelsFor(9).map(({ mod, widgets }) => [mod, widgets.length])).toEqual([
      ["aa", 24],
      ["bb", 1],
    ]);
  });

  test("a beam is a light with a cone, and its wild numbers are tamed too", () => {
    const beam = `(call $present.beam ${floats(1, 2, 3, 0, 0, -5, 1, 1, 1, "inf", 30, 999)})`;
    const [light] = watWorld({ aa: mod(SHOW, beam) })
      .step()
      .world.state.stage.held();
    expect(light).toMatchObject({
      intensity: 10_000,
      cone: { direction: [0, 0, -1], angleDeg: 180 },
    });
  });

  test("a widget for one player is not shown to another", () => {
    const { stage } = watWorld({
      aa: mod(SHOW, `(call $ui.bar ${i32(7)} (text "Fuel") ${floats(2)})`),
    }).step().world.state;
    expect(stage.panelsFor(7)).toEqual([
      { mod: "aa", widgets: [{ kind: "bar", label: "Fuel", fraction: 1 }] },
    ]);
    expect(stage.panelsFor(8)).toEqual([]);
  });

  test("a dial's figure is cut short, and its bar stays within its ends", () => {
    const { stage } = watWorld({
      aa: mod(SHOW, `(call $ui.dial ${i32(0)} (text "123456789") (text "mph") ${floats(-2)})`),
    }).step().world.state;
    expect(stage.panelsFor(7)[0].widgets).toEqual([
      { kind: "dial", figure: "123456", label: "mph", fraction: 0 },
    ]);
  });

  test("what is shown over the world has its numbers brought into range, and an unknown tone is plain", () => {
    const all = i32(0);
    const { stage } = watWorld({
      aa: mod(
        SHOW,
        `(call $ui.banner ${all} (text "Won") (text "£5") ${i32(9)})
         (call $ui.timer ${all} ${floats("nan")} ${i32(1)})
         (call $ui.task-line ${all} (text "Go") ${i32(2)})
         (call $ui.sign ${all} ${floats(1, 2, 3)} (text "Race") (text ""))
         (call $ui.waypoint ${all} ${floats("inf", 0, 0)} (text "Far"))`,
      ),
    }).step().world.state;
    expect(stage.panelsFor(7)[0].widgets).toEqual([
      { kind: "banner", title: "Won", detail: "£5", tone: "plain" },
      { kind: "timer", seconds: 0, isUrgent: true },
      { kind: "task", text: "Go", state: "done" },
      { kind: "sign", position: [1, 2, 3], title: "Race", detail: "" },
      { kind: "waypoint", position: [WORLD_RADIUS_M, 0, 0], label: "Far" },
    ]);
  });

  test("a beacon for one player is not shown to another", () => {
    const beacon = (player: number) =>
      `(call $present.beacon ${i32(player)} ${floats(0, 0, 0, 1, 1, 1, 2)})`;
    const { stage } = watWorld({ aa: mod(SHOW, beacon(7) + beacon(0)) }).step().world.state;
    expect(stage.held(7)).toMatchObject([{ player: 7 }, { player: 0 }]);
    expect(stage.held(8)).toMatchObject([{ kind: "beacon", player: 0, radiusM: 2 }]);
  });

  test("a mod may not light a lamp on another's entity", () => {
    const lighting = mod(SHOW, `(call $present.glow ${i32(2)} (text "Bulb") ${floats(9)})`);
    expect(
      faultOf(wiredWorld({ aa: lighting, bb: overlayMod("bb", [place("bin", "relay")]) })).kind,
    ).toBe("denied");
  });

  test("a mod may not pose another's entity, or play what is not a sound", () => {
    const pose = `(call $present.part-pose ${i32(2)} (text "lid") ${floats(0, 0, 0, 0, 0, 0, 1)})`;
    const posing = wiredWorld({
      aa: mod(SHOW, pose),
      bb: overlayMod("bb", [place("bin", "relay")]),
    });
    expect(faultOf(posing)).toMatchObject({
      kind: "denied",
      message: expect.stringContaining('allows "present"'),
    });
    const play = `(call $present.sound ${document("core:entity")} ${floats(0, 0, 0, 1, 1)})`;
    expect(faultOf(watWorld({ aa: mod(SHOW, play) })).message).toContain(
      "core:entity is not a sound",
    );
  });
});

describe("the catalogue", () => {
  const classes = { parent: { systems: { fuelKg: 5 } }, child: { extends: ["aa:class/parent"] } };
  const read = (pointer: string) => {
    const value = `${document("aa:class/child")} (text "${pointer}")`;
    const run = `(i32.store8 ${i32(16)} (i32.add ${i32(48)} (call $catalogue.shape ${value})))
      (i32.store8 ${i32(17)} (i32.add ${i32(48)} (i32.trunc_f64_u (call $catalogue.number ${value}))))
      (call $log.write ${i32(16)} ${i32(2)})`;
    return watWorld({ aa: mod(["catalogue.read"], run, { classes }) }).step().log[0].text;
  };

  test.each([
    ["/systems/fuelKg", "25"],
    ["/systems", "50"],
    ["/id", "30"],
    ["/systems/sail/drag", "00"],
    ["/constructor", "00"],
    ["/id/length", "00"],
    ["systems", "00"],
  ])("%s has the shape and number %s, with inheritance applied", (pointer, expected) =>
    expect(read(pointer)).toBe(expected),
  );

  test("a stranger's document that makes a reader fault is hidden from it, and it runs on", () => {
    const divideByEach = `(call $catalogue.of-kind (text "class") (out))
      (local.set $n (out-length))
      (loop $each
        (local.set $n (i32.sub (local.get $n) ${i32(1)}))
        (drop (i32.div_u ${i32(1)} (i32.sub ${i32(7)} (i32.trunc_f64_u (call $catalogue.number
          (i32.load (i32.add (out-pointer) (i32.mul (local.get $n) ${i32(4)}))) (text "/systems/fuelKg"))))))
        (br_if $each (local.get $n)))`;
    const run = watWorld({
      aa: mod(["catalogue.read"], divideByEach),
      bb: { classes: { fine: { systems: { fuelKg: 1 } } } },
      cc: { classes: { unlucky: { systems: { fuelKg: 7 } } } },
    }).step(10);
    expect(run.report("aa")).toMatchObject({
      status: "running",
      faults: [{ kind: "trap", count: 1, blamed: "cc" }],
    });
  });
});
