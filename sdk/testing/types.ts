// The whole public face of "modyard/testing". It imports nothing, because a copy is given to editors.

/** A component's or event's fields, as a document would write them. */
export type Values = Record<string, boolean | number | string | number[]>;

/** For `scenario`. */
export interface ScenarioOptions {
  /** The mod's folder. `modyard test` makes it the working directory, which is the default. */
  mod?: string;
  /** Other mods' folders or zips to load, relative to the mod's folder. */
  with?: string[];
  /** Seeds every random stream. */
  seed?: string;
  /** Keys of the world's document, such as `settings`, `limits` and `components`. */
  world?: Record<string, unknown>;
  /** Without this, `step` throws as soon as any mod faults. */
  allowFaults?: boolean;
  /** Every mission goes to a private instance, even one that could run in the shared world. */
  private?: boolean;
}

/** For `place`. */
export interface PlaceOptions {
  /** [x, y, z], in metres. */
  position?: number[];
  /** A quaternion, [x, y, z, w]. */
  rotation?: number[];
  /** By default, the mod that defines the class. */
  owner?: string;
  /** Starting values, by component. */
  components?: Record<string, Values>;
  /** Its keyvalues, as an overlay would give them. They are not checked. */
  kv?: Record<string, unknown>;
}

/** How a mod has fared so far. */
export interface ModStatus {
  /** Three faults in 600 ticks suspend it. */
  status: "running" | "suspended";
  /** The most that it has used in one tick. */
  fuelPeak: number;
  /** Of its WebAssembly instance. */
  memoryBytes: number;
  /** Each once, with a count. `blamed` is the mod whose data caused it. */
  faults: { kind: string; tick: number; message: string; count: number; blamed?: string }[];
}

/** What a player can press. */
export type Action =
  "jump" | "sprint" | "crouch" | "primary" | "secondary" | "alt" | "use" | "drop";

/** For `join`. */
export interface JoinOptions {
  /** Of the feet. The default is a spawn point. */
  position?: number[];
  /** They agree to be hurt, where `pvp` is `opt_in`. */
  optIn?: boolean;
}

/** A scripted player. What they are told to do takes effect in the next tick. */
export interface TestPlayer {
  /** As mods and `get` know them. */
  readonly entity: number;
  /** Of the feet or, when seated, of the seat. */
  readonly position: number[];
  /** In m/s. */
  readonly velocity: number[];
  /** Whether they stand on something. */
  readonly isGrounded: boolean;
  /** The entity that they sit in. */
  readonly seat: number | undefined;
  /** The tool in their hand. */
  readonly holding: number | undefined;
  /** From 0, when they are down, to 1. */
  readonly health: number;
  /** The name of their team in the gamemode. */
  readonly team: string | undefined;
  /** What the screen says that `use` would do. */
  readonly prompt: string | undefined;
  /** They are in a mission's private instance. */
  readonly isInInstance: boolean;
  /** Look-ups and changes wherever they are at the time. */
  readonly world: WorldAccess;

  /** Each from -1 to 1. It holds until the next call. */
  move(right: number, forward: number): void;
  /** In place of `move`. Steering is from -1 (left) to 1, pedals from 0 to 1, and each is 0 unless given. */
  drive(controls: { steer?: number; throttle?: number; brake?: number }): void;
  /** Yaw is anticlockwise from north (-z), and pitch is upwards. */
  look(yawRad: number, pitchRad?: number): void;
  /** At an entity or a point. */
  lookAt(target: number | number[]): void;
  /** Steps the world while they walk straight to a point, and throws if they do not get there. */
  walkTo(point: number[], maxTicks?: number): void;
  /** Down, and up again within the tick. */
  press(action: Action): void;
  /** Down until `release`. */
  hold(action: Action): void;
  /** Ends a `hold`. */
  release(action: Action): void;
  /** What they see in the panel of the mod under test, or of another. */
  widgets(mod?: string): Readonly<Record<string, unknown>>[];
  /** A button in the panel of the mod under test, or of another. */
  pressButton(id: string, mod?: string): void;
  /** Leaves the gamemode, or joins it again. They stay in the world. */
  takePart(isOn: boolean): void;
  /** Asks to be put back at a spawn point. */
  respawn(): void;
  /** Leaves the world. */
  leave(): void;
}

/**
 * Look-ups and changes in the shared world, or in one private instance. Players, what they bring and
 * what overlays placed have the same ids in both. An unknown name or a value out of bounds throws.
 */
export interface WorldAccess {
  /** Adds an entity of a class, and gives its id. */
  place(classId: string, options?: PlaceOptions): number;
  /** Changes some of a component's fields, adding the component if need be. */
  set(entity: number, component: string, values: Values): void;
  /** Systems receive it in the next tick, from `sender` or else from `core`. */
  raise(event: string, values?: Values, sender?: string): void;
  /** Delivers an entity I/O input in the next tick. */
  fire(entity: number, input: string, value?: Values[string]): void;
  /** Sets the cell at an x, z point or, without one, the field's background. */
  setField(field: string, value: number, point?: [x: number, z: number]): void;

  /** The ids of the entities that carry a component, ascending. */
  entities(component: string): number[];
  /** The entity that an overlay placed under an instance id, unless it has gone. */
  instance(iid: string): number | undefined;
  /** Throws if the entity lacks the component. */
  get(entity: number, component: string): Values;
  /** The lights, lines and other effects that are on show. */
  effects(): Readonly<Record<string, unknown>>[];
  /** The sounds, bursts, decals and speech since this was last called. At most 32 of a mod's wait. */
  takePlayed(): Readonly<Record<string, unknown>>[];
  /** The value of a field's cell at a point. */
  sample(field: string, x: number, z: number): number;
  /** What the mod under test, or another, has stored under a key. */
  stored(key: string, mod?: string): Uint8Array | undefined;
}

/** A world under test. Its own look-ups and changes follow the player who joined first. */
export interface Scenario extends WorldAccess {
  /** How many ticks have run. */
  readonly tick: number;
  /** Every mod's lines so far. */
  readonly log: readonly { tick: number; mod: string; text: string; instance?: number }[];
  /** Every entity I/O delivery so far, as `modyard run --trace` shows them. */
  readonly io: readonly {
    tick: number;
    source: string;
    output: string;
    target: string;
    input: string;
    instance?: number;
  }[];
  /** The entity that carries `world` components. */
  readonly worldEntity: number;
  /** Look-ups and changes in the shared world, wherever the players are. */
  readonly shared: WorldAccess;
  /** How many private instances are open. */
  readonly instanceCount: number;
  /** The id of the one that is being played. A gamemode under test starts in the first tick. */
  readonly gamemode: string | undefined;

  /** Runs one tick, or so many. It throws on a fault, unless faults are allowed. */
  step(ticks?: number): void;
  /** Steps until `condition` holds, and throws if it does not within `maxTicks`. */
  stepUntil(condition: () => unknown, maxTicks: number): void;

  /** Adds a player. Arriving takes one tick, which this runs. */
  join(name?: string, options?: JoinOptions): TestPlayer;
  /** Moves the player's running mission, and its party, to a private instance in the next tick. */
  evacuate(player: TestPlayer): void;

  /** Starts the mod under test, or another, in the next tick. Whichever is being played stops. */
  startGamemode(id?: string): void;
  /** In the next tick. */
  stopGamemode(): void;

  /** Every such event that a mod has raised so far, in any instance too. */
  events(event: string): { tick: number; sender: string; instigator?: number; values: Values }[];
  /** The mod under test, or another. */
  mod(id?: string): ModStatus;
  /** The state hash, as `modyard run` prints it. */
  hash(): string;
}
