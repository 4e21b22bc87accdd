import { type Act, together, wait } from "./act.ts";
import { placeClasses } from "./classes.ts";
import { fireInputs, killThings } from "./firing.ts";
import { inGamemode } from "./gamemode.ts";
import { playMissions } from "./missions.ts";
import type { Scene } from "./scene.ts";
import { Tester } from "./tester.ts";
import { useThings } from "./using.ts";

const MIN_TICKS = 1200;
const QUIET_TICKS = 10;
const FIDGET_TICKS = 60;
const AFTERMATH_TICKS = 60;

function* tryEverything(scene: Scene): Act {
  const onFoot = new Tester(scene, 0);
  const passTime = function* (untilTick: number): Act {
    while (scene.world.tick < untilTick) yield* onFoot.fidget(FIDGET_TICKS);
  };

  yield* wait(QUIET_TICKS);
  yield* onFoot.join();
  yield* placeClasses(scene);
  yield* together([useThings(scene, 1), onFoot.pressEverything()]);
  yield* playMissions(scene, 1);
  yield* together([fireInputs(scene), passTime(MIN_TICKS - 2 * AFTERMATH_TICKS)]);
  killThings(scene);
  yield* onFoot.fidget(AFTERMATH_TICKS);
  yield* onFoot.leave();
  yield* wait(Math.max(AFTERMATH_TICKS - 1, MIN_TICKS - scene.world.tick));
}

/** All that the audit does to a world. It follows from the world's mods alone. */
export function script(scene: Scene): Act {
  return inGamemode(scene, tryEverything(scene));
}
