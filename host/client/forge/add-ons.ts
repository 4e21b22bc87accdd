import { assisting } from "./assistant/assistant-add-on.ts";
import { buddiesAddOn } from "./buddies.ts";
import type { AddOn, Editor } from "./editor.ts";
import { exporting } from "./sharing/export-add-on.ts";
import { proposing } from "./sharing/proposals-add-on.ts";
import { duplicating } from "./tools/duplicate.ts";
import { moving } from "./tools/move.ts";
import { parenting } from "./tools/parent.ts";
import { removing } from "./tools/remove.ts";
import { spawning } from "./tools/spawn.ts";
import { welding } from "./tools/weld.ts";
import { budget } from "./ui/budget.ts";
import { help } from "./ui/help.ts";
import { history } from "./ui/history.ts";
import { wiringAddOn } from "./wiring/wiring-add-on.ts";

/** Each is called once, as edit mode is first needed. Tools and buttons appear in this order. */
export const ADD_ONS: ((editor: Editor) => AddOn)[] = [
  spawning,
  moving,
  removing,
  wiringAddOn,
  welding,
  parenting,
  duplicating,
  history,
  budget,
  help,
  buddiesAddOn,
  assisting,
  proposing,
  exporting,
];
