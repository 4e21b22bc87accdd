export const FAULT_KINDS = [
  "fuel",
  "memory",
  "stack",
  "trap",
  "abort",
  "denied",
  "invalid",
  "time",
] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** A mod's mistake. Throwing one abandons the running call; any other error is our own bug. */
export class ModFault extends Error {
  readonly kind: FaultKind;
  /** Where the mod's code was, innermost first, such as `lift (assembly/lift.ts:12)`. */
  trace: string[] = [];
  /** It overstepped its authority, which merely seeing another mod's entities cannot excuse. */
  trespass = false;

  constructor(kind: FaultKind, detail: string) {
    super(detail);
    this.name = "ModFault";
    this.kind = kind;
  }
}

export function invalid(detail: string): ModFault {
  return new ModFault("invalid", detail);
}

/** The mod lacks a capability, a declaration or authority. */
export function denied(detail: string): ModFault {
  const fault = new ModFault("denied", detail);
  fault.trespass = true;
  return fault;
}

/** The mod has used up one of its limits. */
export function overLimit(detail: string): ModFault {
  return new ModFault("denied", detail);
}
