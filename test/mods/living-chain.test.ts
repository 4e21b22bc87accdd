import { expect, test } from "vitest";
import { Playback } from "../../host/runtime/recording/playback.ts";
import { Recorder } from "../../host/runtime/recording/recorder.ts";
import { Recording } from "../../host/runtime/recording/recording.ts";
import { World } from "../../host/runtime/world.ts";
import { openTown } from "../fixtures/living-world.ts";

const SNOWY_NIGHT = { clock: { month: 1, hour: 22, timeScale: 60 }, weather: { start: "snow" } };

test("a blast, a power cut and a hydrant on a snowy night, with every one of the town's mods, replays to the same hash", async () => {
  const town = await openTown({ settings: SNOWY_NIGHT });
  const world = World.start(town.modSet, { clock: false });
  const recorder = new Recorder();
  recorder.begin(world, town);
  const fire = (name: string, input: string) => {
    const { entity } = world.state.instances.withId(`gen#${name}`);
    world.queueInput({ kind: "fire-input", entity, input, value: null });
    return entity;
  };
  const entity = fire("SPAWN.gas-bottle.1", "Detonate");
  const [x, , z] = world.editor.get(entity, "transform").position as number[];
  world.queueInput({ kind: "join", slot: 0, name: "Ada" });
  const shed = fire("PARK.shed.1", "Ignite");
  fire("SUBSTATION.feeder-pillar.1", "Toggle");
  const hydrant = fire("SPAWN.hydrant.1", "Open");
  while (world.tick < 400) world.step();

  const [east, , south] = world.editor.get(shed, "transform").position as number[];
  expect(world.editor.get(entity, "transform").position).not.toEqual([x, expect.anything(), z]);
  expect(world.editor.sample("heat", east, south)).toBeGreaterThan(10);
  expect(world.editor.sample("snow_depth", east, south)).toBeLessThan(
    world.editor.sample("snow_depth", 0, 200),
  );
  expect(world.editor.sample("mains", 0, 0)).toBe(0);
  expect(world.editor.get(hydrant, "hydrant").isOpen).toBe(true);
  expect(world.mods().flatMap(({ faults }) => faults)).toEqual([]);

  const playback = new Playback(new Recording((await recorder.pack()).file, ""), town.modSet);
  while (playback.tick < playback.recording.endTick) playback.step();
  expect(playback.divergence).toBeUndefined();
  expect(playback.world.hash()).toBe(world.hash());
});
