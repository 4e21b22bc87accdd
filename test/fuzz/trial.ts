// One case of one target: running it, and shrinking it if it fails.
import { inspect } from "node:util";
import { Dice } from "./dice.ts";

export interface Target {
  /** It throws if the product is at fault. */
  run(trial: Trial): void;
  /** How deep a case can get, in order. A run counts each. */
  stages: string[];
  /** What a long run should cover. It names any that it does not. */
  goals?: string[];
}

export interface CaseName {
  target: string;
  seed: string;
  number: number;
  /** Only these of its steps are taken. */
  steps?: number[];
}

export class Trial {
  readonly name: CaseName;
  readonly dice: Dice;
  readonly reached: string[] = [];
  readonly covered: string[] = [];
  readonly notes: unknown[][] = [];
  input: { file: string; make(): Uint8Array } | undefined;
  taken: number[] = [];
  error: Error | undefined;

  constructor(name: CaseName) {
    this.name = name;
    this.dice = new Dice(`${name.target} ${name.seed} ${name.number}`);
  }

  /** Dice for each step. They are independent, so leaving a step out changes no other. */
  steps(count: number): Dice[] {
    const all = Array.from({ length: count }, (_, step) => step);
    this.taken = all.filter((step) => this.name.steps?.includes(step) ?? true);
    return this.taken.map((step) => new Dice(`${this.dice.name} ${step}`));
  }

  reach(stage: string): void {
    this.reached.push(stage);
  }

  cover(goal: string): void {
    this.covered.push(goal);
  }

  /** The input in hand, which is written out if the case fails. */
  keep(file: string, make: () => Uint8Array): void {
    this.input = { file, make };
  }

  /** For the report of a failure. */
  note(...parts: unknown[]): void {
    this.notes.push(parts);
  }

  /** The same for failures that probably have one cause. */
  get kind(): string | undefined {
    if (!this.error) return undefined;
    const [headline] = this.error.message.split("\n");
    const place = /^ +at (\S+)/m.exec(this.error.stack)?.[1].split("/").at(-1);
    return `${headline.replace(/-?[\d.]*\d|"[^"]*"/g, "_").slice(0, 120)} (${place})`;
  }

  get report(): string {
    const options = {
      depth: 6,
      breakLength: 160,
      maxStringLength: 200,
      maxArrayLength: 24,
    };
    const show = (part: unknown) =>
      typeof part === "string" ? part : inspect(part, options).replace(/\s*\n\s*/g, " ");
    const lines = this.notes.map((parts) => parts.map(show).join(" "));
    return [...lines, inspect(this.error)].join("\n");
  }
}

export function runCase(target: Target, name: CaseName): Trial {
  const trial = new Trial(name);
  try {
    target.run(trial);
  } catch (error) {
    trial.error = error instanceof Error ? error : new Error(`It threw ${inspect(error)}.`);
  }
  return trial;
}

/** Leaves out runs of steps, ever shorter, for as long as it fails in the same way. */
export function shrink(failed: Trial, attempt: (name: CaseName) => Trial): Trial {
  let least = failed;
  for (let span = least.taken.length >> 1; span > 0; span >>= 1) {
    for (let start = 0; start < least.taken.length; ) {
      const smaller = attempt({ ...failed.name, steps: least.taken.toSpliced(start, span) });
      if (smaller.kind === failed.kind) least = smaller;
      else start += span;
    }
  }
  return least;
}
