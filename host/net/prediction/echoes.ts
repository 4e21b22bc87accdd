// A guest hears their own crash at once, and must not hear it again from the server.
import type { OneShot } from "../../../kernel/present/effects.ts";
import { lengthOf, subtract } from "../../../kernel/space/pose.ts";

/** The server's copy of one comes within this many steps, and this near. */
const ECHO_STEPS = 75;
const ECHO_M = 4;
/** A stand-in's own knocks come at about the same time from both. */
const TOGETHER_STEPS = 15;

interface Played {
  oneShot: OneShot;
  step: number;
}

function isAmong(played: readonly Played[], { kind, id, position }: OneShot): boolean {
  return played.some(
    ({ oneShot }) =>
      oneShot.kind === kind &&
      oneShot.id === id &&
      lengthOf(subtract(oneShot.position, position)) <= ECHO_M,
  );
}

export class Echoes {
  #own: Played[] = [];
  #heard: Played[] = [];
  #step = 0;
  #takenStep = 0;

  /** Once a step, with what the guest's own kernel played in it. */
  play(oneShots: readonly OneShot[]): void {
    const step = ++this.#step;
    this.#own = this.#own.filter((one) => step - one.step <= ECHO_STEPS);
    this.#heard = this.#heard.filter((one) => step - one.step <= TOGETHER_STEPS);
    for (const oneShot of oneShots) {
      if (!isAmong(this.#heard, oneShot)) this.#own.push({ oneShot, step });
    }
  }

  /** The guest's own since the last call, and those of the server's that repeat none of them. */
  merge(fromServer: readonly OneShot[]): OneShot[] {
    const own = this.#own.filter(({ step }) => step > this.#takenStep);
    const fresh = fromServer.filter((oneShot) => !isAmong(this.#own, oneShot));
    this.#takenStep = this.#step;
    this.#heard.push(...fresh.map((oneShot) => ({ oneShot, step: this.#step })));
    return [...own.map(({ oneShot }) => oneShot), ...fresh];
  }
}
