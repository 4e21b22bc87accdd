// Whatever a guest says, the room answers it or drops that guest alone, and its world stays sound.
import assert from "node:assert/strict";
import { decodeGuestMessage, decodeServerMessage } from "../../../host/net/wire/codec.ts";
import { Tamperer } from "../mutate/messages.ts";
import type { Trial } from "../trial.ts";
import { assertSound } from "../world/soundness.ts";
import { FROM_BYSTANDER, FROM_OWNER, type Said, sameParty, TICKS } from "../world/transcript.ts";

const tamperer = new Tamperer(FROM_OWNER, decodeGuestMessage, [
  ...Array(8).fill("steps"),
  ...Array(8).fill("request"),
]);

/** The room's end of a link, over which a transcript is played. */
class Replayed {
  readonly bufferedBytes = 0;
  /** Why the room closed it. */
  parting: string | undefined;
  onMessage: (bytes: Uint8Array) => void;
  readonly #transcript: Said[];

  constructor(transcript: Said[]) {
    this.#transcript = transcript;
  }

  /** All that the room says must be readable. */
  send(bytes: Uint8Array): void {
    decodeServerMessage(bytes);
  }

  close(_code: number, reason: string): void {
    this.parting = reason;
  }

  play(tick: number, trial: Trial): void {
    for (const { bytes, isChanged } of this.#transcript.filter((said) => said.tick === tick)) {
      if (this.parting) return;
      this.onMessage(bytes);
      if (isChanged) trial.reach(this.parting ? "message refused" : "message taken");
    }
  }
}

function run(trial: Trial): void {
  const owner = new Replayed(tamperer.tamper(trial, 1 + trial.dice.below(24)));
  const bystander = new Replayed(FROM_BYSTANDER);
  const { room, world } = sameParty();
  try {
    for (const link of [owner, bystander]) room.connect(link);
    for (let tick = 0, end = TICKS; tick < end; tick++) {
      if (owner.parting) end = Math.min(end, tick + 3);
      room.tick();
      for (const link of [owner, bystander]) link.play(tick, trial);
    }
    assert([undefined, "kicked"].includes(bystander.parting), `A bystander: ${bystander.parting}.`);
    if (!owner.parting) trial.reach("stayed to the end");
    assertSound(world);
  } finally {
    world.release();
  }
}

export default {
  run,
  stages: ["changed", "message refused", "message taken", "stayed to the end"],
};
