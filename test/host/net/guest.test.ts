// A guest against a server that is played by hand.
import { expect, test } from "vitest";
import { Guest } from "../../../host/net/guest.ts";
import { StepLog } from "../../../host/net/step-log.ts";
import {
  decodeGuestMessage,
  encodeServerMessage,
  PROTOCOL_VERSION,
} from "../../../host/net/wire/codec.ts";
import { watModSet } from "../../fixtures/wat-world.ts";

const modSet = watModSet({});
const controls = (forward: number) => ({
  kind: "controls",
  move: [0, forward],
  yawRad: 0,
  pitchRad: 0,
});
const jump = (isDown: boolean) => ({ kind: "action", action: "jump", isDown });

function welcomed() {
  const sent = [];
  const link = { send: (bytes) => sent.push(decodeGuestMessage(bytes)), close() {} };
  const hello = { secret: "", lock: "", token: "", name: "Ada" };
  const guest = new Guest({ link, modSet, hello, predicts: false });
  const tell = (message) => link.onMessage(encodeServerMessage(message));
  tell({ kind: "welcome", protocol: PROTOCOL_VERSION, slot: 0, tick: 0, isOwner: false });
  return { guest, link, sent, tell };
}

test("whatever a page gives it, a guest sends only what the server will read", () => {
  const { guest, sent } = welcomed();
  for (const forward of [1.5, Number.NaN]) guest.input(controls(forward));
  for (let n = 0; n < 200; n++) guest.input(jump(n % 2 === 0));
  for (let step = 0; step < 14; step++) guest.step();
  const inputs = sent.flatMap((message) => message.inputs ?? []).map(({ input }) => input);
  expect(inputs.filter(({ kind }) => kind === "controls")).toEqual([controls(1)]);
  expect(inputs.filter(({ kind }) => kind === "action")).toHaveLength(200);
});

test("nonsense from the server closes the link with a reason, and settles what was being asked", async () => {
  const { guest, link, tell } = welcomed();
  const asked = [guest.request("1"), guest.request("2")];
  tell({ kind: "reply", id: 0, json: "yes" });
  link.onMessage(Uint8Array.of(0xff));
  expect(await Promise.all(asked)).toEqual(["yes", undefined]);
  expect(guest.closing.reason).toBe("garbled");
});

test("steps are run again with what was held down before them, however long ago that was pressed", () => {
  const log = new StepLog();
  const script = { 0: [jump(true), controls(1)], 295: [controls(-1)], 298: [jump(false)] };
  for (let step = 0; step < 300; step++) {
    for (const input of script[step] ?? []) log.add(input);
    log.take();
  }
  expect(log.since(297)).toEqual({
    held: [controls(-1), jump(true)],
    steps: [[], [jump(false)], []],
  });
  expect(log.since(0).steps).toHaveLength(120);
});
