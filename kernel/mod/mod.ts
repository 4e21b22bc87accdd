import type { SystemCall } from "../call/system-call.ts";
import type { Capability } from "../formats/capabilities.ts";
import type { ModLimits } from "../formats/limits.ts";
import { RandomStream } from "./random-stream.ts";
import { cleanStanding, type Standing } from "./standing.ts";
import { Storage } from "./storage.ts";

// Ids are never reused, so spawning has a rate too. By default it is 480 a second after the first
// 4,096, at which one mod would need a hundred days to use up the world's ids.
const SPAWN_BURST = 16;
const TICKS_TO_EARN_SPAWN_MAX = 32;

/** What the kernel knows of a mod. Whether it is signed is deliberately not here. */
export interface ModDefinition {
  id: string;
  version?: string;
  dependencies: readonly string[];
  capabilities: readonly Capability[];
  provides: readonly string[];
  limits: ModLimits;
  /** A private instance starts with a copy of its world components, fields and storage. */
  inherits?: boolean;
  /** It does nothing until it is started. */
  isGamemode?: boolean;
}

/** A mod's code. Both methods throw `ModFault` when the mod is at fault. */
export interface Program {
  /** It has run no system since it was last discarded. */
  readonly isFresh?: boolean;
  /** Runs start-up code, unless that has been done since the last `discard`. */
  start(): void;
  /** Runs `call.system` with `call.fuel`, and leaves in `call.fuel` what remains. */
  run(call: SystemCall): void;
  /** Forgets all that the code holds in its own memory. */
  discard(): void;
}

/** A mod's share of a running world. */
export class Mod {
  readonly id: string;
  readonly handle: number;
  readonly version: string;
  readonly dependencies: ReadonlySet<string>;
  readonly capabilities: ReadonlySet<Capability>;
  readonly limits: ModLimits;
  readonly inherits: boolean;
  readonly isGamemode: boolean;
  readonly storage = new Storage();
  readonly random: RandomStream;
  /** For `post` systems, so that presentation never moves a hashed stream. */
  readonly cosmeticRandom: RandomStream;
  program: Program | undefined;
  standing: Standing = cleanStanding();
  /** It is a gamemode, and not the one that is being played. */
  isStopped: boolean;

  /** When it was added to the world or started, which is when its overlays' `ttl` policies started. */
  joinedTick = 0;
  /** One of its systems has heard `Started`, and returned. */
  hasStarted = false;
  /** The version that its data is right for, which lags until its migration succeeds, and since when. */
  dataVersion: string;
  dataTick = 0;

  /** This tick's fuel: its own, plus allowances for other mods' carriers. */
  fuelBudget: number;
  fuelLeft = 0;
  fuelPeak = 0;
  /** Set when it runs out: its remaining systems wait for the next tick. */
  exhausted = false;
  eventsThisTick = 0;
  spawnsThisTick = 0;
  /** Each spawn takes one, and each tick gives some back. */
  spawnCredit: number;

  liveSpawns = 0;
  attachments = 0;
  fieldTiles = 0;
  /** Its entities that providers do not process, because its `carrierFuel` does not cover them. */
  unfundedCarriers = 0;
  /** Its events that did not fit in a listener's inbox. */
  droppedEvents = 0;

  constructor(definition: ModDefinition, seed: string, handle: number) {
    this.id = definition.id;
    this.handle = handle;
    this.version = definition.version ?? "";
    this.dataVersion = this.version;
    this.dependencies = new Set(definition.dependencies);
    this.capabilities = new Set(definition.capabilities);
    this.limits = definition.limits;
    this.inherits = definition.inherits ?? false;
    this.isGamemode = definition.isGamemode ?? false;
    this.isStopped = this.isGamemode;
    this.fuelBudget = definition.limits.fuelPerTick;
    this.spawnCredit = definition.limits.spawnMax * SPAWN_BURST;
    this.random = RandomStream.named(seed, this.id, "world");
    this.cosmeticRandom = RandomStream.named(seed, this.id, "cosmetic");
  }

  /** Its systems are called, and hear events. */
  get isRunning(): boolean {
    return !this.isStopped && !this.standing.suspended;
  }

  beginTick(): void {
    const { spawnMax } = this.limits;
    const earned = Math.ceil(spawnMax / TICKS_TO_EARN_SPAWN_MAX);
    this.spawnCredit = Math.min(this.spawnCredit + earned, spawnMax * SPAWN_BURST);
    this.fuelLeft = this.fuelBudget;
    this.exhausted = false;
    this.eventsThisTick = 0;
    this.spawnsThisTick = 0;
  }
}
