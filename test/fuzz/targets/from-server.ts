// Whatever a server says, a guest shows it, asks to start afresh, or leaves with a message.
import { decode } from "@msgpack/msgpack";
import { Guest } from "../../../host/net/guest.ts";
import { decodeServerMessage } from "../../../host/net/wire/codec.ts";
import { Screen } from "../../host/net/replication/relay.ts";
import { Tamperer } from "../mutate/messages.ts";
import type { Trial } from "../trial.ts";
import { fair } from "../world/fair.ts";
import { assertFinite } from "../world/soundness.ts";
import { HELLO, playPart, TICKS, TO_OWNER } from "../world/transcript.ts";

const tamperer = new Tamperer(TO_OWNER, decodeServerMessage, [
  ...Array(16).fill("state"),
  ...Array(4).fill("grant"),
]);

function run(trial: Trial): void {
  const transcript = tamperer.tamper(trial, 1 + trial.dice.below(40));
  const screen = new Screen();
  let isLost = false;
  const link = {
    bufferedBytes: 0,
    send(bytes: Uint8Array) {
      isLost ||= decode(bytes).kind === "resync";
    },
    close() {},
  };
  const guest = new Guest({ link, modSet: fair.modSet, hello: HELLO });
  try {
    for (let tick = 0; tick < TICKS && !guest.closing && !isLost; tick++) {
      const due = transcript.filter((said) => said.tick === tick);
      playPart(guest, tick);
      for (const { bytes } of due) link.onMessage(bytes);
      guest.step();
      const view = guest.take();
      assertFinite(view, "The view");
      screen.apply(view.frame);
      for (const _ of due.filter(({ isChanged }) => isChanged)) {
        trial.reach(guest.closing || isLost ? "message refused" : "message taken");
      }
    }
    if (!guest.closing && !isLost) trial.reach("stayed to the end");
  } finally {
    guest.leave();
  }
}

export default {
  run,
  stages: ["changed", "message refused", "message taken", "stayed to the end"],
};
