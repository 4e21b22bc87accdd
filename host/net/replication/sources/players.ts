// What everyone sees of each player, and what only they are told.
import { teamOf } from "../../../../kernel/gamemodes/game.ts";
import { FULL_HEALTH_J } from "../../../../kernel/players/health.ts";
import { isKnockedDown, type Player } from "../../../../kernel/players/player.ts";
import { type HelpLine, helpFor, promptFor, seatPoseOf } from "../../../../kernel/players/views.ts";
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

interface Own {
  item: Item;
  facts: unknown[];
  help: HelpLine[];
  helpTick: number;
}

/** A mod may reword its controls at any time, but seldom does, and reading them is slow. */
const HELP_TICKS = 60;

export class PlayerSource {
  readonly #state: WorldState;
  readonly #ledger: Ledger;
  readonly #things: ThingSource;
  readonly #seen: KeyedItems<number, Seen>;
  readonly #selves: KeyedItems<number, Own>;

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
      const own = this.#selves.keep(player.entity) ?? this.#addOwn(player.entity);
      if (hasChanged) own.helpTick = Number.NEGATIVE_INFINITY;
      if (hasChanged || isTheirTurn) this.#captureOwn(player, own);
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
    const facts = [name, mount, seat?.index, tool?.entity, faced?.count, team?.name, team?.colour];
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

  #addOwn(entity: number): Own {
    const share = this.#ledger.shares.of("players", "");
    const item = this.#ledger.add({ share, cadence: PROMPT, audience: entity });
    return this.#selves.add(entity, { item, facts: [], help: [], helpTick: 0 });
  }

  #captureOwn(player: Player, own: Own): void {
    const state = this.#state;
    const { entity, seat, grip, healthJ } = player;
    if (state.tick >= own.helpTick + HELP_TICKS) {
      own.help = helpFor(state, player);
      own.helpTick = state.tick;
    }
    const told = {
      isDriving: seat !== undefined && state.players.controllerOf(seat.entity) === player,
      isDown: isKnockedDown(player),
      gripping: grip?.entity,
      prompt: promptFor(state, player),
      help: own.help,
    };
    const draft: LaneDraft = { lanes: [] };
    FRACTION.write(healthJ / FULL_HEALTH_J, draft);
    const facts = Object.values(told);
    if (isSameList(facts, own.facts)) own.item.setLanes(draft.lanes);
    else own.item.set({ kind: "self", entity, ...told }, draft.lanes);
    own.facts = facts;
  }
}
