// A running world, with what keeps guests' copies in step with it. A change of mods makes another.
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";
import { Referee } from "../net/authority/referee.ts";
import type { OnGuestFailure } from "../net/guest-by-guest.ts";
import { lockHashOf } from "../net/invited-world.ts";
import { Replicator } from "../net/replication/replicator.ts";
import type { GuestMessage } from "../net/wire/guest-messages.ts";
import { WireError } from "../net/wire/wire-error.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { UsageMeter } from "../runtime/console/usage-meter.ts";
import type { World } from "../runtime/world.ts";
import type { Connection } from "./connection.ts";
import { letGo, playerIn } from "./members.ts";

/** What is about the simulation, rather than the room. */
export type PlayMessage = Exclude<GuestMessage, { kind: "hello" | "request" | "dress" }>;

export class Stage {
  readonly loaded: LoadedWorld;
  readonly world: World;
  readonly lockHash: string;
  readonly replicator: Replicator;
  /** False during the world's own step, and so for good if that has thrown. */
  isWhole = true;
  readonly #referee: Referee;
  readonly #connections = new Map<number, Connection>();
  /** Only for those who have asked. */
  readonly #meters = new Map<number, UsageMeter>();

  constructor(loaded: LoadedWorld, world: World) {
    this.loaded = loaded;
    this.world = world;
    this.lockHash = lockHashOf(loaded);
    const fail: OnGuestFailure = (slot, error) => this.#connections.get(slot)?.fail(error);
    this.replicator = new Replicator(world, fail);
    this.#referee = new Referee(
      world,
      (slot, ruling) => this.#connections.get(slot)?.send(ruling),
      fail,
    );
  }

  connect(slot: number, connection: Connection): void {
    this.#connections.set(slot, connection);
    this.replicator.add(slot, connection.link);
  }

  disconnect(slot: number): void {
    this.#meters.delete(slot);
    this.#connections.delete(slot);
    this.replicator.remove(slot);
    this.#referee.leave(slot);
    letGo(this.world, slot);
  }

  /** The slot is the connection's: no message can name another. Throws `WireError`. */
  hear(slot: number, message: PlayMessage): void {
    if (message.kind === "ack" || message.kind === "resync") this.replicator.hear(slot, message);
    if (message.kind === "claim") this.#referee.claim(slot, message);
    if (message.kind === "steps" && !this.#referee.steps(slot, message))
      throw new WireError("Its steps do not follow on from its last.");
    if (message.kind !== "input") return;
    const { world } = this;
    const { input } = message;
    const player = playerIn(world, slot)?.entity;
    if (input.kind !== "press-button") world.queueInput({ ...input, slot });
    else if (player) world.queueInput({ ...input, player });
  }

  tick(): void {
    const startedMs = performance.now();
    this.#referee.tick();
    this.isWhole = false;
    this.world.step();
    this.isWhole = true;
    this.replicator.afterTick();
    if (this.world.tick % TICKS_PER_SECOND === 0) this.#sendPaces();
    for (const meter of this.#meters.values()) meter.count(performance.now() - startedMs);
  }

  meterOf(slot: number): UsageMeter {
    const meter = this.#meters.get(slot) ?? new UsageMeter(this.world, slot);
    this.#meters.set(slot, meter);
    return meter;
  }

  /** A guest's own kernel keeps to the server's ticks, by which waves rise and systems fall due. */
  #sendPaces(): void {
    for (const [slot, connection] of this.#connections) {
      const leadTicks = this.#referee.leadOf(slot);
      if (leadTicks !== undefined) connection.send({ kind: "pace", leadTicks });
    }
  }
}
