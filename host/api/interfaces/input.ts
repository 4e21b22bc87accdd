import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { isHeld, pressedSince, releasedSince } from "../../../kernel/players/buttons.ts";
import { MOD_ACTIONS } from "../../../kernel/players/inputs.ts";
import { aimOf, eyeOf, type Player } from "../../../kernel/players/player.ts";
import { hostFunction } from "../abi/declaration.ts";

const READ: readonly Capability[] = ["input.read"];
const ENTITY = ["entity", "u32"] as const;

/** One serves every call, because the glue uses it up at once. */
const CONTROLS = new Float32Array(13);
const NO_CONTROLS = new Float32Array();

function controlsOf(player: Player, sinceTick: number): Float32Array {
  let down = 0;
  let pressed = 0;
  let released = 0;
  for (let bit = 0; bit < MOD_ACTIONS.length; bit++) {
    const action = MOD_ACTIONS[bit];
    if (!player.buttons.has(action)) continue;
    if (isHeld(player, action)) down |= 1 << bit;
    if (pressedSince(player, action, sinceTick)) pressed |= 1 << bit;
    if (releasedSince(player, action, sinceTick)) released |= 1 << bit;
  }
  const eye = eyeOf(player);
  const aim = aimOf(player);
  CONTROLS[0] = player.move[0];
  CONTROLS[1] = player.move[1];
  CONTROLS[2] = down;
  CONTROLS[3] = pressed;
  CONTROLS[4] = released;
  for (let axis = 0; axis < 3; axis++) {
    CONTROLS[5 + axis] = eye[axis];
    CONTROLS[8 + axis] = aim[axis];
  }
  CONTROLS[11] = player.pedals[0];
  CONTROLS[12] = player.pedals[1];
  return CONTROLS;
}

export const input = {
  doc:
    "The controls of the player who holds an entity or is in its driving seat. The " +
    "entity is the mod's own, or its class carries one of the mod's components. `use` " +
    "and `drop` are the kernel's, and no mod sees them.",
  functions: {
    controller: hostFunction({
      doc: "That player, or 0.",
      capabilities: READ,
      fuel: 400,
      params: [ENTITY],
      result: "u32",
      run: ({ call }, entity) => call.players.controllerOf(entity)?.entity ?? NO_ENTITY,
    }),
    controls: hostFunction({
      doc:
        "Empty without such a player. Otherwise: right and forward, each from -1 to 1; masks " +
        "of the actions that are down, that were pressed and that were released since this " +
        "system was last due; the eye's position; the way it looks; and throttle and brake, " +
        `each from 0 to 1. The masks' bits, from the lowest, are ${MOD_ACTIONS.join(", ")}.`,
      capabilities: READ,
      fuel: 2000,
      params: [ENTITY],
      result: "list<f32>",
      run({ call, state }, entity) {
        const player = call.players.controllerOf(entity);
        if (!player) return NO_CONTROLS;
        const { seat, tool } = player;
        const controlledSince = (tool?.entity === entity ? tool : seat)?.since ?? 0;
        const since = Math.max(controlledSince, state.tick - call.system.every + 1);
        return controlsOf(player, since);
      },
    }),
  },
};
