import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "./definition.ts";
import type { Definitions } from "./definitions.ts";

/** A reference that leads to a document, or into an optional mod that is not loaded. */
export interface Link {
  from: Definition;
  pointer: string;
  /** What was written: a document's id, or a mod's. */
  id: string;
  to: Definition | "absent";
  dispensable: boolean;
}

function* requirementsOf(overlay: Definition<"overlay">, definitions: Definitions): Iterable<Link> {
  for (const [index, id] of (overlay.value.requires ?? []).entries()) {
    const pointer = `/requires/${index}`;
    const link = { from: overlay, pointer, id, dispensable: false };
    if (id.includes(":")) {
      const to = definitions.follow(overlay.mod, overlay, pointer, id);
      if (to) yield { ...link, to };
    } else if (overlay.mod.reach(overlay, pointer, id) === "absent") {
      yield { ...link, to: "absent" };
    }
  }
}

function checkConcrete({ from, pointer, id, to }: Link): void {
  if (to === "absent" || to.kind !== "class" || pointer.startsWith("/extends/")) return;
  if (!(to as Definition<"class">).value.abstract) return;
  const owner = namespaceOf(id) === from.mod.id ? ', or remove its "abstract"' : "";
  from.error(
    pointer,
    "abstract-class",
    `${quote(id)} is abstract, so it has no instances. Use a class that extends it${owner}.`,
  );
}

/** Reports every reference of those documents that leads nowhere, and returns the others. */
export function followReferences(
  definitions: Definitions,
  documents: readonly Definition[] = definitions.all,
): Link[] {
  const links: Link[] = [];
  for (const from of documents) {
    for (const { pointer, value, mark } of from.marked) {
      if (mark.is !== "reference") continue;
      const id = value as string;
      const to = definitions.follow(from.mod, from, pointer, id, mark.to);
      if (to) links.push({ from, pointer, id, to, dispensable: mark.dispensable === true });
    }
  }
  links.forEach(checkConcrete);
  for (const overlay of documents.filter(({ kind }) => kind === "overlay")) {
    for (const link of requirementsOf(overlay as Definition<"overlay">, definitions)) {
      links.push(link);
    }
  }
  return links;
}
