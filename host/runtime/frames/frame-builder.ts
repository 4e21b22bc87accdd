import { type PlayerReport, playerViews } from "../../../kernel/players/views.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { Census } from "./census.ts";
import { FieldFeed } from "./field-feed.ts";
import type { Frame } from "./frame.ts";
import { LampFeed } from "./lamp-feed.ts";
import { PoseFeed } from "./pose-feed.ts";
import { PoseRows } from "./pose-rows.ts";

/** Turns a world into frames. */
export class FrameBuilder {
  readonly #state: WorldState;
  readonly #census: Census;
  readonly #fields: FieldFeed;
  readonly #lamps: LampFeed;
  readonly #rows = new PoseRows();
  readonly #poses: PoseFeed;
  #leftOver: number[] = [];

  constructor(state: WorldState) {
    this.#state = state;
    this.#census = new Census(state);
    this.#fields = new FieldFeed(state);
    this.#lamps = new LampFeed(state);
    this.#poses = new PoseFeed(state);
  }

  /** Before the first frame, if the page has been shown another world's things until now. */
  follow(earlier: FrameBuilder): void {
    this.#leftOver = [...earlier.#leftOver, ...earlier.#poses.close()];
  }

  /** What has changed since the last call, as the player in `slot` is shown it. */
  take(slot: number): { frame: Frame; self: PlayerReport | undefined } {
    const { tick, stage } = this.#state;
    const { added, removed } = this.#census.take();
    for (const id of this.#leftOver.splice(0)) removed.push(id);
    this.#poses.take({ added, removed }, (id, part, lanes) => this.#rows.add(id, part, lanes));

    const players = playerViews(this.#state);
    const self = players.find((player) => player.slot === slot);
    const frame: Frame = {
      tick,
      added,
      removed,
      poses: this.#rows.take(),
      players,
      fields: this.#fields.take(self?.position ?? [0, 0, 0]),
      lamps: this.#lamps.take(removed),
      oneShots: stage.takeOneShots(),
      held: stage.held(self?.entity),
      panels: self ? stage.panelsFor(self.entity) : [],
    };
    return { frame, self };
  }
}
