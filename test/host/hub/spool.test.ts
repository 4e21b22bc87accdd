import { expect, test } from "vitest";
import { Spool } from "../../../host/hub/uploads/spool.ts";

const GB = 1024 ** 3;
const BUSY = { status: 503, retryAfterSeconds: 60 };

/** An upload that has sent `chunk`, and ends when it is told to. */
function sending(spool: Spool, chunk = Uint8Array.of(7)) {
  let sender: ReadableStreamDefaultController;
  const body = new ReadableStream({
    start(controller) {
      sender = controller;
      controller.enqueue(chunk);
    },
  });
  const request = new Request("http://127.0.0.1/", { method: "POST", body, duplex: "half" });
  const received = spool.receive(request, async (zip) => [...zip]);
  return {
    received,
    finish() {
      sender.close();
      return received;
    },
  };
}

test("a hub receives 256 uploads at once, and another only when one has ended", async () => {
  const spool = new Spool(GB);
  const [first, ...others] = Array.from({ length: 256 }, () => sending(spool));
  await expect(sending(spool).received).rejects.toMatchObject(BUSY);
  await first.finish();
  const rest = [...others, sending(spool)];
  expect(await Promise.all(rest.map((one) => one.finish()))).toEqual(Array(256).fill([7]));
});

test("an upload that would take the spool past 1 GB is refused, and gives its room back", async () => {
  const spool = new Spool(2 * GB);
  // It is refused before it is written, so its pages are never touched.
  await expect(sending(spool, new Uint8Array(GB + 1)).received).rejects.toMatchObject(BUSY);
  expect(await sending(spool).finish()).toEqual([7]);
});
