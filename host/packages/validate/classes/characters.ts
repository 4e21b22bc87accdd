import type { OutfitComponent } from "../../../../kernel/formats/documents.ts";
import { quote } from "../../documents/quote.ts";
import type { Definitions } from "../documents/definitions.ts";
import { repeatsIn } from "../repeats.ts";
import type { ResolvedClass } from "./class-table.ts";
import type { Finding } from "./finding.ts";

function* findOutfitFaults(
  { items }: OutfitComponent,
  definitions: Definitions,
): Iterable<Finding> {
  const fault = (index: number, key: string, message: string): Finding => {
    return { pointer: `/components/outfit/items/${index}/${key}`, code: "bad-outfit", message };
  };
  const worn = items.map(({ wear }) => definitions.get(wear, "wear"));
  const slots = worn.map((wear) =>
    wear?.value.slot === "accessory" ? undefined : wear?.value.slot,
  );
  for (const index of repeatsIn(slots)) {
    yield fault(
      index,
      "wear",
      `the outfit already has an item in the "${slots[index]}" slot. Remove one.`,
    );
  }
  for (const [index, { wear: id, tints = [], pattern }] of items.entries()) {
    const wear = worn[index];
    if (!wear?.isSound()) continue;
    const allowed = wear.value.tints ?? 0;
    if (tints.length > allowed) {
      yield fault(
        index,
        "tints",
        `the number of tints that ${quote(id)} takes is ${allowed}. Remove the rest.`,
      );
    }
    if (pattern && !wear.value.pattern) {
      yield fault(index, "pattern", `${quote(id)} takes no pattern. Remove this.`);
    }
  }
}

export function* findCharacterFaults(
  resolved: ResolvedClass,
  definitions: Definitions,
): Iterable<Finding> {
  const { body, outfit } = resolved.value.components ?? {};
  if (outfit) yield* findOutfitFaults(outfit, definitions);
  if (body?.base !== "quaternius" || !resolved.isSound("origin")) return;
  const origins = resolved.lineage.map(({ value }) => value.origin);
  if (origins.some((origin) => typeof origin === "object" && origin.vendor === body.base)) return;
  const message =
    'a "quaternius" body needs that vendor in the "origin" of this class or an ancestor. Add it.';
  yield { pointer: "/components/body/base", code: "body-origin", message };
}
