import { hasErrors, InputError } from "../../kernel/formats/diagnostic.ts";
import type { TraceRow } from "../../kernel/io/dispatcher.ts";
import type { Occasion } from "../../kernel/overlays/sweeper.ts";
import type { Editor } from "../../kernel/state/editor.ts";
import type { Opening } from "../../kernel/state/opening/opening.ts";
import type { WorldState } from "../../kernel/state/world-state.ts";
import type { ModSet } from "../packages/mod-set.ts";
import { checkCode } from "./check-code.ts";
import { PrivateInstances } from "./instances/private-instances.ts";
import { withInstances } from "./instances/reports.ts";
import { route } from "./instances/routing.ts";
import { worldHash } from "./instances/world-sums.ts";
import type { ModReport } from "./mod-report.ts";
import { Realm, type RealmOptions, type RealmSnapshot } from "./realm.ts";
import { type Addressed, type Crossing, isCrossing, type WorldInput } from "./world-input.ts";

export const DEFAULT_SEED = "0";

/** The listeners hear of every instance too, but for `onCallEnd`. */
export interface WorldOptions extends RealmOptions {
  /** Instances open and close only as the inputs that are queued say. */
  isReplay?: boolean;
  onDelivery?(row: TraceRow & { instance?: number }): void;
  /** Every input, with the tick that it precedes: all that a recording needs to keep. */
  onInput?(input: WorldInput, tick: number): void;
}

/** A second listener, which can come and go while the world runs. */
export interface Witness extends Pick<WorldOptions, "onLog" | "onFault" | "onSuspend" | "onInput"> {
  onTickEnd(): void;
}

/** Exact, and valid only for the mod set that it was taken under. `structuredClone` can copy it. */
export interface WorldSnapshot extends RealmSnapshot {
  instances: Map<number, RealmSnapshot>;
  pendingInputs: WorldInput[];
}

export type Resumable = Omit<WorldSnapshot, "pendingInputs"> & { occasion?: Occasion };

/** A mod set, running: the shared world, and its private instances, all at the same tick. */
export class World {
  readonly shared: Realm;
  /** The shared world's, as is the editor. */
  readonly state: WorldState;
  readonly editor: Editor;
  /** Whatever is recording it or checking its replay. */
  witness: Witness | undefined;
  /** A swap of one mod's code changes it. */
  modSet: ModSet;
  readonly #options: WorldOptions;
  readonly #private: PrivateInstances;
  readonly #verdicts: Addressed[] = [];
  #pendingInputs: WorldInput[] = [];

  private constructor(modSet: ModSet, seed: string, options: WorldOptions) {
    const refusals = checkCode(modSet);
    if (hasErrors(refusals)) throw new InputError(refusals);
    this.modSet = modSet;
    this.#options = options;
    this.shared = new Realm(modSet, seed, this.#optionsOf(undefined));
    this.state = this.shared.state;
    this.editor = this.shared.editor;
    this.#private = new PrivateInstances(
      this.shared,
      (instance) => new Realm(this.modSet, seed, this.#optionsOf(instance)),
    );
  }

  /** Throws `InputError` if a mod's code is refused. */
  static start(modSet: ModSet, options: WorldOptions & { seed?: string } = {}): World {
    const world = new World(modSet, options.seed ?? DEFAULT_SEED, options);
    world.shared.kernel.begin();
    world.#queueFirstGamemode();
    return world;
  }

  static restore(modSet: ModSet, snapshot: WorldSnapshot, options: WorldOptions = {}): World {
    const { world } = World.resume(modSet, snapshot, options);
    world.#pendingInputs = [...snapshot.pendingInputs];
    return world;
  }

  /** Throws `ShapeError` if the state makes no sense, and `InputError` as `start` does. */
  static resume(
    modSet: ModSet,
    saved: Resumable,
    options: WorldOptions,
  ): { world: World; opening: Opening } {
    const world = new World(modSet, saved.state.world.seed, options);
    const opening = world.shared.resume(saved);
    world.#private.resume(saved.instances);
    if (saved.occasion) world.shared.kernel.reset(saved.occasion);
    if (world.tick === 0) world.#queueFirstGamemode();
    return { world, opening };
  }

  /** By ascending number, which is the order that they step in, after the shared world. */
  get instances(): ReadonlyMap<number, Realm> {
    return this.#private.open;
  }

  /** The shared world, and then its instances. */
  get realms(): Realm[] {
    return [this.shared, ...this.instances.values()];
  }

  /** Whether the next tick will run the shared world alone. */
  get isAlone(): boolean {
    const isCrossingDue = this.#private.due().length > 0 || this.#pendingInputs.some(isCrossing);
    return this.instances.size === 0 && !isCrossingDue;
  }

  /** Those that the next tick will take. A save leaves them out. */
  get pendingInputs(): readonly WorldInput[] {
    return this.#pendingInputs;
  }

  get tick(): number {
    return this.state.tick;
  }

  /** Of the shared world, not counting the world entity. */
  get entityCount(): number {
    return this.shared.entityCount;
  }

  /** The number of the instance that the player in that slot is in, if they are in one. */
  instanceOf(slot: number): number | undefined {
    for (const [instance, { state }] of this.instances) {
      if (state.players.inSlot(slot)) return instance;
    }
    return undefined;
  }

  /** Where that player is or, if the slot is free, where they would join. */
  realmOf(slot: number): Realm {
    const instance = this.instanceOf(slot);
    return instance === undefined ? this.shared : (this.instances.get(instance) as Realm);
  }

  /** It takes effect as the next tick starts. */
  queueInput(input: WorldInput): void {
    this.#pendingInputs.push(input);
  }

  step(): void {
    if (!this.#options.isReplay) this.#pendingInputs.unshift(...this.#private.due());
    const inputs = this.#pendingInputs.length > 0 ? route(this, this.#takeInputs()) : undefined;
    this.shared.step(inputs?.get(this.shared), this.#pendingInputs as Addressed[]);
    if (this.instances.size > 0) {
      for (const [instance, realm] of this.instances) {
        realm.step(inputs?.get(realm), this.#verdicts);
        for (const verdict of this.#verdicts.splice(0)) this.queueInput({ ...verdict, instance });
      }
    }
    this.witness?.onTickEnd();
  }

  /** How long the mod at this place in the load order ran in the shared world's last tick. */
  lastTickMs(index: number): number {
    return this.shared.lastTickMs(index);
  }

  hash(): string {
    return worldHash(this);
  }

  snapshot(): WorldSnapshot {
    return {
      ...this.shared.snapshot(),
      instances: new Map([...this.instances].map(([number, realm]) => [number, realm.snapshot()])),
      pendingInputs: [...this.#pendingInputs],
    };
  }

  /** In load order. */
  mods(): ModReport[] {
    return withInstances(this);
  }

  /** Gives its memory back now, which the collector may put off. No step may follow. */
  release(): void {
    for (const realm of this.realms) realm.release();
  }

  /** It is an input, so that a recording does not depend on the world's file for it. */
  #queueFirstGamemode(): void {
    const { gamemode: mod } = this.modSet;
    if (mod !== undefined && !this.#options.isReplay) {
      this.queueInput({ kind: "start-gamemode", mod });
    }
  }

  /** Makes the crossings, and gives the rest, which then find each player where they now are. */
  #takeInputs(): Exclude<WorldInput, Crossing>[] {
    const inputs = this.#pendingInputs.splice(0);
    for (const input of inputs) {
      this.#options.onInput?.(input, this.tick);
      this.witness?.onInput?.(input, this.tick);
      if (isCrossing(input)) this.#private.cross(input);
    }
    return inputs.filter((input) => !isCrossing(input));
  }

  #optionsOf(instance: number | undefined): RealmOptions {
    const options = this.#options;
    const { onDelivery } = options;
    const placed = <Row>(row: Row): Row => (instance === undefined ? row : { ...row, instance });
    return {
      ...options,
      onCallEnd: instance === undefined ? options.onCallEnd : undefined,
      onDelivery: onDelivery && ((row) => onDelivery(placed(row))),
      onLog: (line) => {
        options.onLog?.(placed(line));
        this.witness?.onLog?.(placed(line));
      },
      onFault: (mod, report) => {
        options.onFault?.(mod, report);
        this.witness?.onFault?.(mod, report);
      },
      onSuspend: (mod, tick) => {
        options.onSuspend?.(mod, tick);
        this.witness?.onSuspend?.(mod, tick);
      },
    };
  }
}
