import { viewState } from "../../../kernel/state/snapshot.ts";
import type { Sections } from "../stored/container.ts";
import { encodeData } from "../stored/section-data.ts";
import type { World } from "../world.ts";
import { manifestOf } from "./manifest.ts";
import { EXACT, MEMORY, RAPIER } from "./save-file.ts";

const frozenEncodings = new WeakMap<unknown[], Uint8Array>();

function sectionOf(name: string, rows: unknown[]): Uint8Array {
  if (name === RAPIER) return rows[0] as Uint8Array;
  if (!Object.isFrozen(rows)) return encodeData(rows);
  const bytes = frozenEncodings.get(rows) ?? encodeData(rows);
  frozenEncodings.set(rows, bytes);
  return bytes.slice();
}

/** Between two ticks. Equal worlds give equal sections, each in a buffer of its own. */
export function saveWorld(world: World): Sections {
  const { portable, exact, ...rest } = viewState(world.state);
  const sections: Sections = new Map();
  const add = (name: string, value: unknown): unknown => sections.set(name, encodeData(value));
  add("manifest", manifestOf(world.modSet));
  add("world", rest.world);
  const lists = [
    ...Object.entries({ ...portable, dormant: rest.dormant }),
    ...Object.entries(exact).map(([name, rows]) => [EXACT + name, rows] as const),
  ];
  for (const [name, rows] of lists) if (rows.length > 0) sections.set(name, sectionOf(name, rows));
  for (const [mod, program] of world.snapshotPrograms()) add(MEMORY + mod, program);
  return sections;
}
