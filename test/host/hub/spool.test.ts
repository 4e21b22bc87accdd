import { expect, test } from "vitest";
import { Spool } from "../../../host/hub/uploads/spool.ts";

const GB = 1024 ** 3;
const BUSY = { status: 503, retryAfterSeconds: 60 };
const OVER_SHARE = { status: 429, retryAfterSeconds: 60 };
const LIMITS = { maxUploadBytes: 2 * GB, uploadsPerMinute: 3 };

/** An upload that has sent `chunk`, and ends when it is told to. */
function sending(spool: Spool, { chunk = Uint8Array.of(7), from = undefined } = {}) {
  let sender: ReadableStreamDefaultController;
  const body = new ReadableStream({
    start(controller) {
      sender = controller;
      controller.enqueue(chunk);
    },
  });
  const request = new Request("http://127.0.0.1/", { method: "POST", body, duplex: "half" });
  const received = spool.receive(request, from, async (zip) => [...zip]);
  return {
    received,
    finish() {
      sender.close();
      return received;
    },
  };
}

test("a hub receives 256 uploads at once, and another only when one has ended", async () => {
  const spool = new Spool(LIMITS);
  const [first, ...others] = Array.from({ length: 256 }, () => sending(spool));
  await expect(sending(spool).received).rejects.toMatchObject(BUSY);
  await first.finish();
  const rest = [...others, sending(spool)];
  expect(await Promise.all(rest.map((one) => one.finish()))).toEqual(Array(256).fill([7]));
});

test("an upload that would take the spool past 1 GB is refused, and gives its room back", async () => {
  const spool = new Spool(LIMITS);
  // It is refused before it is written, so its pages are never touched.
  const chunk = new Uint8Array(GB + 1);
  await expect(sending(spool, { chunk }).received).rejects.toMatchObject(BUSY);
  expect(await sending(spool).finish()).toEqual([7]);
});

test("an address may have a minute's uploads under way, and others still get in", async () => {
  const spool = new Spool(LIMITS);
  const [first, ...others] = [1, 2, 3].map(() => sending(spool, { from: "a" }));
  await expect(sending(spool, { from: "a" }).received).rejects.toMatchObject(OVER_SHARE);
  expect(await sending(spool, { from: "b" }).finish()).toEqual([7]);
  await first.finish();
  const rest = [...others, sending(spool, { from: "a" })];
  expect(await Promise.all(rest.map((one) => one.finish()))).toEqual([[7], [7], [7]]);
});

test("an address may take a quarter of the spool", async () => {
  const spool = new Spool(LIMITS);
  const chunk = new Uint8Array(GB / 4 + 1);
  await expect(sending(spool, { chunk, from: "a" }).received).rejects.toMatchObject(OVER_SHARE);
  expect(await sending(spool, { from: "a" }).finish()).toEqual([7]);
});
