// Each widget that a player is shown is an item for that player alone, even one that all are shown.
import type { Widget } from "../../../../kernel/present/effects.ts";
import type { WorldState } from "../../../../kernel/state/world-state.ts";
import { widgetFormOf } from "../../wire/state/forms.ts";
import type { LaneDraft } from "../../wire/state/lane-codecs.ts";
import type { OutlineOf } from "../../wire/state/outlines.ts";
import { PROMPT } from "../cadences.ts";
import type { Item } from "../item.ts";
import { KeyedItems } from "../keyed-items.ts";
import type { Ledger } from "../ledger.ts";

function write(item: Item, mod: string, position: number, widget: Widget): void {
  const { codec, moving } = widgetFormOf(widget.kind);
  const draft: LaneDraft = { lanes: [] };
  codec.write(widget, draft);
  const still = { ...widget, ...moving } as OutlineOf<"widget">["widget"];
  item.set({ kind: "widget", mod, position, widget: still }, draft.lanes);
}

export class WidgetSource {
  readonly #state: WorldState;
  readonly #ledger: Ledger;
  readonly #shown: KeyedItems<string, { item: Item; widget?: Widget }>;

  constructor(state: WorldState, ledger: Ledger) {
    this.#state = state;
    this.#ledger = ledger;
    this.#shown = new KeyedItems(ledger);
  }

  capture(): void {
    const players = [...this.#ledger.feeds].map(({ player }) => player);
    for (const [player, panels] of this.#state.stage.panelsForEach(players)) {
      for (const { mod, widgets } of panels) {
        for (const [position, widget] of widgets.entries())
          this.#show(player, mod, position, widget);
      }
    }
    this.#shown.sweep();
  }

  #show(player: number, mod: string, position: number, widget: Widget): void {
    const key = `${player} ${position} ${mod}`;
    let shown = this.#shown.keep(key);
    if (!shown) {
      const share = this.#ledger.shares.of("widgets", mod);
      const item = this.#ledger.add({ share, cadence: PROMPT, audience: player });
      shown = this.#shown.add(key, { item });
    }
    if (shown.widget === widget) return;
    const { item } = shown;
    shown.widget = widget;
    item.refresh = () => write(item, mod, position, widget);
    item.unsettle();
  }
}
