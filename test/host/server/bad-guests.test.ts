// Each is refused or dropped, on a real socket, while Ann plays on.
import { encode } from "@msgpack/msgpack";
import { expect, onTestFinished, test, vi } from "vitest";
import { Lane } from "../../../host/net/authority/lane.ts";
import { Feed } from "../../../host/net/replication/feed.ts";
import { MAX_GUEST_MESSAGE_BYTES, PROTOCOL_VERSION } from "../../../host/net/wire/codec.ts";
import { PARTINGS } from "../../../host/net/wire/partings.ts";
import {
  CHOICES,
  HELLO_TICKS,
  MAX_STRANGERS_PER_ADDRESS,
  MAX_UNSENT_BYTES,
  MESSAGES,
  REQUESTS,
  SILENCE_TICKS,
  SOCKET_BYTES,
} from "../../../host/server/limits.ts";
import { motionOf } from "../../../kernel/ownership/motion.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { CUBE } from "../../fixtures/client-library.ts";
import { loadWatWorld } from "../../fixtures/wat-world.ts";
import { host, openSocket } from "./sockets.ts";

const seat = [{ pos: [0, 0.3, 0], facing: [0, 0, -1], pose: "sit", driver: true }];
const CAR = { extends: ["core:prop_physics"], parts: [CUBE], components: { seat, "aa:motor": {} } };
const WORLD = loadWatWorld({
  aa: {
    caps: ["entity.read", "input.read"],
    components: { motor: { fields: {} } },
    classes: { car: CAR },
    systems: { drive: { reads: ["aa:motor"], queries: { Cars: { with: ["aa:motor"] } } } },
  },
});
const TOO_BIG = 1009;

async function withAnn() {
  const hosted = await host(WORLD);
  const ann = await hosted.join("Ann");
  return {
    ...hosted,
    annPlaysOn: () => hosted.walk(ann),
    /** Eve has been welcomed, and then says only what the test makes her. */
    async eve() {
      const line = await openSocket(hosted.address);
      const say = (message) => line.socket.send(encode(message, { ignoreUndefined: true }));
      say({ kind: "hello", protocol: PROTOCOL_VERSION, ...hosted.hello("Eve") });
      await hosted.until(() => line.heard.length > 0);
      await hosted.run();
      return { ...line, say, welcome: line.heard[0] };
    },
  };
}

test.each([
  ["a wrong secret", { secret: "0".repeat(32) }, "wrong-secret", /ask the owner for a new one/],
  ["no secret", { secret: "" }, "wrong-secret", /does not open this world/],
  ["a wrong secret and lock", { secret: "x", lock: "x" }, "wrong-secret", /does not open/],
  ["another lock", { lock: "sha256:00" }, "wrong-lock", /other mods than this world/],
  ["another protocol", { protocol: 99, more: 1 }, "wrong-protocol", /version 99 .* Reload/],
  ["no token", { token: "" }, "malformed", /must have a token/],
  ["a long name", { name: "x".repeat(33) }, "malformed", /"name" must be text of at most 32/],
  ["another kind", { kind: "resync" }, "malformed", /could not read/],
])("a hello with %s is told why, and nothing else", async (_, rest, reason, message) => {
  const { room, address, hello, annPlaysOn } = await withAnn();
  const { socket, heard, closed } = await openSocket(address);
  socket.send(encode({ kind: "hello", protocol: PROTOCOL_VERSION, ...hello("Eve"), ...rest }));
  expect(await closed).toBe(PARTINGS[reason]);
  expect(heard).toEqual([{ kind: "refusal", reason, message: expect.stringMatching(message) }]);
  expect(room.members).toHaveLength(1);
  await annPlaysOn();
});

const inputs = (input) => encode({ kind: "input", input });
const request = (json) => encode({ kind: "request", id: 1, json });

test.each([
  ["noise", Uint8Array.of(0xc1, 0xff, 0)],
  ["nothing", new Uint8Array()],
  ["text", '{"kind":"resync"}'],
  [
    "a second hello",
    encode({ kind: "hello", protocol: 1, secret: "", lock: "", token: "", name: "" }),
  ],
  ["an input for Ann's slot", inputs({ kind: "respawn", slot: 0 })],
  ["a button of Ann's", inputs({ kind: "press-button", mod: "aa", id: "x", player: 2 })],
  [
    "one of the host's inputs",
    inputs({ kind: "fire-input", entity: 1, input: "Kill", value: null }),
  ],
  ["an action that is in no step", inputs({ kind: "action", action: "jump", isDown: true })],
  [
    "an input outside its steps",
    encode({
      kind: "steps",
      first: 0,
      count: 1,
      inputs: [{ offset: 9, input: { kind: "action", action: "use", isDown: true } }],
    }),
  ],
  ["a request that is not JSON", request("{")],
  ["a request with the wrong arguments", request('{"name":"usage","args":[1]}')],
])("a guest who sends %s is dropped", async (_, bytes) => {
  const { eve, news, annPlaysOn } = await withAnn();
  const { socket, closed } = await eve();
  socket.send(bytes);
  expect(await closed).toBe(PARTINGS.malformed);
  expect(news.at(-1)).toBe("Eve malformed");
  await annPlaysOn();
});

test("the server's own fault over a message costs only the guest who sent it", async () => {
  const failures = [];
  const { room, join, walk } = await host(WORLD, { onFailure: (error) => failures.push(error) });
  const [ann, bob] = [await join("Ann"), await join("Bob")];
  const fault = new Error("ours");
  room.stage.meterOf = () => {
    throw fault;
  };
  await bob.request('{"name":"usage","args":[]}');
  expect([bob.closing.reason, failures]).toEqual(["failure", [fault]]);
  await walk(ann);
});

test.each([
  ["refereeing", Lane.prototype, "tick"],
  ["half-way through a packet", Feed.prototype, "fill"],
])("so does its fault in a tick, %s", async (_, part, method) => {
  const failures = [];
  const { room, join, run, walk } = await host(WORLD, {
    onFailure: (error) => failures.push(error),
  });
  const [bob, ann] = [await join("Bob"), await join("Ann")];
  await run(4);
  const fault = new Error("ours");
  const spy = vi.spyOn(part, method).mockImplementationOnce(() => {
    throw fault;
  });
  onTestFinished(() => spy.mockRestore());
  await walk(ann);
  expect([bob.closing.reason, failures]).toEqual(["failure", [fault]]);
  expect(room.stage.replicator.statusOf(ann.welcome.slot).resyncs).toBe(0);
});

test("a mod is spared a flood of presses of its buttons, and still hears the others'", async () => {
  const { room, join, run } = await host(WORLD);
  const [ann, eve] = [await join("Ann"), await join("Eve")];
  const press = (id) => ({ kind: "press-button", mod: "aa", id });
  for (let count = 0; count < 3000; count++) eve.input(press("eve"));
  ann.input(press("ann"));
  await Promise.all([eve.ask("usage"), ann.ask("usage")]);
  const pressesBy = (name) => room.world.pendingInputs.filter(({ id }) => id === name).length;
  expect([pressesBy("eve"), pressesBy("ann")]).toEqual([CHOICES.burst, 1]);
  await run(6);
  eve.input(press("eve"));
  await eve.ask("usage");
  expect(pressesBy("eve")).toBe(1);
});

test("an oversized message closes the socket", async () => {
  const { eve, room, annPlaysOn } = await withAnn();
  const { socket, closed } = await eve();
  socket.send(new Uint8Array(MAX_GUEST_MESSAGE_BYTES + 1));
  expect(await closed).toBe(TOO_BIG);
  expect(room.members[1].entry.isAway).toBe(true);
  await annPlaysOn();
});

test("a flood of messages is dropped", async () => {
  const { eve, annPlaysOn } = await withAnn();
  const { say, closed } = await eve();
  for (let count = 0; count <= MESSAGES.burst; count++) say({ kind: "resync" });
  expect(await closed).toBe(PARTINGS.flooding);
  await annPlaysOn();
});

test("a flood of frames that are not messages is cut off", async () => {
  const { address, annPlaysOn } = await withAnn();
  const { socket } = await openSocket(address);
  // Pongs, each masked with zeros and as long as one can be.
  const pong = Buffer.concat([Buffer.of(0x8a, 0x80 | 125), Buffer.alloc(4 + 125)]);
  const flood = Buffer.alloc(1000 * pong.length, pong);
  let sentBytes = 0;
  for (
    ;
    socket.readyState === socket.OPEN && sentBytes < 20 * SOCKET_BYTES.burst;
    sentBytes += flood.length
  ) {
    await new Promise((resolve) => socket._socket.write(flood, () => setImmediate(resolve)));
  }
  expect(socket.readyState).not.toBe(socket.OPEN);
  await annPlaysOn();
});

test("requests past the rate are refused, and the guest stays", async () => {
  const { join, run, walk } = await withAnn();
  const bob = await join("Bob");
  const asked = Array.from({ length: REQUESTS.burst + 1 }, () => bob.ask("gamemodes"));
  expect((await Promise.all(asked)).slice(-2)).toEqual([
    { value: [] },
    { refusal: "Too many requests. Slow down." },
  ]);
  await run(3);
  expect(await bob.ask("gamemodes")).toEqual({ value: [] });
  await walk(bob);
});

test("requests that take the server long are refused sooner, until their time is made up", async () => {
  let nowMs = 0;
  const { room, join } = await host(WORLD, { now: () => nowMs });
  const [ann, eve] = [await join("Ann"), await join("Eve")];
  room.forge.ask = () => {
    nowMs += 400;
    return "a large layer";
  };
  const replies = await Promise.all(Array.from({ length: 5 }, () => eve.ask("forge", {})));
  // Each costs 400 ms and earns 40, out of 1,000.
  expect(replies.map((reply) => "value" in reply)).toEqual([true, true, true, false, false]);
  expect(await ann.ask("gamemodes")).toEqual({ value: [] });
  nowMs += 1000;
  expect(await eve.ask("gamemodes")).toEqual({ value: [] });
});

test("silence is given ten seconds before hello and thirty after, as is a guest who has stopped reading", async () => {
  const { address, eve, join, run, news, annPlaysOn } = await withAnn();
  (await join("Deaf")).socket.pause();
  const silent = await eve();
  const stranger = await openSocket(address);
  await run(HELLO_TICKS);
  expect(await stranger.closed).toBe(PARTINGS.silent);
  expect(news.at(-1)).toBe("Eve joined");
  await run(SILENCE_TICKS - HELLO_TICKS + 10);
  expect(await silent.closed).toBe(PARTINGS.silent);
  expect(news.slice(3).sort()).toEqual(["Deaf too-slow", "Eve silent"]);
  await annPlaysOn();
});

test("squatters on connections make way for a real guest", async () => {
  const { address, join, walk } = await withAnn();
  const squatters = [];
  while (squatters.length < MAX_STRANGERS_PER_ADDRESS) squatters.push(await openSocket(address));
  const bob = await join("Bob");
  expect(await squatters[0].closed).toBe(PARTINGS.busy);
  expect(squatters[1].heard).toEqual([]);
  await walk(bob);
});

test("one who does not read is dropped sooner, if much is held for them", async () => {
  const { room, eve, news, annPlaysOn } = await withAnn();
  (await eve()).socket.pause();
  const { connection } = room.members[1];
  const push = { kind: "push", json: "x".repeat(1_000_000) };
  for (let count = 0; count < 100 && room.members[1].connection; count++) connection.send(push);
  expect(news.at(-1)).toBe("Eve too-slow");
  expect(connection.link.bufferedBytes).toBeLessThan(MAX_UNSENT_BYTES + 1_001_000);
  await annPlaysOn();
});

/** Plays a guest's steps, each with whatever `report` gives, until the condition holds. */
function stepper({ until }, { say }) {
  let first = 0;
  return (condition, report = () => undefined) =>
    until(() => {
      say({ kind: "steps", first: first++, count: 1, inputs: [], report: report() });
      return condition();
    });
}

const latest = ({ heard }, kind) => heard.findLast((message) => message.kind === kind);

test("an owner who teleports is corrected, and has not moved", async () => {
  const hosted = await withAnn();
  const eve = await hosted.eve();
  const step = stepper(hosted, eve);
  const { entity } = hosted.player(eve);
  eve.say({ kind: "claim", entity, epoch: 0 });
  await step(() => latest(eve, "grant"));
  const { epoch } = latest(eve, "grant").handover;
  const motion = motionOf(hosted.room.world.state, entity);
  const report = { entity, epoch, motion: { ...motion, position: [300, 0, 0] } };
  await step(
    () => latest(eve, "correction"),
    () => report,
  );
  expect(latest(eve, "correction").reason).toBe("implausible");
  expect(hosted.player(eve).position[0]).toBeCloseTo(motion.position[0]);
  await hosted.annPlaysOn();
});

test("a claim on another's car is denied, and a report of it is ignored", async () => {
  const hosted = await withAnn();
  const { editor, state } = hosted.room.world;
  const transform = { position: [20, 0.5, 0] };
  const car = editor.place("aa:class/car", { instanceId: "test#car", components: { transform } });
  const bob = await hosted.join("Bob");
  sit(state, hosted.player(bob), car, 0);
  bob.send({ kind: "claim", entity: car, epoch: 0 });
  await hosted.until(() => state.ownership.ownerOf(car) !== undefined);
  const ownership = () => [state.ownership.ownerOf(car), state.ownership.epochOf(car)];
  const [owner, epoch] = ownership();

  const eve = await hosted.eve();
  const motion = motionOf(state, car);
  motion.lanes[0] += 0.2;
  eve.say({ kind: "claim", entity: car, epoch });
  const { tick } = state;
  await stepper(hosted, eve)(
    () => state.tick > tick + 30,
    () => ({ entity: car, epoch, motion }),
  );
  expect(latest(eve, "deny")).toMatchObject({ entity: car, reason: "taken" });
  expect(ownership()).toEqual([owner, epoch]);
  expect(editor.get(car, "transform").position[0]).toBeCloseTo(20, 1);
  await hosted.annPlaysOn();
});
