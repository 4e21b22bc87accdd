// `OnPlayerEnter` and `OnPlayerExit`. Disabling a trigger with a player in it counts as an exit.
import { triggersTouching, triggerVolumes } from "../physics/triggers.ts";
import type { Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { HEIGHT_M, type Player, RADIUS_M } from "./player.ts";

/** Down to the feet, unlike the capsule that they move with, so that a mat notices them. */
const WHOLE_BODY = { kind: "capsule", radiusM: RADIUS_M, lengthM: HEIGHT_M } as const;

export function crossTriggers(state: WorldState, player: Player, now: number[]): void {
  if (now.length === 0 && player.triggers.length === 0) return;
  const fire = (triggers: number[], except: Set<number>, output: string): void => {
    const iid = state.instances.labelOf(player.entity);
    for (const trigger of triggers.filter((one) => !except.has(one))) {
      state.switchboard.fire(trigger, output, iid, { activator: player.entity, caller: trigger });
    }
  };
  fire(player.triggers, new Set(now), "OnPlayerExit");
  fire(now, new Set(player.triggers), "OnPlayerEnter");
  player.triggers = now;
}

/** Once they have all moved. */
export function senseTriggers(state: WorldState): void {
  const volumes = triggerVolumes(state);
  const isEnabled = (trigger: number): boolean =>
    state.instances.of(trigger)?.logic?.enabled === true;
  for (const player of state.players.all) {
    const { position } = player;
    const centre: Vec3 = [position[0], position[1] + HEIGHT_M / 2, position[2]];
    crossTriggers(state, player, triggersTouching(volumes, centre, WHOLE_BODY).filter(isEnabled));
  }
}
