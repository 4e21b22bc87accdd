import type { Builder } from "./builders/builders.ts";
import type { CanonRow } from "./builders/canon-log.ts";
import { fundCarriers } from "./entities/funding.ts";
import {
  reviewGame,
  reviewOpenedGame,
  startGame,
  stopGame,
  whyNotStart,
} from "./gamemodes/lifetime.ts";
import { Dispatcher, type IoListener } from "./io/dispatcher.ts";
import { type Firing, fireFromHost } from "./io/host-firing.ts";
import { reportSlowness } from "./mod/fault-report.ts";
import type { Mod } from "./mod/mod.ts";
import type { Change } from "./overlays/change.ts";
import { carryChildren } from "./overlays/hierarchy.ts";
import { placeAllAfresh, type Revision, reviseLayer } from "./overlays/revision.ts";
import type { Occasion } from "./overlays/sweeper.ts";
import type { OwnershipInput } from "./ownership/inputs.ts";
import { applyPlayerInput } from "./players/apply-input.ts";
import type { PlayerInput } from "./players/inputs.ts";
import { connectPlayers, stepPlayers } from "./players/step-players.ts";
import { type ButtonPress, pressButton } from "./present/buttons.ts";
import { Supervisor, type SupervisorListener } from "./schedule/supervisor.ts";
import type { System } from "./schedule/system.ts";
import { sessionAllowances } from "./sessions/admission.ts";
import { reviewOpenedWorld, reviewSessions } from "./sessions/ending.ts";
import type { TimeBiller } from "./sessions/sessions.ts";
import type { WorldState } from "./state/world-state.ts";
import type { EventType } from "./vocabulary/types.ts";

/** Anything from outside that changes a world. The same inputs at the same ticks replay it. */
export type Input =
  | { kind: "suspend-slow-mod"; mod: string }
  | { kind: "bar-slow-bodies"; mod: string }
  /** Its entry has passed the validator. */
  | { kind: "change-layer"; change: Omit<Change, "serial" | "tick" | "holder"> }
  | { kind: "revise-layer"; layer: Change["layer"]; revisions: Revision[] }
  /** Each of these placements gets a new entity, as its entry has it. */
  | { kind: "place-afresh"; keys: string[] }
  | { kind: "set-builder"; builder: Builder }
  | { kind: "append-canon"; rows: CanonRow[] }
  | PlayerInput
  | OwnershipInput
  | ButtonPress
  /** One that no longer makes sense, because its entity has gone, is ignored. */
  | ({ kind: "fire-input" } & Firing)
  /** One that cannot start is ignored, and whichever is being played goes on. */
  | { kind: "start-gamemode"; mod: string }
  | { kind: "stop-gamemode" }
  | { kind: "reset"; occasion: Occasion };

export interface KernelListener extends SupervisorListener, IoListener {
  /** After each system call and its commit. The kernel has no clock; a listener may. */
  onCallEnd?(system: System): void;
  /** After the bodies have stepped, which is no one mod's time. */
  onPhysicsEnd?(): void;
  billTime?: TimeBiller;
}

const NO_INPUTS: readonly Input[] = [];

/**
 * Advances a world. Its per-tick loops count rather than iterate, because an iterator is garbage
 * until the engine has optimised the loop.
 */
export class Kernel {
  readonly state: WorldState;
  readonly #supervisor: Supervisor;
  readonly #dispatcher: Dispatcher;
  readonly #listener: KernelListener;
  readonly #listeners = new Map<EventType, System[]>();
  #fundedPopulation = -1;

  constructor(state: WorldState, listener: KernelListener = {}) {
    this.state = state;
    this.#supervisor = new Supervisor(state, listener);
    this.#dispatcher = new Dispatcher(state, listener);
    this.#listener = listener;
    state.physics.onNotice = (mod, text) => listener.onWiringNotice?.(state.mods.named(mod), text);
    state.damageRows.onWrite = (row, replaced) => state.placer.watchDamage(row, replaced);
    state.sessions.onNotice = (mod, text) => listener.onWiringNotice?.(mod, text);
    state.sessions.billTime = listener.billTime;
    connectPlayers(state);
    for (const type of state.vocabulary.events.items) this.#listeners.set(type, []);
    for (const system of state.systems) {
      for (const type of system.eventsIn) this.#listeners.get(type)?.push(system);
    }
  }

  /** Begins a new world, as opposed to one restored from a snapshot. */
  begin(): void {
    const { entities, core, vocabulary } = this.state;
    entities.create(core, vocabulary.worldClass, "world");
    this.state.placer.placeAll();
    this.start();
  }

  /** Starts the mods of a new world whose entities are in place. */
  start(): void {
    const { core, vocabulary, raised, mods } = this.state;
    this.state.physics.beginTick();
    const started = vocabulary.events.named("Started");
    raised.push({ type: started, sender: core, record: started.defaults });
    for (const mod of mods.items) if (!mod.isStopped) this.#supervisor.start(mod);
  }

  /** Carries on from a snapshot that has been restored into the state. */
  resume(): void {
    this.state.placer.watchAll();
    this.state.logic.resume();
  }

  /** After `resume`, if the mods are not exactly those of the snapshot. No mod has a memory yet. */
  restart(): void {
    const { mods, systems, physics, entities, tick } = this.state;
    reviewOpenedWorld(this.state);
    physics.beginTick();
    for (const mod of mods.items) if (!mod.isStopped) this.#supervisor.start(mod);
    for (const mod of mods.items) {
      if (mod.dataVersion === mod.version || mod.standing.suspended) continue;
      fundCarriers(entities, mods.items, sessionAllowances(this.state));
      const migration = systems.find((system) => system.mod === mod && system.isMigration);
      if (migration && !this.#supervisor.migrate(migration)) continue;
      physics.assemblies.admitNew();
      mod.dataVersion = mod.version;
      mod.dataTick = tick;
    }
    // Last, since a gamemode that is not being played migrates its storage too.
    reviewOpenedGame(this.state);
  }

  /** Between ticks, for a world that has just been opened. A running one gets a `reset` input. */
  reset(occasion: Occasion): void {
    this.state.placer.reset(occasion);
    this.state.physics.beginTick();
  }

  /** The first half of a tick, which is no one mod's work. */
  beginTick(inputs: readonly Input[] = NO_INPUTS): void {
    for (let index = 0; index < inputs.length; index++) this.#apply(inputs[index]);
    reviewGame(this.state);
    reviewSessions(this.state);
    this.state.placer.sweep();
    if (this.state.raised.length > 0) this.#deliverEvents();
    this.#dispatcher.deliver();
    this.state.physics.beginTick();
    this.#refuel();
  }

  /** The second half. */
  runSystems(): void {
    const { state } = this;
    const { systems } = state;
    this.#runPhases(false);
    state.physics.step();
    stepPlayers(state);
    state.ownership.review();
    this.#listener.onPhysicsEnd?.();
    this.#runPhases(true);
    // Kept until now, because finding the cause of a fault may run a mod's earlier systems again.
    for (let index = 0; index < systems.length; index++) {
      if (systems[index].called) systems[index].inbox.clear();
      systems[index].called = false;
    }
    carryChildren(state);
    state.tick++;
  }

  /** The `post` systems, or else all those before them. */
  #runPhases(cosmetic: boolean): void {
    const { systems, physics, tick } = this.state;
    for (let index = 0; index < systems.length; index++) {
      const system = systems[index];
      const { mod } = system;
      if (system.cosmetic !== cosmetic || tick % system.every !== 0) continue;
      if (system.isMigration || system.isWarmUp || !mod.isRunning || mod.exhausted) continue;
      if (system.isScript) this.#supervisor.runScript(system);
      else this.#supervisor.run(system);
      physics.assemblies.admitNew();
      this.#listener.onCallEnd?.(system);
    }
  }

  #apply(input: Input): void {
    if ("slot" in input) applyPlayerInput(this.state, input);
    else if (input.kind === "change-layer") this.state.placer.apply(input.change);
    else if (input.kind === "revise-layer") reviseLayer(this.state, input.layer, input.revisions);
    else if (input.kind === "place-afresh") placeAllAfresh(this.state, input.keys);
    else if (input.kind === "append-canon") this.state.canon.append(input.rows);
    else if (input.kind === "set-builder") this.state.builders.set(input.builder);
    else if (input.kind === "press-button") pressButton(this.state, input);
    else if (input.kind === "fire-input") fireFromHost(this.state, input);
    else if (input.kind === "reset") this.state.placer.reset(input.occasion);
    else if (input.kind === "start-gamemode") this.#startGamemode(input.mod);
    else if (input.kind === "stop-gamemode") stopGame(this.state);
    else if (input.kind === "bar-slow-bodies") this.state.physics.gateway.bar(input.mod);
    else this.#suspendSlow(this.state.mods.named(input.mod));
  }

  #startGamemode(id: string): void {
    if (whyNotStart(this.state, id)) return;
    const mod = this.state.mods.named(id);
    startGame(this.state, mod);
    this.#supervisor.start(mod);
  }

  #suspendSlow(mod: Mod): void {
    if (mod.standing.suspended) return;
    this.#supervisor.report(mod, reportSlowness(mod, this.state.tick));
    this.#supervisor.suspend(mod);
  }

  #deliverEvents(): void {
    const { raised, switchboard } = this.state;
    for (const event of raised.splice(0)) {
      if (event.type === switchboard.signalType) {
        switchboard.announce(event);
        continue;
      }
      for (const { mod, inbox } of this.#listeners.get(event.type) ?? []) {
        if (mod.isRunning) inbox.add(event);
      }
    }
  }

  #refuel(): void {
    const { entities, mods } = this.state;
    if (this.#fundedPopulation !== entities.populationVersion) {
      fundCarriers(entities, mods.items, sessionAllowances(this.state));
    }
    this.#fundedPopulation = entities.populationVersion;
    this.#supervisor.beginTick();
    for (let index = 0; index < mods.items.length; index++) mods.items[index].beginTick();
  }
}
