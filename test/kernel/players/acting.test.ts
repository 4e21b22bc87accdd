// Several players at once: using things, holding them, and what survives a snapshot.
import { expect, test } from "vitest";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import { playerViews } from "../../../kernel/players/views.ts";
import { boxClass, distance, yard } from "./yard.ts";

const start = yard({
  classes: {
    bell: boxClass([0.3, 1.5, 0.3], 5, {
      motion: "static",
      io: { outputs: { OnUse: null } },
      components: { controls: { use: "Ring" } },
    }),
  },
});

function holding() {
  const run = start();
  const ada = run.join();
  const wand = run.put("wand", [0, 0, -1.5]);
  run.use(ada, wand);
  expect(ada.holding).toBe(wand);
  return { run, ada, wand };
}

test("each player follows their own controls", () => {
  const run = start();
  const [ada, bo, cy] = [-10, -20, -30].map((x) => run.join([x, 0, 0]));
  ada.move(0, 1);
  bo.move(0, -1);
  bo.hold("sprint");
  run.step(30);
  expect([ada, bo, cy].map(({ velocity }) => velocity[2] + 0)).toEqual([-4, 7, 0]);
});

test("a full world's players all arrive apart, and there is no slot for another", () => {
  const run = start();
  for (let slot = 0; slot <= MAX_PLAYERS; slot++) {
    run.world.queueInput({ kind: "join", slot, name: "" });
  }
  const places = playerViews(run.step().state).map(({ position }) => position);
  expect(places.length).toBe(MAX_PLAYERS);
  const gaps = places.flatMap((a, index) => places.slice(0, index).map((b) => distance(a, b)));
  expect(Math.min(...gaps)).toBeGreaterThan(0.59);
});

test("inputs that make no sense change nothing", () => {
  const [plain, pestered] = [start(), start()];
  for (const run of [plain, pestered]) run.join();
  const controls = { kind: "controls", slot: 0, move: [0, 1], yawRad: 0, pitchRad: 0 };
  for (const input of [
    { kind: "join", slot: 0, name: "Twin" },
    { kind: "join", slot: 1.5, name: "Half" },
    { kind: "leave", slot: 9 },
    { kind: "action", slot: 0, action: "fly", isDown: true },
    { ...controls, yawRad: Number.NaN },
    { ...controls, pedals: [Infinity, 0] },
  ]) {
    pestered.world.queueInput(input);
  }
  expect(pestered.step(5).world.hash()).toBe(plain.step(5).world.hash());
});

test.each([
  ["in front", [0, 0, -2], "Ring"],
  ["a little to the side", [1, 0, -1.5], "Ring"],
  ["out of reach", [0, 0, -3.5], undefined],
  ["behind them", [0, 0, 1.5], undefined],
  ["behind a screen", [10, 0, -2], undefined],
])("the prompt for a bell that is %s", (_, position, prompt) => {
  const run = start();
  const ada = run.join([position[0] === 10 ? 10 : 0, 0, 0]);
  run.put("screen", [10, 0, -1]);
  run.put("bell", position);
  expect(run.step() && ada.prompt).toBe(prompt);
});

test("of two who reach for a tool in one tick, one gets it", () => {
  const run = start();
  const players = [run.join([-1, 0, 0]), run.join([1, 0, 0])];
  const wand = run.put("wand", [0, 0, -1]);
  run.step();
  for (const player of players) {
    player.lookAt(wand);
    player.press("use");
  }
  run.step();
  expect(players.map(({ holding }) => holding)).toEqual([wand, undefined]);
});

test("a tool goes with its holder, and falls in front of them when dropped", () => {
  const { run, ada, wand } = holding();
  ada.walkTo([-8, 0, 0]);
  run.step(10);
  expect(distance(run.pose(wand).position, ada.position)).toBeLessThan(1.8);
  expect(playerViews(run.state)[0].help).toEqual([{ action: "drop", label: "Put down" }]);
  ada.press("drop");
  run.step(90);
  expect(ada.holding).toBeUndefined();
  expect(distance(run.pose(wand).position, [ada.position[0] - 1, 0, 0])).toBeLessThan(0.2);
});

test("a tool is not dropped through a wall", () => {
  const { run, ada, wand } = holding();
  run.put("screen", [0, 0, -0.6]);
  run.step();
  ada.press("drop");
  run.step(90);
  expect(run.pose(wand).position[2]).toBeGreaterThan(-0.55);
  expect(run.pose(wand).position[1]).toBeLessThan(0.2);
});

test.each([
  ["takes another", ({ run, ada }) => run.use(ada, run.put("wand", [1, 0, -1]))],
  ["leaves", ({ ada }) => ada.leave()],
])("a tool is put down when its holder %s, and can be taken again", (_, act) => {
  const held = holding();
  const { run, wand } = held;
  act(held);
  run.step(60);
  const [x, , z] = run.pose(wand).position;
  const bo = run.join([x - 1, 0, z - 1]);
  run.use(bo, wand);
  expect(bo.holding).toBe(wand);
});

test("a tool that is despawned leaves the hand empty", () => {
  const { run, ada, wand } = holding();
  run.state.entities.destroy([wand]);
  run.step();
  expect(ada.holding).toBeUndefined();
});

test("a snapshot of walking, jumping, seated and holding players continues with equal hashes", () => {
  const { run, ada } = holding();
  const [bo, cy] = [run.join([-10, 0, 0], "Bo"), run.join([-20, 0, 0], "Cy")];
  run.use(bo, run.put("cart", [-10, 0, -2]));
  run.put("bin", [-20, 0, -2]);
  for (const player of [ada, cy]) player.move(0, 1);
  ada.press("jump");
  run.step(20);
  expect([bo.seat !== undefined, ada.isGrounded]).toEqual([true, false]);

  const copy = run.copy();
  for (let tick = 0; tick < 60; tick++) {
    for (const world of [run.world, copy]) {
      if (tick === 30) {
        world.queueInput({ kind: "action", slot: 0, action: "drop", isDown: true });
        world.queueInput({ kind: "action", slot: 1, action: "use", isDown: true });
      }
      world.step();
    }
    expect(copy.hash()).toBe(run.world.hash());
  }
  expect([ada.holding, bo.seat]).toEqual([undefined, undefined]);
});
