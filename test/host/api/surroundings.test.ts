// The interfaces that need no capability: log, time, random and settings.
import { describe, expect, test } from "vitest";
import { RandomStream } from "../../../kernel/mod/random-stream.ts";
import { keep, probe } from "./probe.ts";

describe("log", () => {
  test("a line carries its tick and mod, and is kept when the call then faults", () => {
    const { log } = probe(`(call $log.write (text "café 🐦")) unreachable`, {
      system: { queries: {} },
    });
    expect(log).toEqual([{ tick: 0, mod: "aa", text: "café 🐦" }]);
  });

  test("trials that look for a fault's cause log nothing", () => {
    expect(probe(`(call $log.write (text "once")) unreachable`).log).toHaveLength(1);
  });

  test("a tick gives 64 lines and one notice, and the next starts afresh", () => {
    const { log } = probe(`(repeat 100 (call $log.write (text "spam")))`).step();
    const tick = [...Array(64).fill("spam"), expect.stringContaining("more than 64 lines")];
    expect(log.map(({ text }) => text)).toEqual([...tick, ...tick]);
  });

  test("a line and an abort's message are cut at 1,024 characters", () => {
    const long = "(i32.const 32768) (i32.const 30000)";
    const { log, fault } = probe(`(memory.fill (i32.const 32768) (i32.const 120) (i32.const 30000))
      (call $log.write ${long}) (call $log.abort ${long} ${long} (i32.const 1))`);
    expect(log[0].text).toBe(`${"x".repeat(1024)}…`);
    expect(fault.message.length).toBeLessThan(1500);
  });
});

test("time gives the tick, and the seconds between the system's calls", () => {
  const run = probe(`${keep(0, "(call $time.tick)")} ${keep(1, "(call $time.dt)", "f32")}`, {
    system: { every: 15 },
  });
  run.step(40);
  expect(run.numbers(2)).toEqual([30, 0.25]);
});

test("random gives the mod's stream to systems, and another to start-up code", () => {
  const draw = (slot: number) => keep(slot, "(call $random.next)", "f64");
  const [world, startUp] = ["world", "start-up"].map((name) => RandomStream.named("0", "aa", name));
  expect(probe(`${draw(0)} ${draw(1)}`, { start: draw(2) }).numbers(3)).toEqual([
    world.nextFraction(),
    world.nextFraction(),
    startUp.nextFraction(),
  ]);
});

describe("settings", () => {
  const manifest = {
    settings: {
      loud: { type: "bool", default: true },
      speed: { type: "float", default: 1 },
      name: { type: "string", default: "Zoë" },
    },
  };

  test("are the world's values over the mod's defaults, and start-up code may read them", () => {
    const start = `${keep(0, `(call $settings.flag (text "loud"))`)}
      ${keep(1, `(call $settings.number (text "speed"))`, "f64")} (call $settings.text (text "name") (out))`;
    const run = probe("", { start, manifest, world: { settings: { aa: { speed: 0.1 } } } });
    expect([run.numbers(2), run.text()]).toEqual([[1, 0.1], "Zoë"]);
  });

  test("rules arrive as text", () => {
    const rules = {
      violence: "none",
      blood: "off",
      gore: false,
      weapons: [],
      pvp: "opt_in",
      pedHarm: "none",
      language: "none",
    };
    const run = probe(
      `(call $settings.rule (text "pvp") (out)) (call $settings.rule (text "gore") (i32.const 100))`,
      { world: { components: { rules } } },
    );
    expect([run.text(), run.text(100)]).toEqual(["opt_in", "false"]);
  });

  test.each([
    [`(drop (call $settings.flag (text "speed")))`, 'no boolean setting "speed"'],
    [`(drop (call $settings.number (text "constructor")))`, 'no number setting "constructor"'],
    [`(call $settings.rule (text "__proto__") (out))`, 'no rule "__proto__"'],
  ])("%s is a fault", (code, message) => {
    expect(probe(code, { manifest }).fault).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining(message),
    });
  });
});

test.each([
  "(call $players.all (out))",
  "(call $players.name (i32.const 2) (out))",
  "(call $players.pseudonym (i32.const 2) (out))",
  "(call $players.pose (i32.const 2) (out))",
  "(call $bodies.loose-parts (i32.const 2) (out))",
])("start-up code may not see what changes: %s", (start) => {
  const { fault } = probe("", { start, caps: ["player.read", "physics.query"] });
  expect(fault).toMatchObject({ kind: "denied" });
  expect(fault.message).toContain("start-up code cannot use the world");
});
