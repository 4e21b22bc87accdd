// What mods can learn of players and do to them, called from real WebAssembly.
import { describe, expect, test } from "vitest";
import { GRIP_TICKS } from "../../../kernel/players/grips.ts";
import { boxClass, distance, PROPS, seat, yard } from "../../kernel/players/yard.ts";

const CAPS = ["input.read", "player.read", "tool.act", "physics.force", "damage.deal"];
const SUBJECT = "(local.get $n)";
const RESULT = "(i32.const 16)";
const keep = (call: string) => `(i32.store ${RESULT} ${call})`;
const steer = (y: number) =>
  `(call $tools.steer ${SUBJECT} (f32.const 0) (f32.const ${y}) (f32.const 0))`;
const grab = `(call $tools.grab ${SUBJECT} (f32.const 12))`;

/** A test has a mod run one of these by sending it an event with the position here. */
const ORDERS = {
  controller: keep(`(call $input.controller ${SUBJECT})`),
  controls: `(call $input.controls ${SUBJECT} (out))`,
  all: "(call $players.all (out))",
  name: `(call $players.name ${SUBJECT} (out))`,
  pseudonym: `(call $players.pseudonym ${SUBJECT} (out))`,
  pose: `(call $players.pose ${SUBJECT} (out))`,
  grab: keep(grab),
  grabAndTrap: `(drop ${grab}) ${steer(9)} unreachable`,
  held: keep(`(call $tools.held ${SUBJECT})`),
  hover: steer(0.2),
  hurl: steer(1e30),
  release: `(call $tools.release ${SUBJECT})`,
  mayPush: keep(`(call $physics.may-push ${SUBJECT})`),
  hurt: `(call $damage.deal ${SUBJECT} (i32.const 0) (f32.const 1e9) (i32.const 0))`,
};

const readField = (mod: string, field: string) =>
  `(call $events.read (event-column "${mod}:Order" "${field}" "int") (out))`;

function obedient(mod: string) {
  const cases = Object.values(ORDERS).map(
    (code, index) => `(if (i32.eq (local.get $i) (i32.const ${index})) (then ${code}))`,
  );
  const run = `(if (call $events.count (event "${mod}:Order")) (then
    ${readField(mod, "order")} (local.set $i (i32.load (out-pointer)))
    ${readField(mod, "subject")} (local.set $n (i32.load (out-pointer)))
    ${cases.join(" ")}))`;
  return {
    caps: CAPS,
    events: { order: { open: true, fields: { order: { type: "int" }, subject: { type: "int" } } } },
    systems: { main: { eventsIn: [`${mod}:Order`], run } },
  };
}

const classes = {
  tandem: { ...PROPS.cart, components: { seat: [seat({ driver: true }), seat()] } },
  stool: boxClass([0.5, 0.5, 0.5], 5, { components: { seat: [seat()] } }),
};

function worlds(pvp: string) {
  const bb = { ...obedient("bb"), classes: { bin: PROPS.bin } };
  const start = yard({ ...obedient("aa"), classes }, { bb }, pvp);
  return () => {
    const run = start();
    /** Runs a tick, and gives ways to read what the call returned. */
    const order = (name: string, subject = 0, mod = "aa") => {
      const values = { order: Object.keys(ORDERS).indexOf(name), subject };
      run.world.editor.raise(`${mod}:Order`, values, mod);
      run.step();
      const memory = () => run.world.snapshot().programs.get(mod).instance.memory.buffer;
      const list = (Lanes) => {
        const buffer = memory();
        const [pointer, length] = new Uint32Array(buffer, 8, 2);
        return new Lanes(buffer, pointer, length);
      };
      return {
        fault: run.report(mod).faults.at(-1),
        number: () => new Uint32Array(memory(), 16, 1)[0],
        ids: () => [...list(Uint32Array)],
        floats: () => [...list(Float32Array)].map((value) => Number(value.toFixed(3)) + 0),
        text: () => new TextDecoder().decode(list(Uint8Array)),
      };
    };
    return Object.assign(run, { order, ada: run.join() });
  };
}

const start = worlds("off");

function using(name: string, begin = start) {
  const run = begin();
  const thing = run.put(name, [0, 0, -1.5]);
  run.use(run.ada, thing);
  run.ada.look(0);
  return { run, ada: run.ada, thing };
}

describe("input.read", () => {
  test("gives the driver's stick, pedals, eye and aim", () => {
    const { run, ada, thing } = using("cart");
    expect(run.order("controller", thing).number()).toBe(ada.entity);
    ada.drive({ steer: -0.25, throttle: 0.75, brake: 0.5 });
    expect(run.order("controls", thing).floats()).toEqual(
      [
        [-0.25, 0.25],
        [0, 0, 0],
        [0, 1.25, -1.5],
        [0, 0, -1],
        [0.75, 0.5],
      ].flat(),
    );
    ada.move(0, -0.5);
    expect(run.order("controls", thing).floats().slice(11)).toEqual([0, 0.5]);
  });

  test("shows a tap once, a hold until it ends, and never use or drop", () => {
    const { run, ada, thing } = using("wand");
    const masks = () => run.order("controls", thing).floats().slice(2, 5);
    const [jump, primary] = [1, 8];
    ada.press("primary");
    ada.hold("jump");
    ada.hold("use");
    expect(masks()).toEqual([jump, jump | primary, primary]);
    expect(masks()).toEqual([jump, 0, 0]);
    ada.release("jump");
    expect(masks()).toEqual([0, 0, jump]);
  });

  test("gives nothing of a passenger, or of one who has got out", () => {
    const { run, ada, thing } = using("tandem");
    const bo = run.join([1.5, 0, -1.5]);
    run.use(bo, thing);
    bo.move(1, 1);
    ada.press("use");
    run.step();
    expect(bo.seat).toBe(thing);
    expect(run.order("controller", thing).number()).toBe(0);
    expect(run.order("controls", thing).floats()).toEqual([]);
  });

  test.each(["controller", "controls", "grab", "held"])(
    "%s is denied for another mod's thing",
    (order) => {
      const { run, thing } = using("wand");
      expect(run.order(order, thing, "bb").fault).toMatchObject({
        kind: "denied",
        message: expect.stringContaining("That belongs to aa"),
      });
    },
  );
});

describe("player.read", () => {
  test("gives who is there, their names without control characters, and their poses", () => {
    const run = start();
    const bo = run.join([-5, 0, 2], " B\u001bo\u202e ");
    expect(run.order("all").ids()).toEqual([run.ada.entity, bo.entity]);
    expect(run.order("name", bo.entity).text()).toBe("Bo");
    bo.look(Math.PI / 2);
    expect(run.order("pose", bo.entity).floats()).toEqual([-5, 0, 2, -1, 0, 0, 0, 0, 0, 1]);
    bo.leave();
    expect(run.order("name", bo.entity).text()).toBe("");
    expect(run.order("pose", bo.entity).floats()).toEqual([]);
  });

  test("a pseudonym differs by mod and by account, and lasts through leaving and renaming", () => {
    const run = start();
    const visit = (name: string, account: string, mod = "aa") => {
      run.world.queueInput({ kind: "join", slot: 5, name, account });
      const { entity } = run.step().state.players.inSlot(5);
      const pseudonym = run.order("pseudonym", entity, mod).text();
      run.world.queueInput({ kind: "leave", slot: 5 });
      return pseudonym;
    };
    const first = visit("Bo", "one");
    expect(first).toMatch(/^[0-9a-f]{16}$/);
    expect(visit("Robert", "one")).toBe(first);
    expect(visit("Bo", "two")).not.toBe(first);
    expect(visit("Bo", "one", "bb")).not.toBe(first);
  });
});

describe("tool.act", () => {
  function aiming(name = "bb:class/bin") {
    const { run, ada, thing: wand } = using("wand");
    const target = run.put(name, [0, 0, -6]);
    run.step(2);
    ada.lookAt(target);
    return { run, ada, wand, target };
  }

  test("a hold lets the mod push another's prop, lasts while steered, and then lapses", () => {
    const { run, wand, target } = aiming();
    expect(run.order("mayPush", target).number()).toBe(0);
    expect(run.order("grab", wand).number()).toBe(target);
    for (let tick = 0; tick < 2 * GRIP_TICKS; tick++) run.order("hover", wand);
    expect(run.pose(target).position[1]).toBeGreaterThan(0.05);
    expect(run.order("mayPush", target).number()).toBe(1);
    expect(run.order("mayPush", wand, "bb").number()).toBe(0);
    run.step(GRIP_TICKS - 4);
    expect(run.order("held", wand).number()).toBe(target);
    run.step();
    expect(run.order("held", wand).number()).toBe(0);
    expect(run.order("mayPush", target).number()).toBe(0);
  });

  test.each([
    ["the mod lets go", ({ run, wand }) => run.order("release", wand)],
    ["the tool is dropped", ({ ada }) => ada.press("drop")],
    ["the thing is far away", ({ run, target }) => run.moveTo(target, [0, 0, -40])],
  ])("a hold ends when %s", (_, act) => {
    const aim = aiming();
    expect(aim.run.order("grab", aim.wand).number()).toBe(aim.target);
    act(aim);
    aim.run.step();
    expect(aim.run.order("mayPush", aim.target).number()).toBe(0);
  });

  test.each([
    ["too heavy", "skip", () => {}],
    ["fixed", "screen", () => {}],
    ["sat on", "stool", ({ run, target }) => run.use(run.join([1.5, 0, -6]), target)],
  ])("what is %s cannot be grabbed", (_, name, prepare) => {
    const aim = aiming(name);
    prepare(aim);
    expect(aim.run.order("grab", aim.wand).number()).toBe(0);
  });

  test("another player cannot be grabbed", () => {
    const { run, ada, thing } = using("wand");
    ada.lookAt(run.join([0, 0, -4]).position.with(1, 1));
    expect(run.order("grab", thing).number()).toBe(0);
  });

  test("a throw is no faster than 25 m/s", () => {
    const { run, wand, target } = aiming();
    run.order("grab", wand);
    run.order("hurl", wand);
    expect(run.state.physics.part(target).velocity[1]).toBeCloseTo(25 - 9.81 / 60, 1);
  });

  test("a trap drops the grab and the throw made before it", () => {
    const { run, wand, target } = aiming();
    expect(run.order("grabAndTrap", wand).fault.kind).toBe("trap");
    expect(run.order("held", wand).number()).toBe(0);
    expect(distance(run.pose(target).position, [0, 0, -6])).toBeLessThan(0.01);
  });

  test("a snapshot keeps a hold, and when it lapses", () => {
    const { run, wand } = aiming();
    run.order("grab", wand);
    const copy = run.copy();
    for (let tick = 0; tick <= GRIP_TICKS; tick++) {
      copy.step();
      expect(copy.hash()).toBe(run.step().world.hash());
    }
  });
});

describe("harm", () => {
  const startRough = worlds("on");

  test.each([
    ["damage.deal", (run) => run.order("hurt", run.ada.entity)],
    [
      "a dropped skip",
      (run) => {
        run.put("skip", [0, 6, 0]);
        run.step(70);
      },
    ],
    [
      "a hurled bin",
      (run) => {
        const bin = run.put("bin", [0, 0.6, -3]);
        run.step().state.physics.shove(bin, [0, 0, 15 * 25]);
        run.step(15);
      },
    ],
  ])("%s hurts a player only where pvp is on", (_, attack) => {
    const [gentle, rough] = [start(), startRough()];
    attack(gentle);
    attack(rough);
    expect(gentle.ada.health).toBe(1);
    expect(rough.ada.health).toBeLessThan(1);
  });

  test("a mod that never stops cannot keep a player down", () => {
    const { run, ada, thing } = using("cart", startRough);
    const health = Array.from({ length: 360 }, () => run.order("hurt", ada.entity) && ada.health);
    expect(health.filter((share) => share === 1).length).toBeGreaterThanOrEqual(179);
    expect(ada.seat).not.toBe(thing);
  });
});
