import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { isHeld, pressedSince, releasedSince } from "../../../kernel/players/buttons.ts";
import { type Action, MOD_ACTIONS } from "../../../kernel/players/inputs.ts";
import { eyeOf } from "../../../kernel/players/player.ts";
import { directionOf } from "../../../kernel/space/angles.ts";
import { hostFunction } from "../abi/declaration.ts";

const READ: readonly Capability[] = ["input.read"];
const ENTITY = ["entity", "u32"] as const;

function maskOf(test: (action: Action) => boolean): number {
  return MOD_ACTIONS.reduce((mask, action, bit) => (test(action) ? mask | (1 << bit) : mask), 0);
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
        if (!player) return new Float32Array();
        const { seat, tool } = player;
        const controlledSince = (tool?.entity === entity ? tool : seat)?.since ?? 0;
        const since = Math.max(controlledSince, state.tick - call.system.every + 1);
        return Float32Array.of(
          ...player.move,
          maskOf((action) => isHeld(player, action)),
          maskOf((action) => pressedSince(player, action, since)),
          maskOf((action) => releasedSince(player, action, since)),
          ...eyeOf(player),
          ...directionOf(player.yawRad, player.pitchRad),
          ...player.pedals,
        );
      },
    }),
  },
};
