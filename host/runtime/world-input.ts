import type { Input } from "../../kernel/kernel.ts";
import type { OwnershipInput } from "../../kernel/ownership/inputs.ts";
import type { PlayerInput } from "../../kernel/players/inputs.ts";
import type { ButtonPress } from "../../kernel/present/buttons.ts";

/** One that no longer makes sense, such as for a session that has ended, is ignored. */
export interface Crossing {
  /**
   * The host proposes an opening for each session that asks for an instance, and a closing for each
   * instance whose mission has ended. Closing one sooner interrupts its mission.
   */
  kind: "open-instance" | "evacuate" | "close-instance";
  /** An instance has the number of its session. */
  session: number;
}

/** It goes to the kernel that the player is in. */
export type Personal = PlayerInput | OwnershipInput | ButtonPress;

/** It goes to that instance, if it is open, or without one to the shared world. */
export type Addressed = Exclude<Input, Personal> & { instance?: number };

/** Anything from outside that changes a world or its instances. */
export type WorldInput = Personal | Addressed | Crossing;

export function isCrossing(input: WorldInput): input is Crossing {
  return ["open-instance", "evacuate", "close-instance"].includes(input.kind);
}

export function isPersonal(input: WorldInput): input is Personal {
  return "slot" in input || input.kind === "press-button";
}
