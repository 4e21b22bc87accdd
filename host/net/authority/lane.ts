import { bodyOf } from "../../../kernel/ownership/eligibility.ts";
import { type EntityRef, isLaterEpoch, nextEpoch } from "../../../kernel/ownership/ownership.ts";
import type { Player } from "../../../kernel/players/player.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { World } from "../../runtime/world.ts";
import type { Claim, Handover, Report, Ruling, Steering } from "./exchange.ts";
import { handoverOf } from "./handover.ts";
import { HeldControls } from "./held-controls.ts";
import { Leeway } from "./leeway.ts";
import { RESERVE, type Step, StepQueue } from "./step-queue.ts";
import { Tenure } from "./tenure.ts";
import { WorkingsMatch } from "./workings-match.ts";

/** With no step for this long, a guest loses their body and their controls are let go. */
const SILENT_TICKS = 60;
/** More would make the server's copy too late to be of use. */
const MAX_QUEUED_STEPS = 60;
const CATCH_UP_EVERY_TICKS = 6;

/** One guest, as the referee sees them: their steps, and the body that they own. */
export class Lane {
  readonly queue = new StepQueue();
  /** The latest that has not been answered. */
  claim: Claim | undefined;
  readonly #world: World;
  readonly #slot: number;
  readonly #rule: (ruling: Ruling) => void;
  readonly #held = new HeldControls();
  readonly #leeway = new Leeway();
  readonly #workings = new WorkingsMatch();
  #tenure: Tenure | undefined;
  #lastGranted: EntityRef | undefined;
  #wantsBody = false;
  /** That of the step which the last tick played. */
  #report: Report | undefined;
  #idleTicks = SILENT_TICKS;

  constructor(world: World, slot: number, rule: (ruling: Ruling) => void) {
    this.#world = world;
    this.#slot = slot;
    this.#rule = rule;
  }

  /** Between two ticks: the next less the step that it plays. Undefined while no steps are coming. */
  get leadTicks(): number | undefined {
    return this.#idleTicks === 0 ? this.#world.tick - this.queue.next : undefined;
  }

  tick(): void {
    const { state } = this.#world.realmOf(this.#slot);
    const player = state.players.inSlot(this.#slot);
    this.queue.measure();
    const workings = this.#review(state, player);
    if (player && this.claim) this.#answer(state, player, this.claim);

    const steps = this.#stepsDue();
    if (steps > 0) this.#resume();
    for (let left = steps; left > 1; left--) this.#play(this.queue.passOver());
    // Here, so that a handover's step is the one that this tick runs.
    if (player) this.#handOverIfDue(state, player);
    if (steps > 0) this.#play(this.queue.take());
    else this.#wait();

    const tenure = this.#tenure;
    if (steps > 0) tenure?.countStep();
    if (!tenure?.move) return;
    const { entity, epoch, move: motion } = tenure;
    this.#world.queueInput({
      kind: "move-body",
      slot: this.#slot,
      entity,
      epoch,
      motion,
      ...(workings && { workings }),
    });
  }

  /** They have gone, though their player may stay for a while. */
  letGo(): void {
    if (this.#tenure) this.#world.queueInput({ kind: "release-body", slot: this.#slot });
    this.#steer(this.#held.released());
  }

  /** Looks at what the last tick did. Gives any workings that go with the move of a report. */
  #review(state: WorldState, player: Player | undefined): Float32Array | undefined {
    const [tenure, report] = [this.#tenure, this.#report];
    this.#report = undefined;
    if (!tenure) return undefined;
    const isHeld = player && tenure.state === state && state.ownership.holds(player, tenure);
    if (!isHeld) {
      this.#revoke(tenure, "displaced");
      return undefined;
    }
    tenure.observe();
    if (report?.entity !== tenure.entity || report.epoch !== tenure.epoch) return undefined;
    tenure.judge(report.motion);
    if (tenure.move?.kind !== "driving") return undefined;
    return this.#workings.offer(state, tenure.entity, report.workings);
  }

  #answer(state: WorldState, player: Player, { entity, epoch }: Claim): void {
    const { ownership } = state;
    this.claim = undefined;
    const owner = ownership.ownerOf(entity);
    const refusal = { kind: "deny", entity, epoch: ownership.epochOf(entity) } as const;
    if (owner && owner !== player) this.#rule({ ...refusal, reason: "taken" });
    else if (entity !== player.entity && entity !== bodyOf(state, player))
      this.#rule({ ...refusal, reason: "not-yours" });
    else if (!owner && entity !== player.entity && isLaterEpoch(refusal.epoch, epoch))
      this.#rule({ ...refusal, reason: "stale" });
    else this.#wantsBody = true;
  }

  /** How many steps the coming tick plays: nearly always one. */
  #stepsDue(): number {
    const { length, surplus } = this.queue;
    const tenure = this.#tenure;
    if (length === 0) return 0;
    const isStale = this.#idleTicks >= SILENT_TICKS || length > MAX_QUEUED_STEPS;
    const isRewound = tenure?.rewind() ?? true;
    if (isStale) return Math.max(1, length - RESERVE);
    // The copy has had the time of the steps that were late, so they are played all at once.
    if (!isRewound) return Math.min(length, 1 + this.#idleTicks);
    const isDue = surplus > 0 && this.#world.tick % CATCH_UP_EVERY_TICKS === 0;
    return isDue && (tenure?.catchUp() ?? true) ? 2 : 1;
  }

  #resume(): void {
    if (this.#idleTicks >= SILENT_TICKS) this.#steer(this.#held.resumed());
    this.#idleTicks = 0;
  }

  #play({ inputs, report }: Step): void {
    for (const input of inputs) this.#held.note(input);
    this.#steer(inputs);
    this.#report = report;
  }

  #wait(): void {
    const tenure = this.#tenure;
    tenure?.coast();
    if (++this.#idleTicks !== SILENT_TICKS) return;
    this.letGo();
    if (tenure) this.#revoke(tenure, "silent");
  }

  #steer(inputs: readonly Steering[]): void {
    for (const input of inputs) this.#world.queueInput({ ...input, slot: this.#slot });
  }

  #handOverIfDue(state: WorldState, player: Player): void {
    const tenure = this.#tenure;
    if (tenure?.verdict) {
      const handover = this.#grant(state, player, tenure.entity);
      this.#rule({ kind: "correction", handover, reason: tenure.verdict });
      return;
    }
    if (tenure || !this.#wantsBody || this.#idleTicks > 0) return;
    const body = bodyOf(state, player);
    if (body) this.#rule({ kind: "grant", handover: this.#grant(state, player, body) });
  }

  #grant(state: WorldState, player: Player, entity: number): Handover {
    // Each kernel counts for itself, and a body that has crossed to another must not repeat an epoch.
    const last = this.#lastGranted;
    const present = state.ownership.epochOf(entity);
    const isBehind = last?.entity === entity && isLaterEpoch(last.epoch, present);
    const ref = { entity, epoch: nextEpoch(isBehind ? last.epoch : present) };
    this.#world.queueInput({ kind: "grant-body", slot: this.#slot, ...ref });
    this.#lastGranted = ref;
    this.#tenure = new Tenure(state, player, ref, this.#leeway);
    return handoverOf(state, player, ref, this.queue.next);
  }

  #revoke({ entity, epoch }: Tenure, reason: "displaced" | "silent"): void {
    this.#tenure = undefined;
    this.#rule({ kind: "revoke", entity, epoch, reason });
  }
}
