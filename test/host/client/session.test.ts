import { beforeAll, expect, test } from "vitest";
import { newGame, Session } from "../../../host/client/worker/session.ts";
import { POSE_STRIDE, WHOLE_THING } from "../../../host/runtime/frames/frame.ts";
import { FrameBuilder } from "../../../host/runtime/frames/frame-builder.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { CUBE, libraryOf, siteOf } from "../../fixtures/client-library.ts";
import { startWorld, type WatMod } from "../../fixtures/wat-world.ts";

beforeAll(loadPhysics);

const YARD: WatMod = {
  classes: { crate: { extends: ["core:prop_physics"], parts: [CUBE] }, ghost: {} },
  documents: [
    siteOf("aa", {
      crate: { class: "aa:class/crate", at: [0, 2, -3] },
      ghost: { class: "aa:class/ghost", at: [0, 0, -9] },
      tally: { class: "core:logic/counter", at: [0, 0, -20] },
    }),
  ],
};

function loaded(aa: WatMod) {
  const library = libraryOf({ aa });
  return library.load(library.firstChoice());
}

function sessionOf(aa: WatMod, at?) {
  const session = new Session(loaded(aa), newGame(at));
  const after = (ticks: number) => {
    session.step(ticks);
    return session.nextUpdate();
  };
  return { session, after };
}

function rowsOf({ poses }) {
  return Array.from({ length: poses.length / POSE_STRIDE }, (_, row) => [
    ...poses.subarray(row * POSE_STRIDE, (row + 1) * POSE_STRIDE),
  ]);
}

test("the first frame has every thing but the player, and one at rest has nothing", async () => {
  const { after } = sessionOf(YARD);
  const { frame, self } = await after(1);
  const classIds = frame.added.map(({ classId }) => classId);
  expect(classIds).toEqual(["aa:class/crate", "aa:class/ghost", "core:logic/counter"]);
  expect(
    rowsOf(frame)
      .map(([id]) => id)
      .sort(),
  ).toEqual(frame.added.map(({ id }) => id).sort());
  expect(frame.players).toEqual([self]);

  const [landed, ...others] = rowsOf((await after(400)).frame);
  expect(others).toEqual([]);
  expect(landed.slice(0, 2)).toEqual([frame.added[0].id, 0]);
  expect(landed[3]).toBeCloseTo(0.25, 1);
  expect((await after(1)).frame).toMatchObject({ added: [], removed: [], poses: { length: 0 } });
});

test("a frame follows a transform that is set, and omits what came and went unseen", () => {
  const { world, place, step } = startWorld(loaded({ classes: { ghost: {} } }).modSet);
  const frames = new FrameBuilder(world.state);
  const [moved, still] = [place("aa:class/ghost"), place("aa:class/ghost")];
  frames.take(0);
  world.editor.set(moved, "transform", { position: [1, 2, 3] });
  world.state.entities.destroy([place("aa:class/ghost")]);
  step();
  const { frame } = frames.take(0);
  expect(frame).toMatchObject({ added: [], removed: [] });
  expect(rowsOf(frame)).toEqual([[moved, WHOLE_THING, 1, 2, 3, 0, 0, 0, 1]]);
  world.state.entities.destroy([moved, still]);
  expect(frames.take(0).frame.removed).toEqual([moved, still]);
});

test("an update waits for a tick, and ticks that nobody collected come as one", async () => {
  const { session, after } = sessionOf({});
  expect((await after(50)).frame.tick).toBe(50);
  const next = session.nextUpdate();
  session.step(1);
  expect((await next).frame.tick).toBe(51);
});

test("the console fires by name, id or number, and says why it cannot", async () => {
  const { session, after } = sessionOf(YARD);
  await after(1);
  const [crate, ghost] = session.findEntities("aa:class").nearest;
  expect([crate.name, ghost.name]).toEqual(["crate", "ghost"]);
  expect(session.fire("nobody", "Kill", null)).toContain('Nothing is called "nobody"');
  expect(session.fire("ghost", "Dance", null)).toContain('has no input "Dance"');
  expect(session.fire("tally", "Add", "many")).toContain('"Add" takes a value of the type');
  session.setTracing(true);
  session.fire(`#${crate.entity}`, "Kill", null);
  session.fire("aa:overlay/site#ghost", "Kill", null);
  const { frame, lines } = await after(1);
  expect(frame.removed).toEqual([crate.entity, ghost.entity]);
  expect(lines[0].text).toBe("host → aa:overlay/site#crate Kill");
});

test("a fired input is a recorded one, and is ignored if its entity has gone", () => {
  const inputs = [];
  const onInput = (input) => inputs.push(input);
  const { world, place, step } = startWorld(loaded({ classes: { ghost: {} } }).modSet, { onInput });
  const kill = { kind: "fire-input", entity: place("aa:class/ghost"), input: "Kill", value: null };
  for (let times = 0; times < 2; times++) {
    world.queueInput(kill);
    step();
    expect(world.entityCount).toBe(0);
  }
  expect(inputs).toEqual([kill, kill]);
});

test("a flood of log lines is cut, and the fault after it still arrives", async () => {
  const run = '(repeat 50 (call $log.write (text "hi"))) (at-tick 19 unreachable)';
  const { lines } = await sessionOf({ systems: { main: { run } } }).after(20);
  expect(lines.slice(200)).toMatchObject([
    { kind: "fault", mod: "aa", tick: 19 },
    { kind: "warning", text: "800 more lines came too fast to keep." },
  ]);
});

test("usage is the mean for a tick since it was last read", () => {
  const { session } = sessionOf({ systems: { main: { run: "(at-tick 0 (repeat 10000 nop))" } } });
  session.step(10);
  const busy = session.usage().mods[1];
  session.step(10);
  const idle = session.usage().mods[1];
  expect(busy.fuel).toBeCloseTo((busy.fuelPeak + 9 * idle.fuel) / 10);
  expect(idle.fuel).toBeLessThan(1000);
  expect(idle.memoryBytes).toBe(65_536);
});

test("a new session can begin where the player stood", async () => {
  const { self } = await sessionOf({}, { position: [7, 0, -4], yawRad: 1 }).after(5);
  expect(self.position).toEqual([7, expect.closeTo(0, 1), -4]);
  expect(self.yawRad).toBe(1);
});
