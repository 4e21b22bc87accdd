import type { WorldDocument } from "../../kernel/formats/documents.ts";
import { DEFAULT_CEILINGS } from "../../kernel/formats/limits.ts";

const KIDS_IO_PER_TICK = 4;

export interface ForgeSettings extends Required<NonNullable<WorldDocument["forge"]>> {
  /** The inputs that one builder's wires deliver in a tick. */
  ioPerTick: number;
}

export function settingsOf({ forge = {} }: WorldDocument): ForgeSettings {
  return {
    builders: "everyone",
    guestsChangeTown: false,
    kids: false,
    maxEntities: 2000,
    maxWires: 4000,
    ...forge,
    ioPerTick: forge.kids ? KIDS_IO_PER_TICK : DEFAULT_CEILINGS.ioPerTick,
  };
}
