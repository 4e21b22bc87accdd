// Edits to what crosses the wire, and to the order of it.
import { encode } from "@msgpack/msgpack";
import { WireError } from "../../../host/net/wire/wire-error.ts";
import type { Dice } from "../dice.ts";
import type { Trial } from "../trial.ts";
import type { Said } from "../world/transcript.ts";
import { mutateBytes } from "./bytes.ts";
import { mutateData } from "./data.ts";
import { mutatePacket } from "./packets.ts";
import { mutateJson } from "./sections.ts";

type Decode = (bytes: Uint8Array) => { kind: string; json?: string };

function mutateMessage(bytes: Uint8Array, decode: Decode, dice: Dice, trial: Trial): Uint8Array {
  const message = decode(bytes);
  trial.note("In a", message.kind);
  if (dice.oneIn(message.kind === "state" ? 30 : 8)) return mutateBytes(bytes, dice);
  if (message.kind === "state") return mutatePacket(bytes, dice, trial);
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

  /** The transcript, with a message changed, dropped, or said again at another time for each step. */
  tamper(trial: Trial, steps: number): Said[] {
    const transcript = [...this.#original];
    for (const dice of trial.steps(steps)) {
      const said = dice.pick(dice.pick(this.#byKind));
      const at = transcript.indexOf(said);
      if (at < 0) continue;
      const { tick } = dice.oneIn(10) ? dice.pick(this.#original) : said;
      trial.note(`Tick ${said.tick}${tick === said.tick ? "" : `, and again in ${tick}`}:`);
      const bytes = dice.oneIn(30)
        ? said.bytes
        : mutateMessage(said.bytes, this.#decode, dice, trial);
      trial.reach("changed");
      // One that cannot be decoded would end the case, and hide all the rest.
      if (!this.#canDecode(bytes) && !dice.oneIn(steps)) continue;
      const changed = { tick, bytes, isChanged: true };
      if (tick !== said.tick) transcript.push(changed);
      else if (bytes === said.bytes) transcript.splice(at, 1);
      else transcript[at] = changed;
    }
    return transcript;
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
