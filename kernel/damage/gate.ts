import type { Rules } from "../formats/documents.ts";
import { breakOff } from "../physics/joints/breakage.ts";
import { MAX_JOULES } from "../physics/limits.ts";
import { Reports } from "../physics/reports.ts";
import type { WorldState } from "../state/world-state.ts";
import { Breakages } from "./breakages.ts";

export interface Blow {
  entity: number;
  /** A position in its class's `parts`. */
  part: number;
  joules: number;
  /** The player whose doing it is, or 0. */
  instigator: number;
}

/** All damage passes through here, whether a mod dealt it or something was thrown. */
export class DamageGate {
  readonly breakages: Breakages;
  /** The players who have agreed to be hurt, where `pvp` is `opt_in`. */
  hasOptedIn: (player: number) => boolean = () => false;
  readonly #state: WorldState;
  readonly #rules: Rules;
  readonly #reports: Reports;

  constructor(state: WorldState, rules: Rules) {
    this.#state = state;
    this.#rules = rules;
    this.#reports = new Reports(state, "Damaged");
    this.breakages = new Breakages(state);
  }

  /** A player, or a character: an entity whose class has a `body`. */
  isPerson(entity: number): boolean {
    const { players, entities, vocabulary } = this.#state;
    const components = entities.groupOf(entity)?.classType.components;
    return players.isPlayer(entity) || !!components?.has(vocabulary.components.named("body"));
  }

  deal(blow: Blow): void {
    if (!(blow.joules > 0) || this.#state.predicted !== undefined) return;
    const bounded = { ...blow, joules: Math.min(blow.joules, MAX_JOULES) };
    const { entity, part, joules, instigator } = bounded;
    const isPlayer = this.#state.players.isPlayer(entity);
    const isHarmed = isPlayer ? this.#hurtPlayer(bounded) : this.#harmThing(bounded);
    if (!isHarmed) return;
    this.#state.damageRows.note(entity, "health");
    this.#reports.raise(entity, { part, joules }, instigator);
  }

  /** A falling crate has no instigator, but a mod can drop one, so `off` allows nothing at all. */
  #hurtPlayer({ entity, joules, instigator }: Blow): boolean {
    const { pvp } = this.#rules;
    const isAgreed = this.hasOptedIn(entity) && (!instigator || this.hasOptedIn(instigator));
    if (pvp === "off" || (pvp === "opt_in" && !isAgreed)) return false;
    this.#state.players.hurt(entity, joules, instigator);
    return true;
  }

  #harmThing(blow: Blow): boolean {
    const { pedHarm, gore } = this.#rules;
    const isCharacter = this.isPerson(blow.entity);
    if (isCharacter && pedHarm === "none") return false;
    const mayBreak = !isCharacter || pedHarm === "lethal";
    const hasComeOff = this.#state.physics.exactPart(blow.entity, blow.part)?.isLoose;
    const isPartHarmed = mayBreak && (!isCharacter || gore) && this.#harmPart(blow);
    return (!hasComeOff && this.#drainHealth(blow, mayBreak)) || isPartHarmed;
  }

  #harmPart({ entity, part: index, joules, instigator }: Blow): boolean {
    const { physics, entities } = this.#state;
    const part = physics.exactPart(entity, index);
    if (!part || part.healthJ === Infinity || part.healthJ === 0) return false;
    part.healthJ = Math.max(0, part.healthJ - joules);
    entities.markChanged(entity);
    if (part.healthJ === 0) breakOff(physics, part, instigator);
    return true;
  }

  #drainHealth({ entity, joules, instigator }: Blow, mayBreak: boolean): boolean {
    const { entities, vocabulary } = this.#state;
    const column = vocabulary.columns.named("health.hp");
    const bytes = entities.value(entity, column);
    const hp = bytes && new Float32Array(bytes.slice().buffer);
    if (!hp || hp[0] === 0) return false;
    hp[0] = Math.max(0, hp[0] - joules);
    entities.setValue(entity, column, new Uint8Array(hp.buffer));
    if (hp[0] === 0 && mayBreak) this.breakages.schedule(entity, instigator);
    return true;
  }
}
