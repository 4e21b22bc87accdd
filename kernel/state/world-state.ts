import { Builders } from "../builders/builders.ts";
import { CanonLog } from "../builders/canon-log.ts";
import { DamageGate } from "../damage/gate.ts";
import { EntityStore } from "../entities/entity-store.ts";
import type { RaisedEvent } from "../events/inbox.ts";
import { FieldGrid } from "../fields/field-grid.ts";
import type { MissionDocument, SystemDocument } from "../formats/documents.ts";
import { byCodeUnit, CORE_MOD, namespaceOf } from "../formats/names.ts";
import { RULES_PRESETS } from "../formats/rules.ts";
import type { Game } from "../gamemodes/game.ts";
import { Instances } from "../io/instances.ts";
import { LogicRunner } from "../io/logic-runner.ts";
import type { WiredClass } from "../io/ports.ts";
import { SIGNAL_DOCUMENT } from "../io/signals.ts";
import { Switchboard } from "../io/switchboard.ts";
import { Mod, type ModDefinition } from "../mod/mod.ts";
import { DamageRows } from "../overlays/damage-rows.ts";
import { type LayerDefinition, LayerStack } from "../overlays/layer-stack.ts";
import { Placer } from "../overlays/placer.ts";
import { Ownership } from "../ownership/ownership.ts";
import { Physics } from "../physics/physics.ts";
import type { PhysicalClass, PhysicsDefinition } from "../physics/plans/definition.ts";
import { Roster } from "../players/roster.ts";
import { Stage } from "../present/stage.ts";
import { orderSystems } from "../schedule/order.ts";
import { System } from "../schedule/system.ts";
import { Sessions, type SessionsDefinition } from "../sessions/sessions.ts";
import { Trips } from "../travel/trips.ts";
import { type DocumentDefinition, Documents } from "../vocabulary/documents.ts";
import { Registry } from "../vocabulary/registry.ts";
import type { FieldType } from "../vocabulary/types.ts";
import {
  type ClassDefinition,
  Vocabulary,
  type VocabularyDefinition,
} from "../vocabulary/vocabulary.ts";
import type { DormantRow } from "./piece.ts";

/** Everything that is fixed for a world's life. It has passed the validator. */
export interface WorldDefinition
  extends VocabularyDefinition,
    LayerDefinition,
    SessionsDefinition,
    Pick<PhysicsDefinition, "rules" | "models" | "plans"> {
  seed: string;
  classes: readonly (ClassDefinition & WiredClass & PhysicalClass)[];
  /** In load order, `core` included. */
  mods: readonly ModDefinition[];
  systems: readonly SystemDocument[];
  /** In the order of the lock id table. */
  documents?: readonly DocumentDefinition[];
}

/** All the data of a running world. */
export class WorldState {
  readonly seed: string;
  /** The tick that runs next, which is also how many have run. */
  tick = 0;
  readonly mods = new Registry<Mod>("mod");
  readonly core: Mod;
  readonly builders = new Builders(this);
  readonly canon = new CanonLog(this);
  readonly vocabulary: Vocabulary;
  /** In running order. */
  readonly systems: System[];
  readonly entities = new EntityStore();
  readonly instances = new Instances(this.entities);
  readonly layers: LayerStack;
  readonly placer = new Placer(this);
  readonly switchboard: Switchboard;
  readonly logic = new LogicRunner(this);
  readonly sessions: Sessions;
  readonly physics: Physics;
  readonly damage: DamageGate;
  readonly damageRows = new DamageRows(this);
  readonly players: Roster;
  readonly ownership = new Ownership(this);
  readonly trips = new Trips(this);
  /** The gamemode that is being played. */
  game: Game | undefined;
  readonly stage = new Stage();
  readonly documents: Documents;
  readonly baseId: string | undefined;
  /** In name order. */
  readonly grids: FieldGrid[];
  /** To be delivered when the next tick starts. */
  readonly raised: RaisedEvent[] = [];
  /** What a save held that these mods have no place for. Only a migration reads it. */
  dormant: DormantRow[] = [];
  /**
   * Set only in a guest's kernel, to the one body that it steps. Systems can change nothing else
   * there, and nothing is harmed or broken.
   */
  predicted: number | undefined;

  constructor(definition: WorldDefinition) {
    this.seed = definition.seed;
    const claims = new Map<string, Mod>();
    for (const modDefinition of definition.mods) {
      const mod = new Mod(modDefinition, definition.seed, this.mods.nextHandle);
      this.mods.add(mod.id, mod);
      for (const name of modDefinition.provides) claims.set(name, mod);
    }
    this.core = this.mods.named(CORE_MOD);
    const events = [...definition.events, SIGNAL_DOCUMENT];
    this.vocabulary = new Vocabulary({ ...definition, events }, this.mods, claims);
    this.documents = new Documents(definition.documents ?? []);
    this.baseId = definition.base?.id;
    this.layers = new LayerStack(definition);
    for (const { id, isStopped } of this.mods.items) {
      if (isStopped) this.layers.switchOverlays(id, false);
    }
    this.switchboard = new Switchboard(this, definition.classes);
    this.sessions = new Sessions(this, definition);
    this.physics = new Physics(this, definition);
    this.damage = new DamageGate(this, definition.rules ?? RULES_PRESETS.rules12);
    this.players = new Roster(this, definition);
    this.grids = this.vocabulary.fields.items.map((type) => new FieldGrid(type));
    this.systems = this.#bindSystems(definition.systems);
  }

  gridOf(field: FieldType): FieldGrid {
    return this.grids[field.handle - 1];
  }

  #bindSystems(documents: readonly SystemDocument[]): System[] {
    const { order, cycle } = orderSystems(documents);
    if (cycle) throw new Error(`Systems wait for each other: ${cycle.join(", ")}`);
    const missions = [...this.documents.handlesOfKind("mission").values()]
      .flat()
      .map((handle) => this.documents.at(handle)?.resolve() as MissionDocument);
    const scripts = new Set(missions.map(({ script }) => script?.system));
    const counts = new Map<Mod, number>();
    const systems = new Map<SystemDocument, System>();
    for (const document of documents.toSorted((a, b) => byCodeUnit(a.id, b.id))) {
      const mod = this.mods.named(namespaceOf(document.id));
      const index = counts.get(mod) ?? 0;
      counts.set(mod, index + 1);
      const system = new System(document, mod, index, this.vocabulary, scripts.has(document.id));
      systems.set(document, system);
      if (mod.capabilities.has("io.listen"))
        this.switchboard.listen(system, document.eventsIn ?? []);
    }
    return order.flatMap((document) => systems.get(document) ?? []);
  }
}
