import { Allowance } from "./allowance.ts";

const MAX_PER_MOD = 20;
const MAX_LENGTH = 300;

/** `subject` is a mod, a content id or a `mod:path`. */
export type Report = (subject: string, text: string) => void;

/** Says each thing once, and only so much about one mod. */
export function reportOnce(problem: (text: string) => void): Report {
  const said = new Set<string>();
  const allowance = new Allowance(MAX_PER_MOD);
  return (subject, text) => {
    const message = `${subject}: ${text.slice(0, MAX_LENGTH)}`;
    const [mod] = subject.split(":");
    if (said.has(message) || !allowance.take(mod)) return;
    said.add(message);
    problem(message);
    if (allowance.left(mod) === 0) problem(`${mod}: further problems with it are not listed.`);
  };
}

/** A fault in a mod's file. Its message is written for the mod's author. */
export class BadAsset extends Error {}

export function reasonOf(error: unknown): string {
  if (error instanceof BadAsset) return error.message;
  return `it is damaged (${error instanceof Error ? error.message : error}). Export it again.`;
}
