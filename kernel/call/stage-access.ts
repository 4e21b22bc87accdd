import { denied } from "../mod/fault.ts";
import { type Held, isAnchorable, type OneShot, type Widget } from "../present/effects.ts";
import { EVERYONE, MAX_HELD, type Showing } from "../present/stage.ts";
import { poseOf } from "../space/entity-pose.ts";
import { type Holding, optsIn } from "./authority.ts";
import type { EntityAccess } from "./entity-access.ts";
import type { Pending, Scope } from "./scope.ts";

const MAX_ONE_SHOTS_PER_CALL = 16;
const MAX_WIDGETS_PER_CALL = 1024;

/** What a call asks to have shown. Past a limit the rest is dropped, which the call cannot tell. */
export class StageAccess implements Pending {
  readonly #scope: Scope;
  readonly #entities: EntityAccess;
  #oneShots: OneShot[] = [];
  #showing: Showing = { held: [], widgets: [] };
  #anchor: number | undefined;

  constructor(scope: Scope, entities: EntityAccess) {
    this.#scope = scope;
    this.#entities = entities;
  }

  /** Undefined if the entity has gone. Denies one that the mod may not dress. */
  presentable(entity: number): Holding | undefined {
    const { mod } = this.#scope;
    const holding = this.#entities.holdingOf(entity);
    if (!holding || holding.owner === mod || optsIn(holding.classType, mod, "present"))
      return holding;
    throw denied(
      `it may not change how entity ${entity} looks or sounds. That belongs to ` +
        `${holding.owner.id}, and its class has no component of this mod that allows "present".`,
    );
  }

  play(oneShot: OneShot): void {
    this.#scope.enlist(this);
    if (this.#oneShots.length < MAX_ONE_SHOTS_PER_CALL) this.#oneShots.push(oneShot);
  }

  hold(effect: Held): void {
    this.#scope.enlist(this);
    if (this.#anchor !== undefined && isAnchorable(effect)) effect.anchor = this.#anchor;
    if (this.#showing.held.length < MAX_HELD) this.#showing.held.push(effect);
  }

  /** It tells the mod nothing and changes nothing of the entity's, so any entity will do. */
  follow(entity: number): void {
    const showing = this.#showing;
    const pose = showing.held.length < MAX_HELD ? poseOf(this.#scope.state, entity) : undefined;
    this.#scope.enlist(this);
    this.#anchor = pose && entity;
    if (!pose) return;
    showing.anchors ??= new Map();
    showing.anchors.set(entity, pose);
  }

  addWidget(player: number, widget: Widget): void {
    const { state, session } = this.#scope;
    const { widgets } = this.#showing;
    this.#scope.enlist(this);
    // To a script, everyone is its session's party.
    const party = player === EVERYONE ? session?.ticket.party : undefined;
    const players = party?.flatMap(({ slot }) => state.players.inSlot(slot)?.entity ?? []);
    for (const one of players ?? [player]) {
      if (widgets.length < MAX_WIDGETS_PER_CALL) widgets.push({ player: one, widget });
    }
  }

  commit(): void {
    const { state, system, mod, session } = this.#scope;
    for (const oneShot of this.#oneShots) state.stage.play(oneShot, mod);
    state.stage.show(system, this.#showing, session?.ticket.number);
  }

  reset(): void {
    this.#oneShots = [];
    this.#anchor = undefined;
    this.#showing = { held: [], widgets: [] };
  }
}
