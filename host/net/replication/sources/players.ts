// What everyone sees of each player, and what only they are told.
import { teamOf } from "../../../../kernel/gamemodes/game.ts";
import type { Player } from "../../../../kernel/players/player.ts";
import { playerView, seatPoseOf } from "../../../../kernel/players/views.ts";
import type { WorldState } from "../../../../kernel/state/world-state.ts";
import { BEARING, headingOf } from "../../wire/state/forms.ts";
import { FRACTION, type LaneDraft } from "../../wire/state/lane-codecs.ts";
import type { OutlineOf } from "../../wire/state/outlines.ts";
import { PROMPT, RIDER, WALKER } from "../cadences.ts";
import { type Item, isSameList, type Place } from "../item.ts";
import { KeyedItems } from "../keyed-items.ts";
import type { Ledger } from "../ledger.ts";
import type { ThingSource } from "./things.ts";

interface Seen {
  item: Item;
  place: Place;
  /** What its outline was made from. */
  facts: unknown[];
}

export class PlayerSource {
  readonly #state: WorldState;
  readonly #ledger: Ledger;
  readonly #things: ThingSource;
  readonly #seen: KeyedItems<number, Seen>;
  readonly #selves: KeyedItems<number, { item: Item }>;

  constructor(state: WorldState, ledger: Ledger, things: ThingSource) {
    this.#state = state;
    this.#ledger = ledger;
    this.#things = things;
    this.#seen = new KeyedItems(ledger);
    this.#selves = new KeyedItems(ledger);
  }

  placeOf(entity: number): Place | undefined {
    return this.#seen.find(entity)?.place;
  }

  /** Finding a prompt casts rays, so each player's is found in one turn of so many, or else in all. */
  capture(turn: number | undefined, turns: number): void {
    for (const player of this.#state.players.all) {
      const hasChanged = this.#captureSeen(player);
      const isTheirTurn = turn === undefined || player.slot % turns === turn;
      const self = this.#selves.keep(player.entity);
      if (!self || hasChanged || isTheirTurn) this.#captureSelf(player, self?.item);
    }
    this.#seen.sweep();
    this.#selves.sweep();
  }

  /** Gives whether their outline has changed. */
  #captureSeen(player: Player): boolean {
    const { entity, slot, name, position, seat, tool, faced, gait } = player;
    const seen = this.#seen.keep(entity) ?? this.#addSeen(entity);
    seen.place.x = position[0];
    seen.place.z = position[2];
    seen.item.cadence = seat ? RIDER : WALKER;

    const carrier = seat?.entity ?? gait.platform?.entity;
    const anchor = carrier === undefined ? undefined : this.#things.poseOf(carrier);
    const mount = anchor && carrier;
    const draft: LaneDraft = { lanes: [], anchor };
    const bearing = {
      position,
      yawRad: player.yawRad,
      pitchRad: player.pitchRad,
      velocity: gait.velocity,
      eyeM: gait.eyeM,
      grounded: gait.airTicks === 0,
      seatTurnRad: seat && anchor ? seat.yawRad - headingOf(anchor) : 0,
      floorYawRad: gait.platform && gait.turnedRad,
    };
    BEARING.write(bearing, draft);

    const team = teamOf(this.#state, entity);
    const facts = [mount, seat?.index, tool?.entity, faced?.count, team?.name, team?.colour];
    if (isSameList(facts, seen.facts)) {
      seen.item.setLanes(draft.lanes);
      return false;
    }
    seen.facts = facts;
    const seatPose = seatPoseOf(this.#state, player);
    const outline: OutlineOf<"player"> = { kind: "player", entity, slot, name, mount, faced, team };
    seen.item.set(
      { ...outline, seatIndex: seat?.index, seatPose, holding: tool?.entity },
      draft.lanes,
    );
    return true;
  }

  #addSeen(entity: number): Seen {
    const place = { x: 0, z: 0, radiusM: 0 };
    const share = this.#ledger.shares.of("players", "");
    const item = this.#ledger.add({ share, cadence: WALKER, place });
    return this.#seen.add(entity, { item, place, facts: [] });
  }

  #captureSelf(player: Player, known: Item | undefined): void {
    const { entity, isDriving, isDown, prompt, help, healthFraction } = playerView(
      this.#state,
      player,
    );
    const terms = {
      share: this.#ledger.shares.of("players", ""),
      cadence: PROMPT,
      audience: entity,
    };
    const item = known ?? this.#selves.add(entity, { item: this.#ledger.add(terms) }).item;
    const draft: LaneDraft = { lanes: [] };
    FRACTION.write(healthFraction, draft);
    item.set(
      { kind: "self", entity, isDriving, isDown, gripping: player.grip?.entity, prompt, help },
      draft.lanes,
    );
  }
}
