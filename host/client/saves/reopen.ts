import type { Input } from "../../../kernel/kernel.ts";
import { ACTIONS } from "../../../kernel/players/inputs.ts";
import type { Player } from "../../../kernel/players/player.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { type OpenOptions, openSave, type SaveReport } from "../../runtime/saves/open-save.ts";
import type { Sections } from "../../runtime/stored/container.ts";
import { LOCAL_SLOT } from "../protocol.ts";
import { PLAYER_NAME, Session } from "../worker/session.ts";

/** Nobody is holding those keys any more, and nobody else is here. */
function inputsFor(player: Player): Input[] {
  const { slot, yawRad, pitchRad, buttons, move, pedals } = player;
  if (slot !== LOCAL_SLOT) return [{ kind: "leave", slot }];
  const held = ACTIONS.filter((action) => buttons.get(action)?.isDown);
  const inputs = held.map((action): Input => ({ kind: "action", slot, action, isDown: false }));
  const isSteering = [...move, ...pedals].some((share) => share !== 0);
  if (isSteering) inputs.push({ kind: "controls", slot, move: [0, 0], yawRad, pitchRad });
  return inputs;
}

/** A session of a saved world, for the person at this browser. Throws `InputError`. */
export function reopen(
  loaded: LoadedWorld,
  sections: Sections,
  options: Pick<OpenOptions, "file" | "occasion">,
): { session: Session; report: SaveReport } {
  let report!: SaveReport;
  const session = new Session(loaded, (modSet, listeners) => {
    const opened = openSave(modSet, sections, { ...listeners, ...options });
    const { world } = opened;
    const players = world.realms.flatMap(({ state }) => state.players.all);
    for (const input of players.flatMap(inputsFor)) world.queueInput(input);
    if (!players.some(({ slot }) => slot === LOCAL_SLOT)) {
      world.queueInput({ kind: "join", slot: LOCAL_SLOT, name: PLAYER_NAME });
    }
    report = opened.report;
    return world;
  });
  return { session, report };
}
