import { viewState } from "../../../kernel/state/snapshot.ts";
import type { Realm } from "../realm.ts";
import type { Sections } from "../stored/container.ts";
import { encodeData } from "../stored/section-data.ts";
import type { World } from "../world.ts";
import { manifestOf } from "./manifest.ts";
import { EXACT, instanceSection, MEMORY, RAPIER } from "./save-file.ts";

const frozenEncodings = new WeakMap<unknown[], Uint8Array>();

function sectionOf(name: string, rows: unknown[]): Uint8Array {
  if (name === RAPIER) return rows[0] as Uint8Array;
  if (!Object.isFrozen(rows)) return encodeData(rows);
  const bytes = frozenEncodings.get(rows) ?? encodeData(rows);
  frozenEncodings.set(rows, bytes);
  return bytes.slice();
}

function saveRealm(realm: Realm): Sections {
  const { portable, exact, world, dormant } = viewState(realm.state);
  const sections: Sections = new Map([["world", encodeData(world)]]);
  const lists = [
    ...Object.entries({ ...portable, dormant }),
    ...Object.entries(exact).map(([name, rows]) => [EXACT + name, rows] as const),
  ];
  for (const [name, rows] of lists) if (rows.length > 0) sections.set(name, sectionOf(name, rows));
  for (const [mod, program] of realm.snapshotPrograms()) {
    sections.set(MEMORY + mod, encodeData(program));
  }
  return sections;
}

/** Between two ticks. Equal worlds give equal sections, each in a buffer of its own. */
export function saveWorld({ modSet, shared, instances }: World): Sections {
  const sections = new Map([["manifest", encodeData(manifestOf(modSet))], ...saveRealm(shared)]);
  for (const [number, realm] of instances) {
    for (const [name, bytes] of saveRealm(realm))
      sections.set(instanceSection(number, name), bytes);
  }
  return sections;
}
