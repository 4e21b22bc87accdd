import type { ModSet } from "../../host/packages/mod-set.ts";
import type { LogLine } from "../../host/runtime/mod-log.ts";
import { World } from "../../host/runtime/world.ts";
import { WORLD_ENTITY } from "../../kernel/entities/entity-store.ts";
import type { RaisedEvent } from "../../kernel/events/inbox.ts";
import { CORE_MOD } from "../../kernel/formats/names.ts";
import type { TraceRow } from "../../kernel/io/dispatcher.ts";
import { MAX_PLAYERS } from "../../kernel/players/inputs.ts";
import { unpackRecord } from "../../kernel/vocabulary/records.ts";
import { pointOf, ScriptedPlayer } from "./scripted-player.ts";
import type {
  JoinOptions,
  ModStatus,
  PlaceOptions,
  Scenario,
  ScenarioOptions,
  TestPlayer,
  Values,
} from "./types.ts";

export class RunningScenario implements Scenario {
  readonly log: LogLine[] = [];
  readonly io: TraceRow[] = [];
  readonly worldEntity = WORLD_ENTITY;
  readonly #world: World;
  readonly #subject: string;
  readonly #raised: (RaisedEvent & { tick: number })[] = [];
  readonly #unexpectedFaults: string[] = [];
  #placed = 0;

  constructor(modSet: ModSet, subject: string, { seed, allowFaults }: ScenarioOptions) {
    this.#subject = subject;
    this.#world = World.start(modSet, {
      seed,
      // A test must pass or fail alike on a slow machine.
      clock: false,
      onLog: (line) => this.log.push(line),
      onDelivery: (row) => this.io.push(row),
      onFault: (_, { lines }) => {
        if (!allowFaults) this.#unexpectedFaults.push(...lines);
      },
    });
    this.#throwOnFault();
  }

  get tick(): number {
    return this.#world.tick;
  }

  step(ticks = 1): void {
    for (let done = 0; done < ticks; done++) {
      const { tick } = this;
      this.#world.step();
      for (const event of this.#world.state.raised) this.#raised.push({ ...event, tick });
      this.#throwOnFault();
    }
  }

  stepUntil(condition: () => unknown, maxTicks: number): void {
    for (let done = 0; !condition(); done++) {
      if (!(done < maxTicks)) throw new Error(`Still false after ${done} ticks: ${condition}`);
      this.step();
    }
  }

  join(name = "", { position, optIn = false }: JoinOptions = {}): TestPlayer {
    const { players } = this.#world.state;
    let slot = 0;
    while (players.inSlot(slot)) slot++;
    const at = position && { position: pointOf(position) };
    this.#world.queueInput({ kind: "join", slot, name, at });
    this.#world.queueInput({ kind: "opt-in", slot, isOn: optIn });
    this.step();
    const joined = players.inSlot(slot);
    if (!joined) throw new RangeError(`A world holds at most ${MAX_PLAYERS} players.`);
    return new ScriptedPlayer(this.#world, this, this.#subject, joined);
  }

  place(classId: string, { position, rotation, owner, components, kv }: PlaceOptions = {}): number {
    const pose = { ...(position && { position }), ...(rotation && { rotation }) };
    return this.#world.editor.place(classId, {
      owner,
      kv,
      instanceId: `scenario#${this.#placed++}`,
      components: { ...components, transform: { ...components?.transform, ...pose } },
    });
  }

  set(entity: number, component: string, values: Values): void {
    this.#world.editor.set(entity, component, values);
  }

  raise(event: string, values: Values = {}, sender: string = CORE_MOD): void {
    this.#world.editor.raise(event, values, sender);
  }

  fire(entity: number, input: string, value?: Values[string]): void {
    this.#world.editor.fire(entity, input, value ?? null);
  }

  instance(iid: string): number | undefined {
    return this.#world.state.instances.withId(iid)?.entity;
  }

  setField(field: string, value: number, point?: [number, number]): void {
    this.#world.editor.setField(field, value, point && { xM: point[0], zM: point[1] });
  }

  entities(component: string): number[] {
    return this.#world.editor.entitiesWith(component);
  }

  get(entity: number, component: string): Values {
    const values = this.#world.editor.get(entity, component);
    if (!values) throw new RangeError(`Entity ${entity} has no "${component}".`);
    return values as Values;
  }

  events(event: string): ReturnType<Scenario["events"]> {
    const wanted = this.#world.state.vocabulary.events.named(event);
    return this.#raised
      .filter(({ type }) => type === wanted)
      .map(({ tick, sender, instigator, record }) => ({
        tick,
        sender: sender.id,
        ...(instigator && { instigator }),
        values: unpackRecord(wanted, record) as Values,
      }));
  }

  effects(): ReturnType<Scenario["effects"]> {
    return this.#world.state.stage.held();
  }

  sample(field: string, x: number, z: number): number {
    return this.#world.editor.sample(field, x, z);
  }

  stored(key: string, mod: string = this.#subject): Uint8Array | undefined {
    return this.#world.state.mods.named(mod).storage.get(key)?.slice();
  }

  mod(id: string = this.#subject): ModStatus {
    const report = this.#world.mods().find((mod) => mod.id === id);
    if (!report) throw new RangeError(`This world has no mod "${id}".`);
    const { status, fuelPeak, memoryBytes, faults } = report;
    return { status, fuelPeak, memoryBytes, faults };
  }

  hash(): string {
    return this.#world.hash();
  }

  #throwOnFault(): void {
    const lines = this.#unexpectedFaults.splice(0);
    if (lines.length > 0) throw new Error(lines.join("\n"));
  }
}
