import type { ResetPolicy } from "../formats/documents.ts";
import { byCodeUnit } from "../formats/names.ts";
import { MAX_WIRES_PER_ENTITY } from "../io/dispatcher.ts";
import type { Instance } from "../io/instances.ts";
import { scopeOf, wireOf } from "../io/instances.ts";
import { fittingKeyvalues } from "../io/keyvalues.ts";
import { setPose } from "../space/entity-pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { byMergeOrder, type Change, isInstanceId, keyOf } from "./change.ts";
import type { DamageRow } from "./damage-rows.ts";
import { hangFromParent } from "./hierarchy.ts";
import { type Standing, standingOf } from "./standing.ts";
import { type Occasion, Sweeper } from "./sweeper.ts";

/** How a placement's entry differs from the one that a save was made under. */
export interface CatchUp {
  standing: Standing;
  isNew: boolean;
  isMoved: boolean;
  isRewired: boolean;
}

type Resettable = Change | DamageRow;

/** Keeps the world's placed entities in step with its layers. */
export class Placer {
  readonly #state: WorldState;
  readonly #sweeper = new Sweeper<Resettable>();

  constructor(state: WorldState) {
    this.#state = state;
  }

  /** For a new world. */
  placeAll(): void {
    const keys = new Set(this.#state.layers.changes.map(({ entry }) => keyOf(entry)));
    this.#settle(new Map([...keys].map((key) => [key, undefined])));
  }

  /** For a restored world, whose entities are in place already. */
  watchAll(): void {
    const keys = new Set(this.#state.layers.changes.map(({ entry }) => keyOf(entry)));
    for (const key of keys) this.#watch(key);
    for (const row of this.#state.damageRows.all) this.watchDamage(row);
  }

  watchDamage(row: DamageRow, replaced?: DamageRow): void {
    if (replaced) this.#sweeper.forget(replaced);
    this.#sweeper.watch(row, row.reset, row.tick, this.#state.tick);
  }

  /** For a world opened under other mods. Wires that `AddOutput` made outlast a rewiring. */
  catchUp(placements: readonly CatchUp[]): void {
    const { instances } = this.#state;
    const moved: Instance[] = [];
    for (const { standing, isNew, isMoved, isRewired } of placements) {
      if (isNew) this.#create(standing);
      const instance = instances.withId(standing.entry.iid);
      if (!instance) continue;
      if (isMoved || instance.parent !== standing.entry.parent) moved.push(instance);
      const added = isRewired ? instance.wires.filter((wire) => wire.added) : [];
      this.#update(instance, standing, { isMoved, isRewired });
      const wires = [...instance.wires, ...added].slice(0, MAX_WIRES_PER_ENTITY);
      instances.setWires(instance, wires);
    }
    for (const instance of moved) hangFromParent(this.#state, instance);
  }

  /** Adds an entry that has passed the validator. */
  apply(change: Omit<Change, "serial" | "tick">): void {
    const { layers, tick } = this.#state;
    this.#editing([keyOf(change.entry)], () => layers.add({ ...change, tick }));
  }

  /**
   * Undoes some changes and adds others, in one step, so that what both leave alike is not
   * disturbed.
   */
  replace(undone: readonly Change[], added: readonly Omit<Change, "serial" | "tick">[]): void {
    const { layers, tick } = this.#state;
    const keys = [...undone, ...added].map(({ entry }) => keyOf(entry));
    this.#editing(keys, () => {
      for (const change of undone) {
        layers.undo(change);
        this.#sweeper.forget(change);
      }
      for (const change of added) layers.add({ ...change, tick });
    });
  }

  /** For an edit to the changes under these keys, which gives those that it has taken out. */
  rewrite(keys: string[], edit: () => readonly Change[]): void {
    this.#editing(keys, () => {
      for (const change of edit()) this.#sweeper.forget(change);
    });
  }

  /** For a gamemode, as it starts and stops. */
  switchOverlays(mod: string, isOn: boolean): void {
    const { layers } = this.#state;
    const shipped = layers.overlaysOf(mod);
    for (const change of shipped) this.#sweeper.forget(change);
    this.#editing(
      shipped.map(({ entry }) => keyOf(entry)),
      () => layers.switchOverlays(mod, isOn),
    );
  }

  /** Gives each placement a new entity, as its entry has it. */
  placeAfresh(keys: readonly string[]): void {
    this.#settle(new Map(keys.map((key) => [key, undefined])));
    // So that its welds are made again.
    this.#state.layers.version++;
  }

  /** Undoes what has run out of time. */
  sweep(): void {
    const { tick } = this.#state;
    // Undoing a `modify` can bring back a placement's own policy, already overdue.
    for (let due = this.#sweeper.dueAt(tick); due.length > 0; due = this.#sweeper.dueAt(tick)) {
      this.#undo(due);
    }
  }

  /** The `session` layer goes on either occasion, whatever its entries' policies. A held one stays. */
  reset(occasion: Occasion): void {
    const ofSession = this.#state.layers.changes.filter(({ layer }) => layer === "session");
    const due = [...this.#sweeper.dueOn(occasion), ...ofSession];
    this.#undo(due.filter((one) => !("holder" in one)));
  }

  #undo(due: readonly Resettable[]): void {
    const { layers } = this.#state;
    const ordered = due.filter((one) => "entry" in one).sort(byMergeOrder);
    // Only an instance has an entity to update, or a policy that another change may have hidden.
    const keys = ordered.map(({ entry }) => keyOf(entry)).filter(isInstanceId);
    this.#editing(keys, () => {
      for (const change of ordered) {
        layers.undo(change);
        this.#sweeper.forget(change);
      }
    });
    this.#mend(due.filter((one) => "key" in one).sort((a, b) => byCodeUnit(a.key, b.key)));
  }

  /** Places each afresh. Its row may have gone with a change that was undone at the same time. */
  #mend(rows: readonly DamageRow[]): void {
    const live = rows.filter((row) => this.#state.damageRows.of(row.key) === row);
    if (live.length === 0) return;
    this.#settle(new Map(live.map(({ key }) => [key, undefined])));
  }

  forgetDamage(key: string): void {
    const row = this.#state.damageRows.of(key);
    if (row) this.#sweeper.forget(row);
    this.#state.damageRows.delete(key);
  }

  #editing(keys: string[], edit: () => unknown): void {
    const before = new Map(
      [...new Set(keys)].map((key) => [key, standingOf(this.#state.layers, key)]),
    );
    edit();
    this.#settle(before);
  }

  #settle(before: Map<string, Standing | undefined>): void {
    const { entities, instances, logic } = this.#state;
    const steps = [...before].map(([key, was]) => ({
      key,
      was,
      now: standingOf(this.#state.layers, key),
    }));
    const isReplaced = ({ was, now }: (typeof steps)[number]): boolean =>
      was?.origin.serial !== now?.origin.serial || was?.entry.class !== now?.entry.class;

    const gone = steps.filter(isReplaced).flatMap(({ key }) => instances.withId(key) ?? []);
    // Forgotten first: an undone placement was not killed, so it fires nothing.
    for (const instance of gone) {
      logic.stop(instance);
      instances.forget(instance);
    }
    entities.destroy(gone.map(({ entity }) => entity));

    const moved: Instance[] = [];
    for (const step of steps) {
      const { key, was, now } = step;
      this.#watch(key);
      if (isReplaced(step) || !now) this.forgetDamage(key);
      if (now && isReplaced(step)) this.#create(now);
      // One that was killed stays dead, however its entry changes.
      const instance = instances.withId(key);
      if (!now || !instance) continue;
      const previous = isReplaced(step) ? undefined : was?.entry;
      const isMoved = previous?.at !== now.entry.at;
      const isRewired = !previous || previous.conns !== now.entry.conns;
      this.#update(instance, now, { isMoved, isRewired });
      if (isMoved || previous?.parent !== now.entry.parent) moved.push(instance);
    }
    for (const instance of moved) hangFromParent(this.#state, instance);
  }

  #create({ origin, entry }: Standing): void {
    const { entities, instances, mods, vocabulary } = this.#state;
    const classType = vocabulary.classes.named(entry.class);
    const entity = entities.create(mods.named(origin.author), classType, entry.iid);
    const scope = scopeOf(origin.author, origin.holder ?? origin.layer);
    instances.add({ entity, scope, wires: [] });
  }

  /** Only what changed is set, so that a prop is not put back because its wiring was edited. */
  #update(
    instance: Instance,
    { entry, pose }: Standing,
    { isMoved, isRewired }: Pick<CatchUp, "isMoved" | "isRewired">,
  ): void {
    const { instances, switchboard, vocabulary } = this.#state;
    const { name, variant, parent, conns = [] } = entry;
    const kv = fittingKeyvalues(
      switchboard.portsOf(vocabulary.classes.named(entry.class)),
      entry.kv,
    );
    if (isMoved) setPose(this.#state, instance.entity, pose);
    const wires = isRewired ? conns.map(wireOf) : instance.wires;
    instances.update(instance, { name, variant, kv, parent, wires });
  }

  #watch(key: string): void {
    const { layers, mods, tick } = this.#state;
    const merged = layers.instance(key);
    for (const change of layers.changesTo(key)) {
      // A later `modify` can give a placement another policy.
      const policy: ResetPolicy | undefined = (merged?.origin === change ? merged : change).entry
        .reset;
      const madeTick = Math.max(change.tick, mods.find(change.author)?.joinedTick ?? 0);
      this.#sweeper.watch(change, policy, madeTick, tick);
    }
  }
}
