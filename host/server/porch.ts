// Connections that have not yet said who they are.
import type { FromGuest } from "../net/wire/guest-messages.ts";
import { WireError } from "../net/wire/wire-error.ts";
import type { Connection } from "./connection.ts";
import { HELLO_TICKS, MAX_STRANGERS, MAX_STRANGERS_PER_ADDRESS } from "./limits.ts";

const BUSY = "Too many connections are waiting to join. Try again in a moment.";

export class Porch {
  /** With their addresses, the oldest first. */
  readonly #waiting = new Map<Connection, string>();
  readonly #onHello: (connection: Connection, hello: FromGuest<"hello">) => void;

  constructor(onHello: (connection: Connection, hello: FromGuest<"hello">) => void) {
    this.#onHello = onHello;
  }

  get connections(): Connection[] {
    return [...this.#waiting.keys()];
  }

  /** The oldest make way, since a real guest says hello at once and squatters would keep it out. */
  add(connection: Connection, address: string): void {
    const neighbours = this.connections.filter((other) => this.#waiting.get(other) === address);
    if (neighbours.length >= MAX_STRANGERS_PER_ADDRESS) neighbours[0].part("busy", BUSY);
    if (this.#waiting.size >= MAX_STRANGERS) this.connections[0].part("busy", BUSY);
    this.#waiting.set(connection, address);
    connection.hearer = {
      onEnd: () => this.#waiting.delete(connection),
      onMessage: (message) => {
        if (message.kind !== "hello") throw new WireError("The first message must be a hello.");
        if (message.token === "") throw new WireError("A hello must have a token.");
        this.#waiting.delete(connection);
        this.#onHello(connection, message);
      },
    };
  }

  tick(): void {
    for (const connection of this.#waiting.keys()) {
      if (++connection.silentTicks < HELLO_TICKS) continue;
      connection.part("silent", "Your game connected, but did not say hello.");
    }
  }
}
