import type { ModSet } from "../../host/packages/mod-set.ts";
import type { LogLine } from "../../host/runtime/mod-log.ts";
import { World } from "../../host/runtime/world.ts";
import { WORLD_ENTITY } from "../../kernel/entities/entity-store.ts";
import type { RaisedEvent } from "../../kernel/events/inbox.ts";
import { whyNotStart } from "../../kernel/gamemodes/lifetime.ts";
import type { TraceRow } from "../../kernel/io/dispatcher.ts";
import { MAX_PLAYERS } from "../../kernel/players/inputs.ts";
import { isMember } from "../../kernel/sessions/session.ts";
import { unpackRecord } from "../../kernel/vocabulary/records.ts";
import { type Common, RealmAccess } from "./realm-access.ts";
import { pointOf, ScriptedPlayer } from "./scripted-player.ts";
import type {
  JoinOptions,
  ModStatus,
  Scenario,
  ScenarioOptions,
  TestPlayer,
  Values,
  WorldAccess,
} from "./types.ts";

export class RunningScenario extends RealmAccess implements Scenario {
  readonly log: LogLine[] = [];
  readonly io: TraceRow[] = [];
  readonly worldEntity = WORLD_ENTITY;
  readonly shared: WorldAccess;
  readonly #world: World;
  readonly #common: Common;
  /** In the order that they joined. */
  readonly #players: ScriptedPlayer[] = [];
  readonly #raised: (RaisedEvent & { tick: number })[] = [];
  readonly #unexpectedFaults: string[] = [];

  constructor(modSet: ModSet, subject: string, options: ScenarioOptions) {
    const { seed, allowFaults } = options;
    const common = { subject, placed: 0 };
    super(() => this.#players.find(({ realm }) => realm)?.realm ?? this.#world.shared, common);
    this.#common = common;
    this.shared = new RealmAccess(() => this.#world.shared, common);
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
    this.#world.state.sessions.isAlwaysPrivate = options.private ?? false;
    this.#throwOnFault();
  }

  get tick(): number {
    return this.#world.tick;
  }

  get instanceCount(): number {
    return this.#world.instances.size;
  }

  get gamemode(): string | undefined {
    return this.#world.state.game?.mod;
  }

  step(ticks = 1): void {
    for (let done = 0; done < ticks; done++) {
      const { tick } = this;
      this.#world.step();
      for (const { state } of this.#world.realms) {
        for (const event of state.raised) this.#raised.push({ ...event, tick });
      }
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
    let slot = 0;
    while (this.#world.realmOf(slot).state.players.inSlot(slot)) slot++;
    const at = position && { position: pointOf(position) };
    this.#world.queueInput({ kind: "join", slot, name, at });
    this.#world.queueInput({ kind: "opt-in", slot, isOn: optIn });
    this.step();
    const joined = this.#world.state.players.inSlot(slot);
    if (!joined) throw new RangeError(`A world holds at most ${MAX_PLAYERS} players.`);
    const player = new ScriptedPlayer(this.#world, this, this.#common, joined);
    this.#players.push(player);
    return player;
  }

  evacuate({ entity }: TestPlayer): void {
    const { players, sessions } = this.#world.state;
    const player = players.of(entity);
    const session = player && sessions.running.find(({ ticket }) => isMember(ticket, player));
    if (!session) throw new Error("That player is not on a mission in the shared world.");
    if (!sessions.hasFreeInstance) {
      throw new Error(`This world has room for ${sessions.maxInstances} private instances.`);
    }
    this.#world.queueInput({ kind: "evacuate", session: session.ticket.number });
  }

  startGamemode(mod: string = this.#common.subject): void {
    const refusal = whyNotStart(this.#world.state, mod);
    if (refusal) throw new RangeError(refusal);
    this.#world.queueInput({ kind: "start-gamemode", mod });
  }

  stopGamemode(): void {
    this.#world.queueInput({ kind: "stop-gamemode" });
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

  mod(id: string = this.#common.subject): ModStatus {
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
