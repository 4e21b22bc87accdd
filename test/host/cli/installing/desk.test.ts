// The game's server, as its page and as other pages see it.
import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { openDesk } from "../../../../host/cli/installing/open-desk.ts";
import { serveDesk } from "../../../../host/cli/playing/play-world.ts";
import { modZip } from "../../hub/local-hub.ts";
import { dataMod } from "../../packages/sample-mods.ts";
import { player, sharedHub } from "./player.ts";

const hub = sharedHub(async () => {
  await hub.release(modZip("lib"));
  await hub.release(modZip("gulls", { depends: { lib: "*" } }));
});

const deskOf = ({ root }, options = {}) => openDesk("world.json", { cwd: root, ...options });
const installedIn = ({ stock }) =>
  stock.offering.packages.filter(({ isInstalled }) => isInstalled).map(({ id }) => id);

async function install(desk, id: string) {
  const { steps } = await desk.plan({ id });
  await desk.install({ hashes: steps.map(({ hash }) => hash) });
}

test("a world's own hub is not asked when the game starts, but the user's is", async () => {
  const one = await player(hub);
  const { url, taken, cut } = one.wire;
  expect((await deskOf(one)).stock.offering.hub).toEqual({ address: url, isKnown: false });
  expect(taken()).toEqual([]);
  await deskOf(one, { hub: url });
  expect(taken()).toEqual(["/approvals"]);
  cut();
  const { warnings } = (await deskOf(one, { hub: url })).stock;
  expect(warnings).toMatchObject([{ severity: "warning", code: "hub-unreachable" }]);
});

test("only the game's own page can make the server ask the hub", async () => {
  const one = await player(hub);
  const server = await serveDesk(await deskOf(one), 0);
  onTestFinished(server.close);
  const post = async (name: string, origin: string | undefined, body = '{"id":"lib"}') =>
    (
      await fetch(`${server.url}hub/${name}`, {
        method: "POST",
        body,
        headers: origin && { origin },
      })
    ).status;
  const { origin } = new URL(server.url);
  for (const other of ["https://example.org", "http://127.0.0.1:1", "null", undefined])
    expect(await post("plan", other), other).toBe(403);
  expect((await fetch(`${server.url}hub/plan`, { headers: { origin } })).status).toBe(404);
  expect(await post("plan", origin, '{"id":"../approvals"}')).toBe(400);
  expect(one.wire.taken()).toEqual([]);
  expect(await post("plan", origin)).toBe(200);
});

test("nothing is installed but the plan that the player saw", async () => {
  const one = await player(hub);
  const desk = await deskOf(one);
  const { steps } = await desk.plan({ id: "gulls" });
  await desk.plan({ id: "lib" });
  await expect(desk.install({ hashes: steps.map(({ hash }) => hash) })).rejects.toThrow("again");
  expect(readdirSync(one.home.root)).toEqual(["hubs"]);
});

test("the world's own mod serves as a dependency, and is never replaced", async () => {
  const desk = await deskOf(await player(hub, [], { lib: dataMod("lib", { version: "0.1.0" }) }));
  await install(desk, "gulls");
  expect(installedIn(desk)).toEqual(["gulls"]);
  await expect(desk.plan({ id: "lib" })).rejects.toThrow("has its own");
});

test("an installed mod whose copy is damaged is left out with a warning, until it is installed again", async () => {
  const one = await player(hub);
  await install(await deskOf(one), "lib");
  one.home.write({ packages: { [readdirSync(one.home.path("packages"))[0]]: "junk" } });
  const desk = await deskOf(one);
  expect([installedIn(desk), desk.stock.warnings]).toMatchObject([[], [{ code: "damaged-cache" }]]);
  await install(desk, "lib");
  expect(installedIn(await deskOf(one))).toEqual(["lib"]);
});

test("in a curated world, no hub but the world's own can approve", async () => {
  const one = await player(hub, [], {}, { curated: true, hub: undefined });
  const desk = await deskOf(one, { hub: one.wire.url });
  expect(desk.stock.offering).toMatchObject({ hub: undefined, verdicts: [] });
  await expect(desk.plan({ id: "lib" })).rejects.toThrow("No hub");
});
