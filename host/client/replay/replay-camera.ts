import type { PlayerView } from "../../runtime/frames/frame.ts";
import type { View } from "../render/world-renderer.ts";
import { button, setText } from "../ui/dom.ts";

const RAD_PER_PIXEL = 0.005;
const MAX_PITCH_RAD = 1.5;

/** Looks from behind or through each player in turn. Dragging looks around. */
export class ReplayCamera {
  readonly button = button("", () => this.#next());
  /** Counts presses of the button. Each player has two. */
  #choice = 0;
  #yawRad = 0;
  #pitchRad = 0;

  constructor(picture: HTMLElement) {
    picture.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons === 0) return;
      this.#yawRad -= movementX * RAD_PER_PIXEL;
      this.#pitchRad -= movementY * RAD_PER_PIXEL;
    });
  }

  viewOf(players: readonly PlayerView[]): View {
    const player = players.at(Math.floor(this.#choice / 2) % players.length);
    const thirdPerson = this.#choice % 2 === 0;
    const ownPitchRad = player?.pitchRad ?? 0;
    const pitchRad = Math.min(
      Math.max(ownPitchRad + this.#pitchRad, -MAX_PITCH_RAD),
      MAX_PITCH_RAD,
    );
    this.#pitchRad = pitchRad - ownPitchRad;
    this.button.hidden = !player;
    setText(this.button, `${thirdPerson ? "Behind" : "As"} ${player?.name}`);
    return {
      player: player?.entity,
      yawRad: (player?.yawRad ?? 0) + this.#yawRad,
      pitchRad,
      thirdPerson: thirdPerson && player !== undefined,
    };
  }

  #next(): void {
    this.#choice++;
    this.#yawRad = 0;
    this.#pitchRad = 0;
  }
}
