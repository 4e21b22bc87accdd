// One body in a guest's own kernel, from the handover that sets it to the next.
import { isSound, motionOf, setMotion } from "../../../kernel/ownership/motion.ts";
import type { EntityRef } from "../../../kernel/ownership/ownership.ts";
import { applyPlayerInput } from "../../../kernel/players/apply-input.ts";
import { NEVER, type Player } from "../../../kernel/players/player.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { markPlace } from "../../../kernel/players/step-players.ts";
import type { Foresight } from "../../../kernel/prediction/foresight.ts";
import { lengthOf, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Handover, Steering } from "../authority/exchange.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { MirroredPlayer } from "../mirror/players.ts";
import { placeBystanders } from "./bystanders.ts";
import { Mount } from "./mount.ts";
import type { Moments, StandIns } from "./stand-ins.ts";

/** What outlasts a stint. */
export interface Rig {
  state: WorldState;
  mirror: Mirror;
  foresight: Foresight;
  standIns: StandIns;
  player: Player;
}

const SURVEY_STEPS = 8;
const REFRESH_STEPS = 4;
/** Beyond a body's own size: what is this near may have been struck by it. */
const ARMS_LENGTH_M = 1.5;

export class Stint implements EntityRef {
  readonly entity: number;
  readonly epoch: number;
  /** Undefined on foot. */
  mount: Mount | undefined;
  /** Where the player was before the last step. */
  feetBefore: Vec3;
  readonly #rig: Rig;
  #others: { tick: number; players: MirroredPlayer[] } | undefined;
  #steps = 0;

  constructor(rig: Rig, { entity, epoch }: EntityRef) {
    this.#rig = rig;
    this.entity = entity;
    this.epoch = epoch;
    this.feetBefore = rig.player.position;
  }

  /** False once the guest's own run has parted them from the body, which is the server's to judge. */
  get isIntact(): boolean {
    const { state, player } = this.#rig;
    return (player.seat?.entity ?? player.entity) === this.entity && this.#isPresent(state);
  }

  /**
   * Sets the body as the server had it, `behind` steps ago. False if the handover does not fit what
   * the mirror knows, which it may yet come to. Throws `WireError`.
   */
  begin(handover: Handover, behind: number): boolean {
    const { state, mirror, standIns, player } = this.#rig;
    const { motion } = handover;
    if (!isSound(motion)) return false;
    state.tick = handover.tick;
    state.physics.pushes.waiting.clear();
    player.seat = undefined;
    let centre: Vec3 | undefined;
    if (motion.kind === "driving") centre = this.#board(handover);
    else if (!motion.platform) centre = motion.position;
    else centre = mirror.poseAt(motion.platform.entity, mirror.shownTick)?.position;
    if (!centre) return false;

    standIns.survey(centre);
    standIns.rewind(this.#momentsAt(behind, 0), centre, this.#reachM());
    state.physics.scene.reveal();
    return setMotion(state, this.entity, motion);
  }

  /** In place of all that the player is holding down. None of it counts as just pressed. */
  hold(inputs: readonly Steering[]): void {
    const { player } = this.#rig;
    player.buttons.clear();
    Object.assign(player, { move: [0, 0], pedals: [0, 0] });
    this.#steer(inputs);
    for (const button of player.buttons.values()) button.pressedAt = NEVER;
  }

  /** `behind` is how many more are to be run before the present. Only the present's is shown. */
  step(inputs: readonly Steering[], behind: number): void {
    const { state, foresight, standIns, player } = this.#rig;
    const { mount } = this;
    if (this.#steps % SURVEY_STEPS === SURVEY_STEPS - 1) standIns.survey(player.position);
    if (this.#steps++ % REFRESH_STEPS === 0) mount?.refresh(standIns.entities);
    mount?.prepare();
    standIns.steer(this.#momentsAt(behind, 1));
    this.#meetOthers();
    this.#steer(inputs);
    this.feetBefore = player.position;
    foresight.move(player);
    if (!mount) standIns.lendShoved();
    if (behind > 0) state.stage.takeOneShots();
    else if (mount) foresight.show();
    state.tick++;
    mount?.remember();
  }

  #isPresent(state: WorldState): boolean {
    if (this.mount && this.mount.assembly.presence !== "present") return false;
    return isSound(motionOf(state, this.entity));
  }

  /** Gives where the vehicle is. */
  #board(handover: Handover): Vec3 | undefined {
    const { state, mirror, player } = this.#rig;
    const { entity, seat = -1, motion } = handover;
    const assembly = state.physics.assemblies.byEntity.get(entity);
    if (!assembly || !state.players.seatsOf(entity)[seat]) return undefined;
    this.mount = new Mount(state, mirror, assembly, handover);
    if (!setMotion(state, entity, motion)) return undefined;
    sit(state, player, entity, seat);
    // `sit` is for the end of a tick, and this is before one.
    Object.assign(player.seat as object, { since: state.tick });
    markPlace(state, player);
    return assembly.parts[0].pose.position;
  }

  #reachM(): number {
    const parts = this.mount?.assembly.parts ?? [];
    const reachesM = parts.map(({ plan }) => lengthOf(plan.centre) + plan.reachM);
    return ARMS_LENGTH_M + Math.max(0, ...reachesM);
  }

  /** A walker meets everything where the picture has it, so that a moving floor is steady under them. */
  #momentsAt(behind: number, ticksOn: number): Moments {
    const { state, mirror } = this.#rig;
    const others = mirror.shownTick - behind;
    return { traffic: this.mount ? state.tick + ticksOn : others, others };
  }

  #meetOthers(): void {
    const { state, mirror, player } = this.#rig;
    if (this.#others?.tick !== mirror.tick) {
      this.#others = { tick: mirror.tick, players: [...mirror.players.values()] };
      const gripping = mirror.self?.gripping;
      player.grip = gripping ? { entity: gripping, part: 0, untilTick: Infinity } : undefined;
    }
    placeBystanders(state, this.#others.players, player);
  }

  #steer(inputs: readonly Steering[]): void {
    const { state, player } = this.#rig;
    for (const input of inputs) applyPlayerInput(state, { ...input, slot: player.slot });
  }
}
