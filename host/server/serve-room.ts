// Puts a room on the network. Ticking it is the caller's job.
import { once } from "node:events";
import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { type ServerOptions, WebSocketServer } from "ws";
import { SOCKET_PATH } from "../net/invitation.ts";
import { MAX_GUEST_MESSAGE_BYTES } from "../net/wire/codec.ts";
import { addressOf, networkOf } from "../web/addresses.ts";
import { LOOPBACK, listen, portOf } from "../web/listen.ts";
import { addressesOf, answersTo, isBehindProxy, isOwnPage, type Whereabouts } from "./frontage.ts";
import { packagesOf } from "./hosted-packages.ts";
import { HTTP_REQUESTS_PER_MINUTE, MAX_SOCKETS, MAX_SOCKETS_PER_ADDRESS } from "./limits.ts";
import type { Room } from "./room.ts";
import { routesOf, type Screen } from "./routes.ts";
import { socketLink } from "./socket-link.ts";

/** How long a guest has to read why they are being closed. */
const CLOSING_MS = 2000;
/** For a request that is neither sent nor read. */
const IDLE_MS = 60_000;

export interface ServeOptions extends Whereabouts {
  /** What to call the world. */
  name: string;
  /** 0 for any that is free. */
  port: number;
}

export interface RoomServer {
  port: number;
  /** Where guests can reach it, without a slash at the end. The first is the likeliest. */
  addresses: string[];
  /** Closes the room too, if it is still open. */
  close(farewell?: string): Promise<void>;
}

function screenFor(where: Whereabouts): Screen {
  const limiter = new RateLimiterMemory({ points: HTTP_REQUESTS_PER_MINUTE, duration: 60 });
  return async (request) => {
    if (!answersTo(where, request.headers.host)) {
      return [403, "This server does not go by that name. Its owner can give it one with --url."];
    }
    return limiter.consume(networkOf(addressOf(request, isBehindProxy(where)))).then(
      () => undefined,
      () => [429, "Too many requests have come from your address. Try again in a minute."],
    );
  };
}

function limitSockets(server: Server, perAddress: number): void {
  const counts = new Map<string, number>();
  const count = (network: string, change: number): number => {
    const total = (counts.get(network) ?? 0) + change;
    if (total > 0) counts.set(network, total);
    else counts.delete(network);
    return total;
  };
  server.maxConnections = MAX_SOCKETS;
  server.setTimeout(IDLE_MS).on("connection", (socket: Socket) => {
    const network = networkOf(socket.remoteAddress ?? "");
    socket.once("close", () => count(network, -1));
    if (count(network, 1) > perAddress) socket.destroy();
  });
}

/** Throws InputError. */
export async function serveRoom(room: Room, options: ServeOptions): Promise<RoomServer> {
  const { port, host = LOOPBACK } = options;
  const isProxied = isBehindProxy(options);
  const screen = screenFor(options);
  // Now, rather than in the middle of play when the first guest asks.
  packagesOf(room.loaded);
  const server = await listen(routesOf(room, options, screen).fetch, port, host);
  limitSockets(server, isProxied ? MAX_SOCKETS : MAX_SOCKETS_PER_ADDRESS);

  const sockets = new WebSocketServer({
    noServer: true,
    path: SOCKET_PATH,
    maxPayload: MAX_GUEST_MESSAGE_BYTES,
    autoPong: false,
    closeTimeout: CLOSING_MS,
  } as ServerOptions);
  server.on("upgrade", async (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    stream.on("error", () => stream.destroy());
    const [status] = (await screen(request)) ?? (isOwnPage(options, request.headers) ? [] : [403]);
    if (status) {
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n\r\n`, () => stream.destroy());
      return;
    }
    const network = networkOf(addressOf(request, isProxied));
    sockets.handleUpgrade(request, stream, head, (socket) => {
      room.connect(
        socketLink(socket, stream, () => performance.now()),
        network,
      );
    });
  });

  return {
    port: portOf(server),
    addresses: addressesOf(options, portOf(server)),
    async close(farewell = "The owner has stopped the server.") {
      room.close(farewell);
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
