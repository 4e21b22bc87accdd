// Whatever goes wrong between a player and a hub is one clear error, and changes nothing.
import { readdirSync, readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { HubClient } from "../../../../host/cli/installing/hub-client.ts";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { signApprovals } from "../../../../host/packages/hub/approvals.ts";
import { keyNumbered, modZip } from "../../hub/local-hub.ts";
import { newMachine, player, sharedHub, wireTo } from "./player.ts";

const IMPOSTOR = keyNumbered(9);
let oldList: string;
const hub = sharedHub(async () => {
  await hub.release(modZip("gulls"));
  oldList = JSON.stringify(await hub.get(HUB_PATHS.approvals));
  await hub.release(modZip("lib"));
});

const sending = (body) => (response) => response.end(body);
const editing = (edit) => (response, body) => response.end(JSON.stringify(edit(JSON.parse(body))));
const rezipping = (files) => (response, body) =>
  response.end(
    zipSync(
      Object.fromEntries(
        Object.entries({ ...unzipSync(body), ...files }).filter(([, bytes]) => bytes),
      ),
    ),
  );

function withoutEnd(response) {
  const chunk = Buffer.alloc(1 << 20, " ");
  response.on("drain", () => response.write(chunk)).write(chunk);
}

function cutShort(response, body) {
  response.writeHead(200, { "content-length": body.length });
  response.write(body.subarray(0, 40), () => response.destroy());
}

const resigned = ({ sig, ...list }) =>
  signApprovals({ ...list, hub: IMPOSTOR.publicKey, rotations: [] }, IMPOSTOR);

test.each([
  [
    "a list with an item taken out",
    "/approvals",
    editing((list) => ({ ...list, items: list.items.slice(1) })),
    "forged-approvals",
  ],
  ["a list signed by another key", "/approvals", editing(resigned), "wrong-hub-key"],
  ["an older list", "/approvals", (response) => response.end(oldList), "stale-approvals"],
  ["a web page", "/approvals", sending("<html>Log in to our Wi-Fi</html>"), "bad-answer"],
  ["a list without end", "/approvals", withoutEnd, "answer-too-large"],
  [
    "an error without end",
    "/approvals",
    (response) => withoutEnd(response.writeHead(500)),
    "hub-refused",
  ],
  [
    "a redirect",
    "/approvals",
    (response) => response.writeHead(302, { location: hub.url + HUB_PATHS.approvals }).end(),
    "hub-refused",
  ],
  ["versions that are junk", "/mods/", sending('{"releases": 7}'), "bad-answer"],
  ["versions with one held back", "/mods/", sending('{"releases": []}'), "bad-answer"],
  [
    "a zip with a changed file",
    "/blobs/",
    rezipping({ "class/car.json": Buffer.from("{}") }),
    "tampered-package",
  ],
  [
    "a zip with an added file",
    "/blobs/",
    rezipping({ "more.txt": Buffer.from("x") }),
    "tampered-package",
  ],
  ["a zip with no signature", "/blobs/", rezipping({ "mod.sig": undefined }), "tampered-package"],
  [
    "a zip signed by another key",
    "/blobs/",
    sending(modZip("gulls", {}, IMPOSTOR)),
    "tampered-package",
  ],
  [
    "another package by the same author",
    "/blobs/",
    sending(modZip("gulls", { title: "Other" })),
    "tampered-package",
  ],
  ["junk for a zip", "/blobs/", sending("junk"), "tampered-package"],
  [
    "a zip that has been erased",
    "/blobs/",
    (response) => response.writeHead(410).end(JSON.stringify({ code: "erased", message: "No." })),
    "erased",
  ],
  ["half a zip", "/blobs/", cutShort, "hub-unreachable"],
])("%s", async (_, path, answer, code) => {
  const { run, codes, wire, snapshot, home } = await player(hub);
  await run("fetch world.json");
  const before = snapshot();
  wire.intercept(path, answer);
  expect(await codes("add gulls world.json")).toEqual([`error ${code}`]);
  expect([snapshot(), readdirSync(home.root)]).toEqual([before, ["hubs"]]);
  wire.mend();
  expect(await codes("add gulls world.json")).toEqual([]);
});

test("a hub that is down is named", async () => {
  const { run, wire } = await player(hub);
  wire.cut();
  const { code, err } = await run("add gulls world.json");
  expect([code, err]).toEqual([
    1,
    expect.stringMatching(`^${wire.url}.*could not be reached.*ECONNREFUSED`),
  ]);
});

test("a port that the Fetch standard blocks is not taken for a hub that is down", async () => {
  const { run } = await player(hub);
  const blocked = new TypeError("fetch failed", { cause: new Error("bad port") });
  const fetching = vi.spyOn(globalThis, "fetch").mockRejectedValue(blocked);
  onTestFinished(() => fetching.mockRestore());
  expect((await run("add gulls world.json")).err).toContain("must be run with another --port");
});

test("a hub's own words cannot drive the terminal", async () => {
  const { run, wire } = await player(hub);
  wire.intercept("/", (response) =>
    response.writeHead(503).end(JSON.stringify({ message: "\u001b[2Jbusy" })),
  );
  expect((await run("add gulls world.json")).err).toContain('saying "\\u001b[2Jbusy"');
});

test("a hub that asks for a short pause is asked again", async () => {
  const { codes, wire } = await player(hub);
  wire.intercept("/blobs/", (response) => {
    wire.mend();
    response.writeHead(429, { "retry-after": "0" }).end();
  });
  expect(await codes("add gulls world.json")).toEqual([]);
});

test.each([
  ["says nothing", () => {}],
  [
    "sends a byte now and then",
    (response) => {
      const dripping = setInterval(() => response.write(" "), 5);
      response.on("close", () => clearInterval(dripping));
    },
  ],
])("a hub that %s is given up on", async (_, answer) => {
  newMachine();
  const wire = await wireTo(hub);
  wire.intercept("/", answer);
  await expect(new HubClient(wire.url, 100).approvals()).rejects.toThrow("too slow");
});

test("the pin follows the hub's key as it is rotated, and the retired key is then refused", async () => {
  const { run, codes, wire } = await player(hub);
  await run("fetch world.json");
  const underOldKey = JSON.stringify(await hub.get(HUB_PATHS.approvals));
  await hub.call("POST", HUB_PATHS.hubRotations, undefined, hub.asModerator);
  expect(await codes("fetch world.json")).toEqual([]);
  wire.intercept("/approvals", sending(underOldKey));
  expect(await codes("fetch world.json")).toEqual(["error wrong-hub-key"]);
});

test("a lock that names a package that the hub never approved fetches nothing", async () => {
  const { run, codes, wire, write, text } = await player(hub);
  await run("add gulls world.json");
  const { hash } = await hub.get(HUB_PATHS.release("gulls", "1.0.0"));
  write({ "world.lock.json": text("world.lock.json").replace(hash, `sha256:${"0".repeat(64)}`) });
  wire.taken();
  expect(await codes("fetch world.json")).toEqual(["error not-approved"]);
  expect(wire.taken()).toEqual(["/approvals"]);
});

describe("the cache", () => {
  const fileIn = (home, ending) =>
    readdirSync(home.root, { recursive: true }).find((name) => name.endsWith(ending));

  test.each([
    [".zip", "is cut short", (bytes) => bytes.subarray(0, 100)],
    [".zip", "is another mod", () => modZip("lib")],
    ["approvals.json", "is edited", (bytes) => String(bytes).replace("approved", "revoked")],
    ["approvals.json", "is rolled back", () => oldList],
  ])("refuses a %s that %s, and fetch mends it", async (ending, _, damage) => {
    const { run, codes, home } = await player(hub);
    await run("add gulls world.json");
    const file = fileIn(home, ending);
    home.write({ [file]: damage(readFileSync(home.path(file))) });
    expect(await codes("run world.json --ticks 1")).toEqual(["error damaged-cache"]);
    expect(await codes("fetch world.json")).toEqual([]);
    expect(await codes("check world.json")).toEqual([]);
  });

  test("never replaces a damaged pin by itself", async () => {
    const { run, codes, home } = await player(hub);
    await run("fetch world.json");
    home.write({ [fileIn(home, "pin.json")]: "{}" });
    expect(await codes("fetch world.json")).toEqual(["error damaged-file"]);
  });
});
