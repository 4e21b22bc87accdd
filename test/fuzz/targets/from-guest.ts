// Whatever a guest says, the room answers it or drops that guest alone, and its world stays sound.
import assert from "node:assert/strict";
import { decodeGuestMessage, decodeServerMessage } from "../../../host/net/wire/codec.ts";
import type { Room } from "../../../host/server/room.ts";
import { Tamperer } from "../mutate/messages.ts";
import type { Trial } from "../trial.ts";
import { assertSound } from "../world/soundness.ts";
import { FROM_BYSTANDER, FROM_OWNER, type Said, sameParty, TICKS } from "../world/transcript.ts";

const tamperer = new Tamperer(FROM_OWNER, decodeGuestMessage, [
  ...Array(8).fill("steps"),
  ...Array(8).fill("request"),
]);

/** The room's end of a link. */
class Line {
  readonly bufferedBytes = 0;
  /** Why the room closed it. */
  parting: string | undefined;
  onMessage: (bytes: Uint8Array) => void;

  constructor(room: Room) {
    room.connect(this);
  }

  /** All that the room says must be readable. */
  send(bytes: Uint8Array): void {
    decodeServerMessage(bytes);
  }

  close(_code: number, reason: string): void {
    this.parting = reason;
  }
}

function run(trial: Trial): void {
  const transcript = tamperer.tamper(trial, 1 + trial.dice.below(40));
  const { room, world } = sameParty();
  try {
    let owner = new Line(room);
    const bystander = new Line(room);
    for (let tick = 0; tick < TICKS; tick++) {
      const isDue = (said: Said) => said.tick === tick;
      room.tick();
      for (const { bytes, isChanged } of transcript.filter(isDue)) {
        owner.onMessage(bytes);
        if (isChanged) trial.reach(owner.parting ? "message refused" : "message taken");
        if (!owner.parting) continue;
        // They come back, so that the rest is heard.
        owner = new Line(room);
        owner.onMessage(FROM_OWNER[0].bytes);
      }
      for (const { bytes } of FROM_BYSTANDER.filter(isDue)) bystander.onMessage(bytes);
    }
    assert([undefined, "kicked"].includes(bystander.parting), `A bystander: ${bystander.parting}.`);
    assertSound(world);
  } finally {
    world.release();
  }
}

export default { run, stages: ["changed", "message refused", "message taken"] };
