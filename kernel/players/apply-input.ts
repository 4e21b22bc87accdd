import { takePart } from "../gamemodes/members.ts";
import { applyOwnershipInput, type OwnershipInput } from "../ownership/inputs.ts";
import { wrapAngle } from "../space/angles.ts";
import { clamp } from "../space/clamp.ts";
import type { WorldState } from "../state/world-state.ts";
import { setButton } from "./buttons.ts";
import { dropTool } from "./hand.ts";
import { ACTIONS, type PlayerInput } from "./inputs.ts";
import { admit, displayName } from "./joining.ts";
import { spreadNews } from "./news.ts";
import type { Player } from "./player.ts";
import { markPlace } from "./step-players.ts";
import { crossTriggers } from "./triggers.ts";

type Controls = Extract<PlayerInput, { kind: "controls" }>;

function steer(player: Player, { move, pedals, yawRad, pitchRad }: Controls): void {
  const [right, forward] = move;
  const [throttle, brake] = pedals ?? [forward, -forward];
  if (![right, forward, throttle, brake, yawRad, pitchRad].every(Number.isFinite)) return;
  player.move = [clamp(right, -1, 1), clamp(forward, -1, 1)];
  player.pedals = [clamp(throttle, 0, 1), clamp(brake, 0, 1)];
  player.yawRad = wrapAngle(yawRad);
  player.pitchRad = clamp(pitchRad, -Math.PI / 2, Math.PI / 2);
}

function dismiss(state: WorldState, player: Player): void {
  const { players, entities } = state;
  dropTool(state, player);
  crossTriggers(state, player, []);
  players.replaceAll(players.all.filter((other) => other !== player));
  entities.destroy([player.entity]);
  spreadNews(state, "PlayerLeft", { player: player.entity });
}

export function applyPlayerInput(state: WorldState, input: PlayerInput | OwnershipInput): void {
  if (input.kind === "join") {
    const admitted = admit(state, input);
    if (!admitted) return;
    markPlace(state, admitted);
    spreadNews(state, "PlayerJoined", { player: admitted.entity });
    return;
  }
  const player = state.players.inSlot(input.slot);
  if (!player) return;
  if (input.kind === "controls") steer(player, input);
  else if (input.kind === "leave") dismiss(state, player);
  else if (input.kind === "rename") player.name = displayName(input);
  else if (input.kind === "respawn") player.arriving = "spawn";
  else if (input.kind === "opt-in") player.hasOptedIn = input.isOn;
  else if (input.kind === "take-part") takePart(state, player, input.isOn);
  else if (input.kind !== "action") applyOwnershipInput(state, player, input);
  else if (ACTIONS.includes(input.action))
    setButton(player, input.action, input.isDown, state.tick);
}
