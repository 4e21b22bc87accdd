import { expect, test } from "vitest";
import { PlayerControls } from "../../../host/client/input/player-controls.ts";

function recorded() {
  const sent = [];
  const controls = new PlayerControls((input) => sent.push(input));
  controls.flush();
  sent.length = 0;
  return { controls, sent };
}

test("only a change is sent, and two devices together go no faster than one", () => {
  const { controls, sent } = recorded();
  controls.move("keyboard", [0, 1]);
  controls.move("gamepad", [0, 0.5]);
  controls.flush();
  expect(sent).toEqual([{ kind: "controls", move: [0, 1], yawRad: 0, pitchRad: 0 }]);
});

test("an action is down until its last key is up, and is aimed before it is sent", () => {
  const { controls, sent } = recorded();
  controls.turn(0.5, 9);
  controls.hold("ShiftLeft", "sprint", true);
  controls.hold("ShiftRight", "sprint", true);
  controls.hold("ShiftLeft", "sprint", false);
  expect(sent).toMatchObject([
    { yawRad: -0.5, pitchRad: 1.5 },
    { action: "sprint", isDown: true },
  ]);
  controls.releaseAll();
  expect(sent.slice(2)).toEqual([{ kind: "action", action: "sprint", isDown: false }]);
});

test("the view takes the short way to a seat's heading, and keeps a glance while the seat turns", () => {
  const { controls } = recorded();
  controls.reset(3);
  controls.followSeat(-3, 0.01);
  expect(controls.yawRad).toBeGreaterThan(3);
  controls.followSeat(-3, 10);
  expect(controls.yawRad).toBeCloseTo(-3);
  controls.turn(-0.25, 0);
  controls.followSeat(-2, 10);
  expect(controls.yawRad).toBeCloseTo(-1.75);
});

test("the view turns as a floor does, and not on stepping onto it", () => {
  const { controls } = recorded();
  for (const floorYawRad of [undefined, 3, -3, undefined, 1]) {
    controls.followFloor(floorYawRad);
    controls.followSeat(undefined, 10);
  }
  expect(controls.yawRad).toBeCloseTo(2 * Math.PI - 6);
});

test("triggers are sent as pedals only where they are free for it", () => {
  const { controls, sent } = recorded();
  controls.squeeze(0.5, 0.25);
  controls.flush();
  expect(sent).toEqual([]);
  controls.areTriggersPedals = true;
  controls.flush();
  expect(sent).toMatchObject([{ pedals: [0.5, 0.25] }]);
});

test("a chase keeps a glance while it is slow or the mouse is moving, and then swings back", () => {
  const { controls } = recorded();
  const follow = (seconds, speedMs) => {
    for (let frame = 0; frame < 60 * seconds; frame++) controls.followSeat(0, 1 / 60, speedMs);
  };
  follow(1, 0);
  controls.turn(-1, 0.5);
  follow(5, 0);
  controls.turn(-0.1, 0);
  follow(1, 20);
  expect([controls.yawRad, controls.pitchRad]).toEqual([expect.closeTo(1.1), 0.5]);
  follow(5, 20);
  expect([controls.yawRad, controls.pitchRad]).toEqual([expect.closeTo(0), expect.closeTo(0)]);
});
