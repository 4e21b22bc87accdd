// A room with a hatchback for each of 32 guests, about 34 m apart round the circuit, and a stopwatch.
// Its figures take in decoding, refereeing and encoding, but it has no sockets and no autosave.
import { World } from "../../../host/runtime/world.ts";
import { Door } from "../../../host/server/door.ts";
import { Room } from "../../../host/server/room.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { millisecondsOf } from "../measure.ts";
import { LAP_M, placeOnCircuit } from "../scenes/circuit.ts";

export const GUESTS = 32;
/** Everyone has joined by then, and is put behind a wheel. */
export const SEATING_TICK = 60;
/** Of a WebSocket frame from the server, at most. */
const FRAMING_BYTES = 4;

export const nameOf = (index: number) => `Driver ${index}`;
export const startOf = (index: number) => 10 + (index * LAP_M) / GUESTS;

export class TownServer {
  readonly room: Room;
  readonly cars: number[];
  /** To each guest, with framing. */
  readonly sentBytes: number[] = Array(GUESTS).fill(0);
  readonly #links = [];
  #spent = {};

  constructor(loaded, door = new Door()) {
    const open = (modSet, listeners) => World.start(modSet, { ...listeners, clock: false });
    this.room = new Room({ loaded, open, door });
    const { world, stage } = this.room;
    this.cars = Array.from({ length: GUESTS }, (_, index) => placeOnCircuit(world, startOf(index)));
    this.#time("simulation", world, "step");
    this.#time("replication", stage.replicator, "afterTick");
  }

  playerOf(index: number) {
    return this.room.world.state.players.all.find(({ name }) => name === nameOf(index));
  }

  /** What the guest says comes by `tick`. */
  connect(index: number, send: (bytes: Uint8Array) => void) {
    const link = {
      bufferedBytes: 0,
      send: (bytes: Uint8Array) => {
        this.sentBytes[index] += bytes.length + FRAMING_BYTES;
        send(bytes);
      },
      close(_, reason: string) {
        throw new Error(`${nameOf(index)} was dropped: ${reason}.`);
      },
    };
    this.#links[index] = link;
    this.room.connect(link, `address ${index}`);
  }

  /** Gives the milliseconds that it took. `whole` takes in the other three. */
  tick(messages: [index: number, bytes: Uint8Array][]) {
    const { room } = this;
    const { state } = room.world;
    if (state.tick === SEATING_TICK) {
      for (const [index, car] of this.cars.entries()) sit(state, this.playerOf(index), car, 0);
    }
    const spent = { simulation: 0, replication: 0 };
    this.#spent = spent;
    const hearing = millisecondsOf(() => {
      for (const [index, bytes] of messages) this.#links[index].onMessage(bytes);
    });
    const whole = hearing + millisecondsOf(() => room.tick());
    return { ...spent, hearing, whole };
  }

  #time(name: string, owner, method: string) {
    const original = owner[method].bind(owner);
    owner[method] = () => {
      this.#spent[name] = millisecondsOf(original);
    };
  }
}
