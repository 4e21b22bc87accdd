import type { Command, Device } from "./bindings.ts";
import type { PlayerControls } from "./player-controls.ts";

/** What a device drives. */
export interface InputTarget {
  readonly controls: PlayerControls;
  /** Otherwise a screen has the device, and only commands get through. */
  isPlaying(): boolean;
  /** Scales a turn to the right and one upwards. */
  lookScale(): readonly [right: number, up: number];
  command(command: Command): void;
  noticeDevice(device: Device): void;
}
