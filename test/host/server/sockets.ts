// Guests on real sockets to a server on loopback.
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { Guest } from "../../../host/net/guest.ts";
import {
  credentialHeaders,
  INVITATION_PATH,
  packagePathOf,
  SOCKET_PATH,
  secretIn,
} from "../../../host/net/invitation.ts";
import { lockHashOf, openInvited } from "../../../host/net/invited-world.ts";
import { decodeServerMessage } from "../../../host/net/wire/codec.ts";
import { World } from "../../../host/runtime/world.ts";
import { playerIn } from "../../../host/server/members.ts";
import { Room } from "../../../host/server/room.ts";
import { serveRoom } from "../../../host/server/serve-room.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";

/** `heard` has all but the state packets, and `closed` gives the close code. */
export async function openSocket(address: string, options = {}) {
  const socket = new WebSocket(new URL(SOCKET_PATH, address), options);
  onTestFinished(() => socket.terminate());
  const heard = [];
  socket.on("message", (bytes) => {
    const message = decodeServerMessage(bytes);
    if (message.kind !== "state") heard.push(message);
  });
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  socket.on("error", () => {});
  return { socket, heard, closed };
}

/** It has been welcomed or refused. It runs no mods. */
export async function connectGuest(address: string, modSet, hello) {
  const line = await openSocket(address);
  const { socket } = line;
  const link = {
    send: (bytes) => socket.send(bytes),
    close: (code, reason) => socket.close(code, reason),
    bufferedBytes: 0,
  };
  socket.on("message", (bytes) => link.onMessage?.(bytes));
  socket.on("close", (code) => link.onClose?.(code, ""));
  const guest = new Guest({ link, modSet, hello, predicts: false });
  await Promise.race([once(socket, "message"), line.closed]);
  const ask = async (name, ...args) =>
    JSON.parse(await guest.request(JSON.stringify({ name, args })));
  return Object.assign(guest, line, { ask });
}

/** As a browser does: the invitation, its packages, and then the socket. */
export async function followLink(link: string, name: string) {
  const credentials = {
    secret: secretIn(new URL(link).hash),
    token: `token of ${encodeURI(name)}`,
  };
  const get = async (path) => {
    const response = await fetch(new URL(path, link), { headers: credentialHeaders(credentials) });
    if (!response.ok) throw new Error(await response.text());
    return response;
  };
  const invitation = await (await get(INVITATION_PATH)).json();
  const zips = new Map();
  for (const { hash } of invitation.packages) {
    zips.set(hash, new Uint8Array(await (await get(packagePathOf(hash))).arrayBuffer()));
  }
  const loaded = openInvited(invitation, zips);
  const hello = { ...credentials, name, lock: lockHashOf(loaded) };
  return Object.assign(await connectGuest(link, loaded.modSet, hello), { invitation });
}

/** A room on loopback, whose time passes only by `run` and `until`. */
export async function host(loaded, { site = {}, ...options } = {}) {
  await loadPhysics();
  const news = [];
  const room = new Room({
    loaded,
    open: (modSet, listeners) => World.start(modSet, { ...listeners, clock: false }),
    onNews: ({ name }, what) => news.push(`${name} ${what}`),
    ...options,
  });
  const server = await serveRoom(room, { name: "yard", port: 0, ...site });
  const address = `http://127.0.0.1:${server.port}`;
  const guests = [];
  let closing: Promise<void>;
  const close = () => {
    closing ??= server.close();
    return closing;
  };
  onTestFinished(close);

  async function run(ticks = 1) {
    for (let done = 0; done < ticks; done++) {
      for (const guest of guests) guest.step();
      await setImmediate();
      room.tick();
    }
  }
  async function until(condition, maxTicks = 600) {
    for (let done = 0; !condition(); done++) {
      if (done === maxTicks) throw new Error(`Still false: ${condition}`);
      await run();
    }
  }
  const hello = (name, rest = {}) => ({
    secret: room.door.invite,
    lock: room.stage.lockHash,
    token: `token of ${name}`,
    name,
    ...rest,
  });
  async function join(name, rest = {}) {
    const guest = await connectGuest(address, room.loaded.modSet, hello(name, rest));
    guests.push(guest);
    await run(2);
    return guest;
  }
  const player = ({ welcome }) => playerIn(room.world, welcome.slot);
  /** Throws unless the guest's controls take them a metre east. They go aslant, to pass others. */
  async function walk(guest) {
    const goal = player(guest).position[0] + 1;
    const controls = { kind: "controls", yawRad: 0, pitchRad: 0 };
    guest.input({ ...controls, move: [0.9, 0.4] });
    await until(() => player(guest).position[0] > goal);
    guest.input({ ...controls, move: [0, 0] });
    await run(40);
  }
  /** With nobody connected, so that there are no sockets to wait for. */
  function skip(ticks) {
    for (let done = 0; done < ticks; done++) room.tick();
  }
  return { room, server, address, news, hello, join, run, until, skip, player, walk, close };
}
