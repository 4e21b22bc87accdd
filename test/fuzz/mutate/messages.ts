// Edits to what crosses the wire, and to the order of it.
import { encode } from "@msgpack/msgpack";
import { STATE_MARK } from "../../../host/net/wire/codec.ts";
import { WireError } from "../../../host/net/wire/wire-error.ts";
import type { Dice } from "../dice.ts";
import type { Trial } from "../trial.ts";
import type { Said } from "../world/transcript.ts";
import { mutateBytes } from "./bytes.ts";
import { mutateData } from "./data.ts";
import { addToPacket, spoilPacket } from "./packets.ts";
import { mutateJson } from "./sections.ts";

type Decode = (bytes: Uint8Array) => { kind: string; json?: string };

function mutateMessage(bytes: Uint8Array, decode: Decode, dice: Dice, trial: Trial): Uint8Array {
  const message = decode(bytes);
  trial.note("In a", message.kind);
  if (message.kind === "state") return addToPacket(bytes, dice, trial);
  if (dice.oneIn(8)) return mutateBytes(bytes, dice);
  if (message.json && !dice.oneIn(8)) {
    message.json = new TextDecoder().decode(mutateJson(Buffer.from(message.json), dice, trial));
  } else trial.note(...mutateData(message, dice));
  return encode(message, { ignoreUndefined: true });
}

export class Tamperer {
  readonly #original: Said[];
  readonly #decode: Decode;
  readonly #byKind: Said[][];

  /** A kind that is listed in `favoured` is chosen more often. */
  constructor(original: Said[], decode: Decode, favoured: string[]) {
    const kindOf = ({ bytes }: Said) => decode(bytes).kind;
    const kinds = [...new Set(original.map(kindOf)), ...favoured];
    this.#original = original;
    this.#decode = decode;
    this.#byKind = kinds.map((kind) => original.filter((said) => kindOf(said) === kind));
  }

  /** The transcript, with a message changed for each step. */
  tamper(trial: Trial, steps: number): Said[] {
    const transcript = [...this.#original];
    for (const dice of trial.steps(steps)) {
      const said = dice.pick(dice.pick(this.#byKind));
      const at = transcript.indexOf(said);
      if (at < 0) continue;
      trial.reach("changed");
      trial.note("Tick", said.tick);
      // A refusal hides all that follows it, so few changes are likely to cause one.
      if (dice.oneIn(2 * steps)) {
        transcript.splice(at, 1, ...this.#spoil(said, dice, trial));
        continue;
      }
      const bytes = mutateMessage(said.bytes, this.#decode, dice, trial);
      if (this.#canDecode(bytes)) transcript[at] = { ...said, bytes, isChanged: true };
    }
    return transcript;
  }

  /** It is dropped, said again at another time, or damaged. */
  #spoil(said: Said, dice: Dice, trial: Trial): Said[] {
    const changed = (fields) => ({ ...said, ...fields, isChanged: true });
    const spoilers = {
      dropped: () => [],
      repeated: () => [said, changed({ tick: dice.pick(this.#original).tick })],
      damaged: () => [changed({ bytes: mutateBytes(said.bytes, dice) })],
      ...(said.bytes[0] === STATE_MARK && {
        spoiled: () => [changed({ bytes: spoilPacket(said.bytes, dice, trial) })],
      }),
    };
    const [how, spoil] = dice.pick(Object.entries(spoilers));
    trial.note("It is", how);
    return spoil();
  }

  #canDecode(bytes: Uint8Array): boolean {
    try {
      return Boolean(this.#decode(bytes));
    } catch (error) {
      if (error instanceof WireError) return false;
      throw error;
    }
  }
}
