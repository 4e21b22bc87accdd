import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import type { Link } from "../net/wire/link.ts";
import { Allowance, type Clock } from "./allowance.ts";
import { SOCKET_BYTES } from "./limits.ts";

/** `stream` is what the socket runs on. */
export function socketLink(socket: WebSocket, stream: Duplex, now: Clock): Link {
  const link: Link = {
    send: (bytes) => socket.send(bytes),
    close: (code, reason) => socket.close(code, reason),
    get bufferedBytes() {
      return socket.bufferedAmount;
    },
  };
  const allowance = new Allowance(SOCKET_BYTES, now);
  stream.on("data", ({ length }: Buffer) => allowance.spend(length) || socket.terminate());
  socket.on("message", (bytes: Buffer) => link.onMessage?.(bytes));
  // A pong for each would pile up for a guest who does not read.
  socket.on("ping", (bytes) => socket.bufferedAmount === 0 && socket.pong(bytes));
  // The library has begun to close it, with the code for a frame that is too long or ill-formed.
  socket.on("error", ({ message }) => link.onClose?.(1002, message));
  socket.on("close", (code, reason) => link.onClose?.(code, reason.toString()));
  return link;
}
