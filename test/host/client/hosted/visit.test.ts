// The worker's side of a stay, against a real room on virtual time.
import { beforeAll, expect, test } from "vitest";
import { passingsOf } from "../../../../host/client/hosted/ui/room-notices.ts";
import {
  DEAD_TICKS,
  RETRY_TICKS,
  STALLED_TICKS,
} from "../../../../host/client/hosted/worker/connection.ts";
import { Visit } from "../../../../host/client/hosted/worker/visit.ts";
import { lockHashOf } from "../../../../host/net/invited-world.ts";
import { encodeGuestMessage } from "../../../../host/net/wire/codec.ts";
import { Room } from "../../../../host/server/room.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import { CUBE, siteOf } from "../../../fixtures/client-library.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";
import { SlowNetwork } from "../../net/slow-network.ts";

const box = { kind: "class", id: "yard:prop/box", extends: ["core:prop_physics"], parts: [CUBE] };
const site = siteOf("yard", { box: { class: box.id, at: [5, 1, 0] } });
const loaded = loadWatWorld({ yard: { documents: [box, site] } });

beforeAll(loadPhysics);

/** A page that takes all that its worker has, unless it is hidden. */
async function stay({ isServerUp = true, predicts = false, ...options } = {}) {
  const room = new Room({ loaded, ...options });
  const network = new SlowNetwork();
  const hello = { secret: room.door.invite, lock: lockHashOf(loaded), token: "t", name: "Ann" };
  const page = { room, links: [], updates: [], news: undefined, isServerUp, isHidden: false };
  const dial = () => {
    const [near, far] = network.connect();
    if (page.isServerUp) room.connect(far);
    else far.close(1006, "");
    page.links.push(near);
    return near;
  };
  const visit = new Visit({ modSet: loaded.modSet, hello, dial, predicts });
  const pull = async () => {
    const update = await visit.nextUpdate();
    page.updates.push(update);
    if (update && !page.isHidden) void pull();
  };
  const listen = async () => {
    page.news = await visit.nextNews();
    void listen();
  };
  const run = async (ticks) => {
    for (let done = 0; done < ticks; done++) {
      network.advance();
      room.tick();
      visit.step(1);
      await null;
    }
  };
  void pull();
  void listen();
  await run(20);
  return Object.assign(page, { visit, run, pull });
}

test("a lost link is dialled again: the same player walks on, in one unbroken picture", async () => {
  const page = await stay({ predicts: true });
  const shown = page.updates.flatMap(({ frame }) => frame.added.map(({ id }) => id));
  page.visit.input({ kind: "controls", move: [0, 1], yawRad: 0, pitchRad: 0 });
  await page.run(10);
  const before = page.updates.splice(0).at(-1);
  page.links[0].cut();
  await page.run(5);
  expect([page.news.connection, page.updates]).toEqual(["lost", []]);

  await page.run(80);
  const [{ frame }] = page.updates;
  const { self } = page.updates.at(-1);
  expect(shown).not.toEqual([]);
  expect(frame.removed).toEqual(expect.arrayContaining(shown));
  expect(frame.tick).toBeGreaterThan(before.frame.tick);
  expect([page.news.connection, self.entity]).toEqual(["playing", before.self.entity]);
  expect(self.position[2]).toBeLessThan(before.self.position[2] - 2);
});

test("a link that goes quiet is noticed, and then given up", async () => {
  const page = await stay();
  page.links[0].isReading = false;
  await page.run(STALLED_TICKS + 1);
  expect(page.news.connection).toBe("stalled");
  await page.run(DEAD_TICKS);
  expect([page.news.connection, page.links.length]).toEqual(["playing", 2]);
});

test("a server that is down is tried less and less often, and requests are answered meanwhile", async () => {
  const page = await stay();
  page.isServerUp = false;
  page.links[0].cut();
  await page.run(600);
  expect(page.links).toHaveLength(5);
  expect(await page.visit.ask({ name: "usage", args: [] })).toHaveProperty("refusal");
  page.isServerUp = true;
  await page.run(RETRY_TICKS.at(-1));
  expect(page.news.connection).toBe("playing");
});

test("a page that takes nothing stays connected, and then gets one update for all that it missed", async () => {
  const page = await stay();
  page.isHidden = true;
  await page.run(DEAD_TICKS + 60);
  const { frame } = page.updates.splice(0).at(-1);
  await page.pull();
  expect([page.links.length, page.news.connection]).toEqual([1, "playing"]);
  expect(page.updates.map((one) => one.frame.tick - frame.tick)).toEqual([DEAD_TICKS + 59]);
});

test("a page that comes back while the link is down waits for the next guest's picture", async () => {
  const page = await stay({ predicts: true });
  page.isHidden = true;
  await page.run(10);
  page.links[0].cut();
  page.updates.length = 0;
  void page.pull();
  await page.run(5);
  expect(page.updates).toEqual([]);
  await page.run(30);
  expect(page.updates).toMatchObject([{ self: { name: "Ann" } }]);
});

test("a resync never shows the page a world without its player", async () => {
  const page = await stay();
  page.updates.length = 0;
  page.links[0].send(encodeGuestMessage({ kind: "resync" }));
  await page.run(120);
  expect(page.updates.filter(({ frame }) => frame.removed.length > 0)).toHaveLength(1);
  expect(page.updates.filter(({ self }) => !self)).toEqual([]);
});

test.each([
  ["kicked", ({ room }) => room.kick(0)],
  ["shutdown", ({ room }) => room.close("Goodnight.")],
  ["left", ({ visit }) => visit.leave()],
])("being %s ends it, and nothing is dialled again", async (reason, end) => {
  const page = await stay();
  end(page);
  await page.run(60);
  expect([page.news.ending.reason, page.links.length]).toEqual([reason, 1]);
  expect(page.updates.at(-1)).toBeUndefined();
  expect(page.room.members).toHaveLength(reason === "shutdown" ? 1 : 0);
});

test("a full room ends it before any picture", async () => {
  const { news, updates } = await stay({ maxPlayers: 0 });
  expect([news.ending.reason, updates]).toEqual(["full", [undefined]]);
});

test("a socket that never connects is given up, with its own reason", async () => {
  const page = await stay({ isServerUp: false });
  await page.run(300);
  expect([page.news.ending, page.links.length]).toEqual([{ reason: "no-socket" }, 4]);
});

test("a request too long for the server is refused here, and the player stays", async () => {
  const page = await stay();
  const answer = await page.visit.ask({ name: "forge", args: ["x".repeat(1_000_000)] });
  await page.run(5);
  expect([answer.refusal, page.news.ending]).toEqual([
    expect.stringContaining("too much"),
    undefined,
  ]);
});

test("a slot that has passed to someone else is one leaving and one joining", () => {
  const [ann, bob, cy] = [
    { slot: 0, name: "Ann", isAway: false },
    { slot: 1, name: "Bob", isAway: false },
    { slot: 1, name: "Cy", isAway: false },
  ];
  expect(passingsOf([ann, bob], [{ ...ann, isAway: true }, cy])).toEqual([
    ["Bob", "has left"],
    ["Ann", "is away"],
    ["Cy", "has joined"],
  ]);
});
