import { flag, listOf, optional, record, text } from "../../../kernel/formats/shapes.ts";
import type { Difference } from "../../../kernel/state/opening/findings.ts";
import type { DormantData } from "./dormant.ts";
import type { SaveReport } from "./open-save.ts";

const anyText = text(Infinity);
const dormantList = listOf(record<DormantData>({ mod: anyText, isMissing: flag, text: anyText }));

/** For the report that a recording keeps of the save that it began from. */
export const reportShape = record<SaveReport>({
  isExact: flag,
  differences: listOf(record<Difference>({ mod: optional(anyText), kind: anyText, text: anyText })),
  dormant: dormantList,
  purged: dormantList,
});
