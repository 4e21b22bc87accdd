import { buddiesAddOn } from "./buddies.ts";
import type { AddOn, Editor } from "./editor.ts";
import { wiringAddOn } from "./wiring/wiring-add-on.ts";

/** Each is called once, as edit mode is first needed. Tools and buttons appear in this order. */
export const ADD_ONS: ((editor: Editor) => AddOn)[] = [wiringAddOn, buddiesAddOn];
