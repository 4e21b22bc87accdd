import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { World } from "../world.ts";
import { FrameBuilder } from "./frame-builder.ts";

/**
 * Frames of whichever kernel a player is in. When that changes, the next frame takes away all that
 * the page was showing, and gives it the new place whole.
 */
export class Follower {
  #shown: { state: WorldState; frames: FrameBuilder } | undefined;

  take(world: World, slot: number): ReturnType<FrameBuilder["take"]> {
    const { state } = world.realmOf(slot);
    // What is played in the shared world while they are away is not saved up for their return.
    if (state !== world.state) world.state.stage.takeOneShots();
    if (this.#shown?.state !== state) {
      const frames = new FrameBuilder(state);
      if (this.#shown) frames.follow(this.#shown.frames);
      this.#shown = { state, frames };
    }
    return this.#shown.frames.take(slot);
  }
}
