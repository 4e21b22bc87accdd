import { memberOf } from "../../../kernel/gamemodes/game.ts";
import { gamemodesOf, whyNotStart } from "../../../kernel/gamemodes/lifetime.ts";
import type { Mod } from "../../../kernel/mod/mod.ts";
import { didYouMean } from "../../packages/documents/nearest.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import type { World } from "../world.ts";
import type { GamemodeListing } from "./protocol.ts";

function stateOf(
  world: World,
  slot: number,
  { standing, isStopped }: Mod,
): GamemodeListing["state"] {
  if (standing.suspended) return "suspended";
  if (isStopped) return "stopped";
  const player = world.realmOf(slot).state.players.inSlot(slot);
  return player && memberOf(world.state, player.entity)?.isSittingOut ? "sitting-out" : "playing";
}

export function listGamemodes(
  world: World,
  { mods }: LoadedWorld,
  slot: number,
): GamemodeListing[] {
  return mods.flatMap(({ manifest: { value } }) => {
    const { id, title, description } = value;
    const mod = world.state.mods.named(id);
    return mod.isGamemode ? { id, title, description, state: stateOf(world, slot, mod) } : [];
  });
}

export function setGamemode(world: World, mod: string | null): string {
  const { state } = world;
  if (mod === null) {
    world.queueInput({ kind: "stop-gamemode" });
    return state.game ? `Stopping ${state.game.mod}.` : "No gamemode is being played.";
  }
  const refusal = whyNotStart(state, mod);
  const others = gamemodesOf(state).flatMap(({ id }) => (id === mod ? [] : id));
  if (refusal) return refusal + didYouMean(mod, others);
  world.queueInput({ kind: "start-gamemode", mod });
  return `Starting ${mod}.`;
}
