// A referee and its owners, on virtual time. An owner simulates in a whole copy of the world, so these
// tests do not depend on how a real guest predicts.
import { Referee } from "../../../../host/net/authority/referee.ts";
import { reportOf } from "../../../../host/net/authority/report.ts";
import {
  decodeGuestMessage,
  decodeServerMessage,
  encodeGuestMessage,
  encodeServerMessage,
} from "../../../../host/net/wire/codec.ts";
import { World } from "../../../../host/runtime/world.ts";
import { RandomStream } from "../../../../kernel/mod/random-stream.ts";
import { motionOf, setMotion } from "../../../../kernel/ownership/motion.ts";
import { playerViews } from "../../../../kernel/players/views.ts";
import { type Conditions, TICK_MS } from "../slow-network.ts";
import { placed, track } from "./track.ts";

export const SLOW: Conditions = { delayMs: 150, jitterMs: 75 };
const STEPS_PER_MESSAGE = 2;

/** Delivers in order, as a socket does. */
class Line {
  readonly #due = [];
  readonly #match: Match;
  isBlocked = false;

  constructor(match: Match) {
    this.#match = match;
  }

  post(deliver: () => void) {
    const { conditions, random, world } = this.#match;
    const tookMs = conditions.delayMs + conditions.jitterMs * (2 * random.nextFraction() - 1);
    this.#due.push({ tick: world.tick + tookMs / TICK_MS, deliver });
  }

  deliver() {
    while (!this.isBlocked && this.#due[0]?.tick <= this.#match.world.tick)
      this.#due.shift().deliver();
  }
}

export class Owner {
  readonly slot: number;
  readonly up: Line;
  readonly down: Line;
  /** All that the referee has sent, whether or not it has arrived. */
  readonly rulings = [];
  /** Their copy of the world, while they own a body. */
  copy: World | undefined;
  ref: { entity: number; epoch: number } | undefined;
  /** Changes their body in their own copy, after each step. */
  cheat: ((motion) => void) | undefined;
  /** Changes only what they say. */
  lie: ((report) => void) | undefined;
  stepsPerTick = 1;
  readonly #match: Match;
  readonly #history = [];
  #waiting = [];
  #sent = 0;

  constructor(match: Match, slot: number) {
    this.#match = match;
    this.slot = slot;
    this.up = new Line(match);
    this.down = new Line(match);
  }

  /** On the server. */
  get player() {
    return this.#match.world.realmOf(this.slot).state.players.inSlot(this.slot);
  }

  get speedMs() {
    const { state } = this.#match.world.realmOf(this.slot);
    return Math.hypot(...playerViews(state).find(({ slot }) => slot === this.slot).velocity);
  }

  get corrections() {
    return this.rulings.filter(({ kind }) => kind === "correction").map(({ reason }) => reason);
  }

  /** Each ruling since this was last asked, in a word or two. */
  takeRulings() {
    return this.rulings.splice(0).map(({ kind, reason }) => (reason ? `${kind} ${reason}` : kind));
  }

  steer(right: number, forward: number, yawRad = 0, pitchRad = 0) {
    this.#waiting.push({ kind: "controls", move: [right, forward], yawRad, pitchRad });
  }

  hold(action: string, isDown = true) {
    this.#waiting.push({ kind: "action", action, isDown });
  }

  press(action: string) {
    this.hold(action);
    this.hold(action, false);
  }

  claim(entity: number, epoch = 0) {
    this.up.post(() => this.#match.referee.claim(this.slot, { entity, epoch }));
  }

  /** `snapshot` is the world's, as of the ruling. */
  hear(ruling, snapshot) {
    if (ruling.kind === "deny") return;
    this.copy?.release();
    [this.copy, this.ref] = [undefined, undefined];
    if (ruling.kind === "revoke") return;
    const { entity, epoch, step, motion } = ruling.handover;
    this.copy = World.restore(this.#match.world.modSet, snapshot, { clock: false });
    this.ref = { entity, epoch };
    setMotion(this.#state, entity, motion);
    for (const inputs of this.#history.slice(step)) this.#simulate(inputs);
  }

  step() {
    const inputs = this.#waiting.splice(0);
    this.#history.push(inputs);
    if (this.copy) this.#simulate(inputs);
    if (this.#history.length - this.#sent === STEPS_PER_MESSAGE) this.#send();
  }

  get #state() {
    return this.copy.realmOf(this.slot).state;
  }

  /** Getting in and out is the server's. */
  #simulate(inputs) {
    for (const input of inputs.filter(({ action }) => action !== "use"))
      this.copy.queueInput({ ...input, slot: this.slot });
    this.#match.scenery?.(this.copy, true);
    this.copy.step();
    const motion = motionOf(this.#state, this.ref.entity);
    this.#match.roughen(motion);
    this.cheat?.(motion);
    setMotion(this.#state, this.ref.entity, motion);
  }

  #send() {
    const first = this.#sent;
    const steps = this.#history.slice(first);
    const inputs = steps.flatMap((all, offset) => all.map((input) => ({ offset, input })));
    const report = this.ref && reportOf(this.#state, this.ref, { first, count: steps.length });
    if (report) this.lie?.(report);
    this.#sent += steps.length;
    const said = { kind: "steps", first, count: steps.length, inputs, report };
    // A lie goes straight to the referee, which is not to rely on the codec's checks.
    const message = this.lie ? said : decodeGuestMessage(encodeGuestMessage(said));
    this.up.post(() => this.#match.referee.steps(this.slot, message));
  }
}

export class Match {
  readonly world: World;
  readonly referee: Referee;
  readonly owners: Owner[] = [];
  /** Every input that the server's world has taken. */
  readonly inputs = [];
  readonly conditions: Conditions;
  readonly random: RandomStream;
  /** Moves things before each tick, on the server and in each copy. */
  scenery: ((world: World, isCopy: boolean) => void) | undefined;

  constructor(conditions = SLOW, { modSet } = track) {
    this.conditions = conditions;
    this.random = RandomStream.named(conditions.seed ?? "0", "match", "chance");
    this.world = World.start(modSet, { clock: false, onInput: (one) => this.inputs.push(one) });
    this.referee = new Referee(this.world, (slot, ruling) => {
      const owner = this.owners[slot];
      const snapshot = ruling.handover && this.world.snapshot();
      owner.rulings.push(ruling);
      owner.down.post(() => owner.hear(decodeServerMessage(encodeServerMessage(ruling)), snapshot));
    });
  }

  /** No guest's run is quite the server's: its physics has other bodies and another history. */
  roughen(motion) {
    const slip = () => 0.002 * (2 * this.random.nextFraction() - 1);
    if (motion.kind === "driving") for (const lane of [7, 9]) motion.lanes[lane] += slip();
  }

  step(ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) {
      for (const owner of this.owners) {
        owner.down.deliver();
        const due = Math.floor(owner.stepsPerTick * (this.world.tick + 1));
        for (let done = Math.floor(owner.stepsPerTick * this.world.tick); done < due; done++)
          owner.step();
        owner.up.deliver();
      }
      this.referee.tick();
      this.scenery?.(this.world, false);
      this.world.step();
    }
  }

  stepUntil(condition: () => unknown, maxTicks = 600) {
    for (let done = 0; !condition(); done++) {
      if (done === maxTicks) throw new Error(`Still false: ${condition}`);
      this.step();
    }
  }

  /** They own their character. */
  walker(position: number[]) {
    const slot = this.owners.length;
    const owner = new Owner(this, slot);
    this.owners.push(owner);
    this.world.queueInput({ kind: "join", slot, name: `P${slot}`, at: { position } });
    this.step();
    owner.claim(owner.player.entity);
    this.stepUntil(() => owner.ref);
    owner.takeRulings();
    return owner;
  }

  /** They get in from the east. */
  rider(slug: string) {
    const vehicle = placed(this.world, slug);
    const [x, , z] = this.get(vehicle, "transform").position;
    const owner = this.walker([x + 1.8, 0, z]);
    owner.steer(0, 0, Math.PI / 2, -0.75);
    owner.press("use");
    this.stepUntil(() => owner.player.seat);
    return owner;
  }

  /** They own the vehicle. */
  driver(slug: string) {
    const owner = this.rider(slug);
    this.stepUntil(() => owner.ref?.entity === placed(this.world, slug));
    owner.takeRulings();
    return owner;
  }

  get(entity: number, component: string) {
    return this.world.editor.get(entity, component);
  }

  get moves() {
    return this.inputs.filter(({ kind }) => kind === "move-body");
  }
}
