import { gamemodesOf } from "../../../kernel/gamemodes/lifetime.ts";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import { type Act, together, wait } from "./act.ts";
import type { Scene } from "./scene.ts";
import { Tester } from "./tester.ts";

const TICKS_PER_CHECK = 30;
const STOPPED_TICKS = 20;
const SECOND_GAME_TICKS = 120;

/**
 * Plays the act in the last gamemode to load: the mod itself, or one that it adds to. That is then
 * stopped, started again with players already there, and stopped for good.
 */
export function* inGamemode(scene: Scene, act: Act): Act {
  const { world, tally } = scene;
  const gamemode = gamemodesOf(world.state).at(-1);
  if (!gamemode) return yield* act;
  const mod = gamemode.id;
  tally.found("gamemodes", mod);
  // In the last slots, which no other act takes.
  const rivals = [1, 2].map((back) => new Tester(scene, MAX_PLAYERS - back));
  const start = (): void => world.queueInput({ kind: "start-gamemode", mod });
  const stop = (): void => world.queueInput({ kind: "stop-gamemode" });

  let isOver = false;
  function* keepItGoing(): Act {
    if (world.modSet.gamemode !== mod) start();
    yield;
    if (world.state.game) tally.done("gamemodes", mod);
    yield* rivals[0].join();
    while (!isOver) {
      yield* rivals[0].fidget(TICKS_PER_CHECK);
      // It may have ended itself.
      if (!world.state.game) start();
    }
  }
  function* playAct(): Act {
    yield* act;
    isOver = true;
  }
  yield* together([keepItGoing(), playAct()]);

  stop();
  yield* rivals[1].join();
  yield* wait(STOPPED_TICKS);
  start();
  yield* together(rivals.map((rival) => rival.fidget(SECOND_GAME_TICKS)));
  stop();
  yield* wait(STOPPED_TICKS);
}
