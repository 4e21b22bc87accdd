import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  credentialHeaders,
  INVITATION_PATH,
  linkTo,
  packagePathOf,
  secretIn,
} from "../../../host/net/invitation.ts";
import { loadRecipe, openInvited } from "../../../host/net/invited-world.ts";
import { addressesOf } from "../../../host/server/frontage.ts";
import { packagesOf } from "../../../host/server/hosted-packages.ts";
import { HTTP_REQUESTS_PER_MINUTE, MAX_SOCKETS_PER_ADDRESS } from "../../../host/server/limits.ts";
import { loadWatWorld } from "../../fixtures/wat-world.ts";
import { followLink, host, openSocket } from "./sockets.ts";

const WORLD = loadWatWorld({ aa: { systems: { main: {} }, caps: ["entity.read"] } });
const PROXIED = { site: { url: new URL("https://play.example.org") } };

const asGuest = (secret, token = "token of Ann") => ({
  headers: credentialHeaders({ secret, token }),
});

async function headOf(address, path, headers) {
  const [response] = await once(get(new URL(path, address), { headers }), "response");
  return response.resume();
}

describe("the invitation", () => {
  test("is all that a guest needs to load the same world and join it", async () => {
    const { room, address } = await host(WORLD);
    const { invitation, isPlaying } = await followLink(
      linkTo(address, "invite", room.door.invite),
      "Ann",
    );
    expect(isPlaying).toBe(true);
    expect(invitation).toMatchObject({
      name: "yard",
      isOwner: false,
      players: 0,
      maxPlayers: 32,
      packages: [
        { id: "core", isBundled: true },
        { id: "aa", isBundled: false },
      ],
    });
    expect(JSON.stringify(invitation)).not.toMatch(new RegExp(`mods/aa|${room.door.owner}`));
  });

  test("and the packages are behind the secret, and closed to the kicked", async () => {
    const { room, address, join } = await host(WORLD);
    await join("Eve");
    room.kick(0);
    const { invite, owner } = room.door;
    const askers = [
      {},
      asGuest("wrong"),
      asGuest(invite, "token of Eve"),
      asGuest(invite),
      asGuest(owner),
    ];
    const statusesAt = (path) =>
      Promise.all(
        askers.map(async ({ headers }) => (await headOf(address, path, headers)).statusCode),
      );
    const { hash } = packagesOf(WORLD).recipe.packages[1];
    expect(await statusesAt(INVITATION_PATH)).toEqual([401, 401, 403, 200, 200]);
    expect(await statusesAt(packagePathOf(hash))).toEqual([401, 401, 403, 200, 200]);
    expect(await statusesAt(packagePathOf("0"))).toEqual([401, 401, 403, 404, 404]);
    expect(await statusesAt("/offering.json")).toEqual([404, 404, 404, 404, 404]);
  });

  test("is refused if a package is not the one named, or the world is not the one locked", async () => {
    const { room, address } = await host(WORLD);
    const invitation = await (
      await fetch(address + INVITATION_PATH, asGuest(room.door.invite))
    ).json();
    const { zips } = packagesOf(WORLD);
    const greedy = packagesOf(loadWatWorld({ aa: { systems: { main: {} } } }));
    const swapped = new Map(zips).set(invitation.packages[1].hash, [...greedy.zips.values()][1]);
    expect(() => openInvited(invitation, swapped)).toThrow(
      /not the package that the world's lock names/,
    );
    const relisted = { ...invitation, packages: greedy.recipe.packages };
    expect(() => openInvited(relisted, greedy.zips)).toThrow(/the files of "aa" .* have changed/);
  });

  test("has what the hub has said of its own mods, and of no others", async () => {
    const verdict = { state: "revoked", reason: "spam" };
    const { recipe, zips } = packagesOf(WORLD);
    const { hash } = recipe.packages[1];
    const verdicts = Object.entries({ [hash]: verdict, "sha256:other": { state: "approved" } });
    const { room, address } = await host(loadRecipe({ ...recipe, verdicts }, zips));
    const { invitation } = await followLink(linkTo(address, "owner", room.door.owner), "Ann");
    expect(invitation).toMatchObject({ isOwner: true, verdicts: [[hash, verdict]] });
  });

  test("a link survives the punctuation of a chat", () => {
    const { hash } = new URL(`${linkTo("http://127.0.0.1:1", "invite", "0af9")}).`);
    expect([secretIn(hash), secretIn("#other=0af9")]).toEqual(["0af9", undefined]);
  });
});

describe("addresses", () => {
  test("the page is served under the game's policy, isolated only where a browser would allow it", async () => {
    const { address } = await host(WORLD, PROXIED);
    expect((await headOf(address, "/")).headers.location).toBe("/join");
    const isolation = [];
    for (const name of ["localhost:1", "play.example.org", "192.168.1.5:6641"]) {
      const { statusCode, headers } = await headOf(address, "/join", { host: name });
      expect([statusCode, headers["content-type"]]).toEqual([200, "text/html; charset=utf-8"]);
      expect(headers["content-security-policy"]).toContain("connect-src 'self';");
      isolation.push(headers["cross-origin-opener-policy"]);
    }
    expect(isolation).toEqual(["same-origin", "same-origin", undefined]);
  });

  test("a name that is not the server's own is refused, and so is another site's socket", async () => {
    const { address, server } = await host(WORLD, PROXIED);
    expect(server.addresses).toEqual(["https://play.example.org"]);
    for (const name of ["example.org", "localhost.example", "127.0.0.1.example"]) {
      expect((await headOf(address, "/join", { host: name })).statusCode).toBe(403);
    }
    const outcomeWith = (headers) =>
      openSocket(address, { headers }).then(
        () => "open",
        ({ message }) => message.slice(-3),
      );
    expect([
      await outcomeWith({ origin: address }),
      await outcomeWith({ origin: "https://play.example.org" }),
      await outcomeWith({ origin: "http://192.168.1.5:6641", host: "192.168.1.5:6641" }),
      await outcomeWith({ origin: "https://example.org" }),
      await outcomeWith({ origin: "http://127.0.0.1:1" }),
      await outcomeWith({ origin: "null" }),
      await outcomeWith({ origin: "http://example.org", host: "example.org" }),
    ]).toEqual(["open", "open", "open", "403", "403", "403", "403"]);
  });

  test("a server on every interface gives links that another machine can use, the home network's first", () => {
    const card = (address, rest) => ({ address, family: "IPv4", internal: false, ...rest });
    const interfaces = () => ({
      lo: [card("127.0.0.1", { internal: true })],
      docker: [card("172.17.0.1"), card("169.254.0.9")],
      wifi: [card("fe80::1", { family: "IPv6" }), card("192.168.1.5")],
    });
    expect(addressesOf({ host: "0.0.0.0" }, 80, interfaces)).toEqual([
      "http://192.168.1.5:80",
      "http://172.17.0.1:80",
    ]);
    expect(addressesOf({ host: "::" }, 80, () => ({}))).toEqual(["http://127.0.0.1:80"]);
    expect(addressesOf({ host: "::1" }, 80)).toEqual(["http://[::1]:80"]);
    expect(addressesOf({}, 80)).toEqual(["http://127.0.0.1:80"]);
  });

  test("behind a proxy, requests are counted by the address that the proxy saw", async () => {
    const { address, server } = await host(WORLD, PROXIED);
    const request = (claimed, connection = "keep-alive") =>
      `GET / HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: ${claimed}, 192.0.2.1\r\nConnection: ${connection}\r\n\r\n`;
    const socket = connect(server.port, "127.0.0.1");
    socket.write(
      request("192.0.2.7").repeat(HTTP_REQUESTS_PER_MINUTE) + request("192.0.2.8", "close"),
    );
    const statuses = (await text(socket)).match(/(?<=HTTP\/1.1 )\d+/g);
    expect(statuses.slice(-2)).toEqual(["302", "429"]);
    expect((await headOf(address, "/", { "x-forwarded-for": "192.0.2.2" })).statusCode).toBe(302);
  });

  test("one address gets only so many connections, and those who are in play on", async () => {
    const { server, join, walk } = await host(WORLD);
    const ann = await join("Ann");
    const sockets = [];
    onTestFinished(() => {
      for (const socket of sockets) socket.destroy();
    });
    while (sockets.length < MAX_SOCKETS_PER_ADDRESS) {
      sockets.push(connect(server.port, "127.0.0.1").resume());
      await once(sockets.at(-1), "connect");
    }
    await once(sockets.at(-1), "close");
    expect(sockets.filter(({ destroyed }) => destroyed)).toHaveLength(1);
    await walk(ann);
  });
});
