import type { Draft } from "../conclude.ts";
import type { Audit } from "../request.ts";

export interface Caps {
  /** Of the processor, so that a busy machine fails nobody. */
  cpuSeconds: number;
  /** However busy the machine is. */
  wallSeconds: number;
  /** Resident in the whole process, WebAssembly memories included. */
  memoryMB: number;
}

export const DEFAULT_CAPS: Readonly<Caps> = { cpuSeconds: 60, wallSeconds: 300, memoryMB: 2048 };

/** The child's one argument, as JSON. */
export interface Orders extends Caps {
  parentPid: number;
}

export type ChildMessage =
  /** `doing` finishes the sentence "It was stopped while ...". */
  { kind: "progress"; doing: string; draft: Draft } | { kind: "done"; audit: Audit };
