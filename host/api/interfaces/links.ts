import { type LinkEnd, linksByAuthor } from "../../../kernel/overlays/links.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const FUEL_PER_AUTHOR = 100;
const FUEL_PER_ENTITY = 60;
const FUEL_PER_LINK = 150;
/** So that a reader's work follows the entities that a mod has paid for, and not its links. */
const FREE_LINKS = 256;
const ABSENT = -1;

function among({ call, state, charge }: HostContext, entities: Uint32Array): Int32Array {
  const byAuthor = linksByAuthor(state);
  charge(entities.length * FUEL_PER_ENTITY + byAuthor.size * FUEL_PER_AUTHOR);
  const positions = new Map<number | undefined, number>();
  const owned = new Map<string, number>();
  for (const [position, entity] of entities.entries()) {
    const owner = state.entities.groupOf(entity)?.owner.id;
    if (owner === undefined || positions.has(entity)) continue;
    positions.set(entity, position);
    owned.set(owner, (owned.get(owner) ?? 0) + 1);
  }
  const positionOf = ({ iid }: LinkEnd): number =>
    positions.get(state.instances.withId(iid)?.entity) ?? ABSENT;

  const found: number[] = [];
  for (const [author, { links }] of byAuthor) {
    if (!call.consult(author)) continue;
    const most = FREE_LINKS + (owned.get(author) ?? 0);
    charge(Math.min(links.length, most) * FUEL_PER_LINK);
    for (const [a, b] of links.slice(0, most)) {
      const [atA, atB] = [positionOf(a), positionOf(b)];
      if (atA !== ABSENT || atB !== ABSENT) found.push(atA, a.port, atB, b.port);
    }
    if (links.length <= most || call.isTrial) continue;
    state.physics.notify(
      author,
      `only its first ${FREE_LINKS} links, and one more for each thing that it has to link, are used. Remove those that only repeat a path.`,
    );
  }
  return Int32Array.from(found);
}

export const links = {
  doc: "What overlays' `link` entries join.",
  functions: {
    stamp: hostFunction({
      doc: "A number that changes when a link is made or removed.",
      capabilities: ["entity.read"],
      fuel: 200,
      params: [],
      result: "u32",
      run({ call, state, charge }) {
        const byAuthor = linksByAuthor(state);
        charge(byAuthor.size * FUEL_PER_AUTHOR);
        let sum = 0;
        for (const [author, { stamp }] of byAuthor) {
          if (!call.hiddenMods.has(author)) sum = (sum + stamp) >>> 0;
        }
        return sum;
      },
    }),
    among: hostFunction({
      doc:
        "The links that reach any of the entities, as 4 numbers each. Each end has its position " +
        "in the list, or -1 if it has gone or is not listed, and then the position of its port " +
        `in its class's \`ports\`. A mod's first ${FREE_LINKS} links count, and ` +
        "one more for each of the entities that it owns. An entity costs " +
        `${FUEL_PER_ENTITY} fuel, and a link ${FUEL_PER_LINK}.`,
      capabilities: ["entity.read"],
      fuel: 1500,
      params: [["entities", "list<u32>"]],
      result: "list<s32>",
      run: among,
    }),
  },
};
