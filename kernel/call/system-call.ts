import type { Capability } from "../formats/capabilities.ts";
import type { Mod } from "../mod/mod.ts";
import type { System } from "../schedule/system.ts";
import { planOf } from "../sessions/plan.ts";
import type { Session } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";
import { ColumnAccess } from "./column-access.ts";
import { EntityAccess } from "./entity-access.ts";
import { EventAccess } from "./event-access.ts";
import { FieldAccess } from "./field-access.ts";
import { GameAccess } from "./game-access.ts";
import { GripAccess } from "./grip-access.ts";
import { IoAccess } from "./io-access.ts";
import { ManageAccess } from "./manage-access.ts";
import { PhysicsAccess } from "./physics-access.ts";
import { PlayerAccess } from "./player-access.ts";
import { RandomAccess } from "./random-access.ts";
import type { Pending, Scope } from "./scope.ts";
import { SessionAccess } from "./session-access.ts";
import { StageAccess } from "./stage-access.ts";
import { StorageAccess } from "./storage-access.ts";

/**
 * One call of a system, as a transaction: its reads see the state before it, and its effects wait
 * for `commit`. A world has one, used for call after call.
 */
export class SystemCall implements Scope {
  readonly state: WorldState;
  system!: System;
  mod!: Mod;
  session: Session | undefined;
  capabilities!: ReadonlySet<Capability>;
  hiddenMods!: ReadonlySet<string>;
  serial = 0;
  /** What the call may spend and, once it has ended, what it left. */
  fuel = 0;
  /** It is a test to find the cause of a fault: nothing it does is kept, not even its log. */
  isTrial = false;
  /** The mods whose documents it has read, any of which might be the cause of a fault. */
  readonly consulted = new Set<string>();

  readonly columns: ColumnAccess;
  readonly entities: EntityAccess;
  readonly events: EventAccess;
  readonly fields: FieldAccess;
  readonly io: IoAccess;
  readonly physics: PhysicsAccess;
  readonly storage: StorageAccess;
  readonly stage: StageAccess;
  readonly players: PlayerAccess;
  readonly grips: GripAccess;
  readonly random: RandomAccess;
  readonly sessions: SessionAccess;
  readonly game: GameAccess;
  readonly manage: ManageAccess;
  /**
   * In commit order. Columns come first, while their rows are still where they were read, and
   * outputs fire before despawning takes their wires away.
   */
  readonly #parts: Pending[];
  /** Those whose effects a guest's kernel keeps, so far as they are on its own body. */
  readonly #predictedParts: Pending[];
  /** A bit for each part that holds effects. */
  #enlisted = 0;

  constructor(state: WorldState) {
    this.state = state;
    this.columns = new ColumnAccess(this);
    this.entities = new EntityAccess(this);
    this.events = new EventAccess(this);
    this.fields = new FieldAccess(this, this.entities);
    this.io = new IoAccess(this, this.entities, this.events);
    this.physics = new PhysicsAccess(this, this.entities);
    this.storage = new StorageAccess(this);
    this.stage = new StageAccess(this, this.entities);
    this.players = new PlayerAccess(this, this.entities);
    this.grips = new GripAccess(this, this.players);
    this.random = new RandomAccess(this);
    this.sessions = new SessionAccess(this);
    this.game = new GameAccess(this);
    this.manage = new ManageAccess(this, this.entities);
    this.#parts = [
      this.columns,
      this.io,
      this.entities,
      this.physics,
      this.grips,
      this.game,
      this.manage,
      this.events,
      this.fields,
      this.storage,
      this.stage,
      this.random,
      this.sessions,
    ];
    this.#predictedParts = [this.columns, this.entities, this.physics, this.stage, this.random];
  }

  get nextEntity(): number {
    return this.state.entities.nextId + this.entities.spawnCount;
  }

  begin(
    system: System,
    hiddenMods: ReadonlySet<string>,
    fuel: number,
    isTrial: boolean,
    session?: Session,
  ): void {
    this.system = system;
    this.mod = system.mod;
    this.session = session;
    const script = session && planOf(this.state, session.ticket)?.scriptCapabilities;
    this.capabilities = script ?? system.mod.capabilities;
    this.hiddenMods = hiddenMods;
    this.fuel = fuel;
    this.isTrial = isTrial;
    if (this.consulted.size > 0) this.consulted.clear();
    // Wraps while it is still a small integer, which the engine stores without allocating.
    this.serial = (this.serial + 1) & 0x3fff_ffff;
  }

  /** Whether the call may see a mod's documents. */
  consult(mod: string): boolean {
    this.consulted.add(mod);
    return !this.hiddenMods.has(mod);
  }

  enlist(part: Pending): void {
    this.#enlisted |= 1 << this.#parts.indexOf(part);
  }

  end(keepEffects: boolean): void {
    if (keepEffects) this.state.stage.release(this.session?.ticket.number ?? this.system);
    for (let index = 0; this.#enlisted !== 0; index++) {
      if (this.#enlisted & 1) {
        const part = this.#parts[index];
        const isKept = this.state.predicted === undefined || this.#predictedParts.includes(part);
        if (keepEffects && isKept) part.commit();
        part.reset();
      }
      this.#enlisted >>= 1;
    }
  }
}
