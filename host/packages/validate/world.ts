import type { WorldDocument } from "../../../kernel/formats/documents.ts";
import { expandRules } from "../../../kernel/formats/rules.ts";
import { quote } from "../documents/quote.ts";
import type { ClassTable } from "./classes/class-table.ts";
import type { Definitions } from "./documents/definitions.ts";
import type { View } from "./view.ts";

const RULES = "/components/rules";

export function checkRules(
  world: View<WorldDocument>,
  definitions: Definitions,
  classes: ClassTable,
): void {
  const rules = expandRules((world.value as WorldDocument).components.rules);
  const needRealism = { blood: rules.blood === "realistic", gore: rules.gore };
  for (const [key, isOn] of Object.entries(needRealism)) {
    if (!isOn || rules.violence === "realistic") continue;
    const what = key === "gore" ? "gore" : "realistic blood";
    world.error(
      `${RULES}/${key}`,
      "inconsistent-rules",
      `${what} needs "violence": "realistic". Raise the violence, or lower this.`,
    );
  }
  for (const [index, id] of rules.weapons.entries()) {
    const pointer = `${RULES}/weapons/${index}`;
    const weapon = definitions.find(world, pointer, id, "class") && classes.get(id);
    if (!weapon?.isSound("components") || weapon.value.components?.weapon) continue;
    world.error(
      pointer,
      "not-a-weapon",
      `${quote(id)} has no "weapon" component. Remove it from this list.`,
    );
  }
}
