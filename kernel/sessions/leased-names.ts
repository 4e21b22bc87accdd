import { NameIndex } from "../io/name-index.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Session } from "./session.ts";

const indexed = new WeakMap<Session, { stamp: string; names: NameIndex }>();

/** What their owners call the things that a session leases. */
export function leasedNames(state: WorldState, session: Session): NameIndex {
  const { entities, instances, layers } = state;
  const stamp = `${entities.populationVersion} ${layers.version}`;
  const known = indexed.get(session);
  if (known?.stamp === stamp) return known.names;
  const names = new NameIndex();
  for (const { name, entity } of session.leases.flatMap(({ key }) => instances.withId(key) ?? [])) {
    if (name !== undefined) names.add({ name, entity });
  }
  indexed.set(session, { stamp, names });
  return names;
}
