import type { PlayerReport } from "../../../kernel/players/views.ts";
import { PlayerControls } from "../input/player-controls.ts";
import type { LocalInput } from "../protocol.ts";
import type { View } from "../render/camera/camera-rig.ts";

const TRIGGER_ACTIONS = ["primary", "secondary"];

/** The person at this browser: their controls, and the camera that goes with what they are doing. */
export class LocalPlayer {
  readonly controls: PlayerControls;
  /** Absent until the world has told of them. */
  #self: PlayerReport | undefined;
  readonly #thirdPerson = { onFoot: false, driving: true, passenger: false };

  constructor(send: (input: LocalInput) => void) {
    this.controls = new PlayerControls((input) => {
      if (this.#self) send(input);
    });
  }

  get isPresent(): boolean {
    return this.#self !== undefined;
  }

  get view(): View {
    const { yawRad, pitchRad } = this.controls;
    const thirdPerson = this.#thirdPerson[this.#stance];
    return { player: this.#self?.entity, yawRad, pitchRad, thirdPerson };
  }

  /** With nothing, they have left the world. */
  update(self: PlayerReport | undefined): void {
    const { controls } = this;
    const faced = self?.faced;
    if (self && !this.#self) controls.reset(self.yawRad);
    else if (faced && faced.count !== this.#self?.faced?.count) controls.reset(faced.yawRad);
    this.#self = self;
    const usesTriggers = self?.help.some(({ action }) => TRIGGER_ACTIONS.includes(action));
    controls.areTriggersPedals = self?.seat !== undefined && !usesTriggers;
  }

  /** The choice is kept apart for walking, driving and riding along. */
  switchCamera(): void {
    this.#thirdPerson[this.#stance] = !this.#thirdPerson[this.#stance];
  }

  /** Once a frame: turns the view with their floor or their seat, and sends what has changed. */
  follow(elapsedS: number): void {
    if (!this.#self) return;
    const { floorYawRad, seat, holding, velocity } = this.#self;
    const isChased = seat && holding === undefined && this.#thirdPerson[this.#stance];
    const chaseMs = isChased ? Math.hypot(...velocity) : undefined;
    this.controls.followFloor(floorYawRad);
    this.controls.followSeat(seat?.yawRad, elapsedS, chaseMs);
    this.controls.flush();
  }

  get #stance(): "onFoot" | "driving" | "passenger" {
    if (!this.#self?.seat) return "onFoot";
    return this.#self.isDriving ? "driving" : "passenger";
  }
}
