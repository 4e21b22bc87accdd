// Actions arrive as events, and are kept by tick so that a tap within one tick is never missed.
import type { Action } from "./inputs.ts";
import { NEVER, type Player } from "./player.ts";

export function setButton(player: Player, action: Action, isDown: boolean, tick: number): void {
  const button = player.buttons.get(action) ?? {
    isDown: false,
    pressedAt: NEVER,
    releasedAt: NEVER,
  };
  if (button.isDown === isDown) return;
  button.isDown = isDown;
  button[isDown ? "pressedAt" : "releasedAt"] = tick;
  player.buttons.set(action, button);
}

export function isHeld(player: Player, action: Action): boolean {
  return player.buttons.get(action)?.isDown ?? false;
}

export function pressedSince(player: Player, action: Action, tick: number): boolean {
  return (player.buttons.get(action)?.pressedAt ?? NEVER) >= tick;
}

export function releasedSince(player: Player, action: Action, tick: number): boolean {
  return (player.buttons.get(action)?.releasedAt ?? NEVER) >= tick;
}
