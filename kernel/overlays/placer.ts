import type { EntryOf, ResetPolicy } from "../formats/documents.ts";
import type { Instance } from "../io/instances.ts";
import { scopeOf, wireOf } from "../io/instances.ts";
import { ticksToWait } from "../schedule/ticks.ts";
import { setPose } from "../space/entity-pose.ts";
import type { Pose } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { locate } from "./anchoring.ts";
import { byMergeOrder, type Change, isInstanceId, keyOf } from "./change.ts";
import { hangFromParent } from "./hierarchy.ts";
import { type Occasion, Sweeper } from "./sweeper.ts";

interface Standing {
  origin: Change;
  entry: EntryOf<"place">;
  pose: Pose;
}

/** Keeps the world's placed entities in step with its layers. */
export class Placer {
  readonly #state: WorldState;
  readonly #sweeper = new Sweeper<Change>();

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
  }

  /** Adds an entry that has passed the validator. */
  apply(change: Omit<Change, "serial" | "tick">): void {
    const { layers, tick } = this.#state;
    this.#editing([keyOf(change.entry)], () => layers.add({ ...change, tick }));
  }

  preview(isOn: boolean): void {
    const { layers } = this.#state;
    const proposed = layers.changes.filter(({ layer }) => layer === "proposed");
    for (const change of proposed) this.#sweeper.forget(change);
    this.#editing(
      proposed.map(({ entry }) => keyOf(entry)),
      () => Object.assign(layers, { previewing: isOn }),
    );
  }

  /** Undoes what has run out of time. */
  sweep(): void {
    const { tick } = this.#state;
    // Undoing a `modify` can bring back a placement's own policy, already overdue.
    for (let due = this.#sweeper.dueAt(tick); due.length > 0; due = this.#sweeper.dueAt(tick)) {
      this.#undo(due);
    }
  }

  /** The `session` layer goes on either occasion, whatever its entries' policies. */
  reset(occasion: Occasion): void {
    const ofSession = this.#state.layers.changes.filter(({ layer }) => layer === "session");
    this.#undo([...this.#sweeper.dueOn(occasion), ...ofSession]);
  }

  #undo(changes: readonly Change[]): void {
    const { layers, instances, tick } = this.#state;
    const ordered = changes.toSorted(byMergeOrder);
    // Only an instance has an entity to update, or a policy that another change may have hidden.
    const keys = ordered.map(({ entry }) => keyOf(entry)).filter(isInstanceId);
    this.#editing(keys, () => {
      for (const change of ordered) {
        layers.undo(change);
        this.#sweeper.forget(change);
      }
    });
    for (const { entry } of ordered) {
      const restored = instances.withId(keyOf(entry));
      if (!restored || entry.reset?.regrow !== "eased") continue;
      restored.regrowth = { fromTick: tick, ticks: ticksToWait(entry.reset.easeS ?? 1) };
      instances.changed(restored);
    }
  }

  #editing(keys: string[], edit: () => unknown): void {
    const before = new Map([...new Set(keys)].map((key) => [key, this.#standing(key)]));
    edit();
    this.#settle(before);
  }

  #settle(before: Map<string, Standing | undefined>): void {
    const { entities, instances } = this.#state;
    const steps = [...before].map(([key, was]) => ({ key, was, now: this.#standing(key) }));
    const isReplaced = ({ was, now }: (typeof steps)[number]): boolean =>
      was?.origin !== now?.origin || was?.entry.class !== now?.entry.class;

    const gone = steps.filter(isReplaced).flatMap(({ key }) => instances.withId(key) ?? []);
    // Forgotten first: an undone placement was not killed, so it fires nothing.
    for (const instance of gone) instances.forget(instance);
    entities.destroy(gone.map(({ entity }) => entity));

    const moved: Instance[] = [];
    for (const step of steps) {
      const { key, was, now } = step;
      this.#watch(key);
      if (now && isReplaced(step)) this.#create(now);
      // One that was killed stays dead, however its entry changes.
      const instance = instances.withId(key);
      if (!now || !instance) continue;
      const previous = isReplaced(step) ? undefined : was?.entry;
      this.#update(instance, now, previous);
      if (previous?.at !== now.entry.at || previous.parent !== now.entry.parent)
        moved.push(instance);
    }
    for (const instance of moved) hangFromParent(this.#state, instance);
  }

  #create({ origin, entry }: Standing): void {
    const { entities, instances, mods, vocabulary } = this.#state;
    const classType = vocabulary.classes.named(entry.class);
    const entity = entities.create(mods.named(origin.author), classType, entry.iid);
    instances.add({ entity, scope: scopeOf(origin.author, origin.layer), wires: [] });
  }

  /** Only what changed is set, so that a prop is not put back because its wiring was edited. */
  #update(instance: Instance, { entry, pose }: Standing, previous?: EntryOf<"place">): void {
    const { name, variant, kv, parent, conns, at } = entry;
    if (previous?.at !== at) setPose(this.#state, instance.entity, pose);
    const wires = previous && previous.conns === conns ? instance.wires : (conns ?? []).map(wireOf);
    this.#state.instances.update(instance, { name, variant, kv, parent, wires });
  }

  #standing(key: string): Standing | undefined {
    const { layers } = this.#state;
    const merged = isInstanceId(key) ? layers.instance(key) : undefined;
    if (merged?.entry.op !== "place") return undefined;
    const pose = locate(layers.registry, merged.entry.at);
    return "position" in pose ? { origin: merged.origin, entry: merged.entry, pose } : undefined;
  }

  #watch(key: string): void {
    const { layers, tick } = this.#state;
    const merged = layers.instance(key);
    for (const change of layers.changesTo(key)) {
      // A later `modify` can give a placement another policy.
      const policy: ResetPolicy | undefined = (merged?.origin === change ? merged : change).entry
        .reset;
      this.#sweeper.watch(change, policy, change.tick, tick);
    }
  }
}
