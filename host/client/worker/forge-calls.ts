import type { Forge } from "../../forge/forge.ts";
import type { Asker, ForgeCalls } from "../../forge/protocol.ts";
import type { World } from "../../runtime/world.ts";
import { LOCAL_SLOT } from "../protocol.ts";
import type { SaveKeeper } from "../saves/save-keeper.ts";
import { PLAYER_NAME } from "./session.ts";
import type { Workbench } from "./workbench.ts";

const PLAYER: Asker = { account: "local", name: PLAYER_NAME, isOwner: true, slot: LOCAL_SLOT };

/** Its code is downloaded when it is first asked for. */
export function forgeCalls(bench: Workbench, keeper: SaveKeeper): ForgeCalls {
  const forges = new WeakMap<World, Forge>();
  let hasEdited = false;
  const onEdit = (): void => {
    hasEdited = true;
  };
  return {
    async forge(request) {
      const { Forge } = await import("../../forge/forge.ts");
      const { session } = bench;
      const forge =
        forges.get(session.world) ?? new Forge(session.world, session.loaded, { onEdit });
      forges.set(session.world, forge);
      const reply = forge.ask(PLAYER, request);
      if (hasEdited) {
        hasEdited = false;
        // So that it shows even in a paused world, and no save can miss it.
        session.step(1);
        keeper.autosaveSoon();
      }
      return reply;
    },
  };
}
