import { expect, test } from "vitest";
import { Projector } from "../../../host/client/replay/projector.ts";
import { reopen } from "../../../host/client/saves/reopen.ts";
import { Session } from "../../../host/client/worker/session.ts";
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { Recorder } from "../../../host/runtime/recording/recorder.ts";
import { Recording } from "../../../host/runtime/recording/recording.ts";
import { saveWorld } from "../../../host/runtime/saves/save-world.ts";
import { loadErrands, yardId } from "../../fixtures/errands.ts";

const loaded = loadErrands();

/** What a page that has been given each frame is showing. */
function screen() {
  const things = new Map<number, string>();
  return ({ added, removed, panels, poses }) => {
    for (const id of removed) expect(things.delete(id)).toBe(true);
    for (const { id, classId } of added) things.set(id, classId);
    const posed = new Set(poses.filter((_, lane) => lane % 9 === 0));
    expect(added.filter(({ id }) => !posed.has(id))).toEqual([]);
    const carts = [...things.values()].filter((classId) => classId === "yard:class/cart");
    return [carts.length, panels[0].widgets[0].text];
  };
}

function inHeist() {
  const session = new Session(loaded);
  const recorder = new Recorder();
  recorder.begin(session.world, loaded);
  session.step(1);
  session.input({ kind: "press-button", mod: "runner", id: "heist" });
  return { session, recorder };
}

test("frames, controls and the console follow the player into an instance and back", async () => {
  const { session } = inHeist();
  const show = screen();
  const after = async (ticks: number) => {
    session.step(ticks);
    return show((await session.nextUpdate()).frame);
  };
  expect(await after(1)).toEqual([2, "Outside, paid 0"]);
  const watchers = session.world.state.entities.watchers.length;
  expect(await after(1)).toEqual([3, "Inside"]);
  expect(session.findEntities("prize").total).toBe(1);
  expect(session.usage().entities).toBe(session.world.realmOf(0).entityCount);

  session.input({ kind: "controls", move: [0, 1], yawRad: 0, pitchRad: 0 });
  await after(20);
  expect(session.standing.position[2]).toBeLessThan(-0.5);
  session.fire(yardId("safe"), "Add", "4");
  expect(await after(10)).toEqual([2, "Outside, paid 100"]);
  expect(session.world.state.entities.watchers).toHaveLength(watchers);
});

test("a browser that continues in an instance adds no second player", () => {
  const { session } = inHeist();
  session.step(5);
  const next = reopen(loaded, saveWorld(session.world), { occasion: "session" }).session;
  next.step(2);
  expect(next.world.realms.map(({ state }) => state.players.all.length)).toEqual([0, 1]);
});

test("the replay viewer shows the instance while the player is in it", async () => {
  const { session, recorder } = inHeist();
  session.step(10);
  session.fire(yardId("safe"), "Add", "4");
  session.step(10);
  const projector = new Projector(
    new Recording((await recorder.pack()).file, ""),
    installedBundle(),
  );
  const show = screen();
  expect([1, 8, 20, 8].map((tick) => show(projector.seek(tick).frame))).toEqual([
    [2, "Outside, paid 0"],
    [3, "Inside"],
    [2, "Outside, paid 100"],
    [3, "Inside"],
  ]);
});
