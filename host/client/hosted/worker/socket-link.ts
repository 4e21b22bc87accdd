import { SOCKET_PATH } from "../../../net/invitation.ts";
import type { Link } from "../../../net/wire/link.ts";

const NORMAL_CLOSURE = 1000;
/** Below this, a browser throws rather than close with any code but the normal one. */
const FIRST_PRIVATE_CODE = 3000;

/** A WebSocket to the server at an HTTP address. What is sent before it opens waits. */
export class SocketLink implements Link {
  onMessage: Link["onMessage"];
  onClose: Link["onClose"];
  readonly #socket: WebSocket;
  readonly #unsent: Uint8Array[] = [];

  constructor(address: string) {
    const socket = new WebSocket(new URL(SOCKET_PATH, address).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      for (const bytes of this.#unsent.splice(0)) this.send(bytes);
    });
    socket.addEventListener("message", ({ data }) => this.onMessage?.(new Uint8Array(data)));
    socket.addEventListener("close", ({ code, reason }) => this.onClose?.(code, reason));
    this.#socket = socket;
  }

  get bufferedBytes(): number {
    return this.#socket.bufferedAmount;
  }

  send(bytes: Uint8Array): void {
    const socket = this.#socket;
    if (socket.readyState === socket.OPEN) socket.send(bytes as Uint8Array<ArrayBuffer>);
    else if (socket.readyState === socket.CONNECTING) this.#unsent.push(bytes);
  }

  close(code: number, reason: string): void {
    this.#socket.close(code < FIRST_PRIVATE_CODE ? NORMAL_CLOSURE : code, reason);
  }
}
