// Held effects. Those of one kind that one system holds on one thing, or in one square of the map,
// make an item.
import type { Held } from "../../../../kernel/present/effects.ts";
import { EVERYONE, type Showing } from "../../../../kernel/present/stage.ts";
import type { System } from "../../../../kernel/schedule/system.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { WorldState } from "../../../../kernel/state/world-state.ts";
import { formOf } from "../../wire/state/forms.ts";
import type { LaneDraft } from "../../wire/state/lane-codecs.ts";
import type { Label } from "../../wire/state/outlines.ts";
import { type Cadence, FINISH, GLEAM, LANDMARK, loopWithin, PART_POSE } from "../cadences.ts";
import type { IdTable } from "../id-table.ts";
import { type Item, isSameList, type Place } from "../item.ts";
import { KeyedItems } from "../keyed-items.ts";
import type { Ledger } from "../ledger.ts";
import type { PlayerSource } from "./players.ts";
import type { ThingSource } from "./things.ts";

const SQUARE_M = 32;

const CADENCES: Record<Held["kind"], Cadence> = {
  light: GLEAM,
  stream: GLEAM,
  marker: GLEAM,
  line: LANDMARK,
  beacon: LANDMARK,
  loop: loopWithin(0),
  "part-pose": PART_POSE,
  paint: FINISH,
  glow: FINISH,
  dent: FINISH,
};
const KINDS = Object.keys(CADENCES);

interface Bundle {
  item: Item;
  effects: Held[];
  labels: Label[] | undefined;
  /** The entity that their points are relative to. */
  anchor: number | undefined;
}

/** What one system, or one session's script, is showing. */
interface Shown {
  showing?: Showing;
  count: number;
  bundles: KeyedItems<number | string, Bundle>;
  capture: number;
}

function subjectOf(effect: Held): number {
  if ("entity" in effect) return effect.entity;
  return effect.kind === "beacon" ? effect.player : 0;
}

function squareOf(effect: Held): Place {
  const [x, , z] = effect.kind === "line" ? effect.from : (effect as { position: Vec3 }).position;
  const middleOf = (metres: number): number => (Math.floor(metres / SQUARE_M) + 0.5) * SQUARE_M;
  return { x: middleOf(x), z: middleOf(z), radiusM: SQUARE_M * Math.SQRT1_2 };
}

export class EffectSource {
  readonly #state: WorldState;
  readonly #ledger: Ledger;
  readonly #ids: IdTable;
  readonly #things: ThingSource;
  readonly #players: PlayerSource;
  readonly #shown = new Map<System | number, Shown>();
  #captures = 0;

  constructor(
    state: WorldState,
    ledger: Ledger,
    ids: IdTable,
    things: ThingSource,
    players: PlayerSource,
  ) {
    this.#state = state;
    this.#ledger = ledger;
    this.#ids = ids;
    this.#things = things;
    this.#players = players;
  }

  capture(): void {
    const capture = ++this.#captures;
    for (const { source, mod, showing, heldCount } of this.#state.stage.showings()) {
      const shown = this.#shown.get(source) ?? {
        count: 0,
        bundles: new KeyedItems(this.#ledger),
        capture,
      };
      this.#shown.set(source, shown);
      shown.capture = capture;
      if (shown.showing === showing && shown.count === heldCount) continue;
      shown.showing = showing;
      shown.count = heldCount;
      this.#captureShowing(mod.id, showing, shown);
    }
    for (const [source, shown] of this.#shown) {
      if (shown.capture === capture) continue;
      shown.bundles.sweep();
      this.#shown.delete(source);
    }
  }

  #captureShowing(mod: string, showing: Showing, { count, bundles }: Shown): void {
    const filled: Bundle[] = [];
    for (let index = 0; index < count; index++) {
      const effect = showing.held[index];
      const bundle = this.#bundleFor(effect, mod, bundles);
      if (bundle.effects.push(effect) === 1) filled.push(bundle);
    }
    bundles.sweep();
    for (const bundle of filled) {
      if (bundle.effects[0].kind === "loop") this.#fitEarshot(bundle.item, bundle.effects);
      this.#write(bundle, mod, showing);
      bundle.effects = [];
    }
  }

  #bundleFor(effect: Held, mod: string, bundles: Shown["bundles"]): Bundle {
    const subject = subjectOf(effect);
    const followed = "anchor" in effect ? effect.anchor : undefined;
    const anchor = followed !== undefined && this.#things.all.has(followed) ? followed : undefined;
    const entity = "entity" in effect ? effect.entity : anchor;
    const square = entity === undefined ? squareOf(effect) : undefined;
    const key = square
      ? `${effect.kind} ${subject} ${square.x} ${square.z}`
      : (entity as number) * KINDS.length + KINDS.indexOf(effect.kind);
    const known = bundles.keep(key);
    if (known) return known;

    const item = this.#ledger.add({
      share: this.#ledger.shares.of("effects", mod),
      cadence: CADENCES[effect.kind],
      place: square ?? this.#placeOf(entity as number),
      audience: effect.kind === "beacon" && subject !== EVERYONE ? subject : undefined,
    });
    return bundles.add(key, { item, effects: [], labels: undefined, anchor });
  }

  #placeOf(entity: number): Place | undefined {
    return this.#things.all.get(entity)?.place ?? this.#players.placeOf(entity);
  }

  #fitEarshot(item: Item, loops: Held[]): void {
    let rangeM = 0;
    for (const loop of loops) {
      if (loop.kind === "loop") rangeM = Math.max(rangeM, this.#ids.earshotM(loop.id));
    }
    if (item.cadence.at(-1)?.withinM !== rangeM) item.cadence = loopWithin(rangeM);
  }

  #write(bundle: Bundle, mod: string, { anchors }: Showing): void {
    const { item, effects, anchor } = bundle;
    const { kind } = effects[0];
    const { codec } = formOf(kind);
    const draft: LaneDraft = {
      lanes: [],
      anchor: anchor === undefined ? undefined : anchors?.get(anchor),
    };
    for (const effect of effects) {
      if (effect.kind === "part-pose") draft.pivot = this.#pivotOf(effect.entity, effect.part);
      codec.write(effect, draft);
    }
    const labels = effects.map((effect) => this.#ids.labelOf(effect));
    if (bundle.labels && isSameList(labels, bundle.labels)) item.setLanes(draft.lanes);
    else {
      bundle.labels = labels;
      const subject = subjectOf(effects[0]);
      item.set({ kind: "effects", form: kind, mod, subject, anchor, labels }, draft.lanes);
    }
  }

  #pivotOf(entity: number, part: string): Vec3 | undefined {
    const plans = this.#state.physics.assemblies.byEntity.get(entity)?.blueprint.parts;
    return plans?.find(({ name }) => name === part)?.centre;
  }
}
