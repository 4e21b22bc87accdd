import type { Tool } from "../editor.ts";
import type { Inspector } from "./inspector.ts";

export function inspectTool(inspector: Inspector): Tool {
  return {
    id: "inspect",
    label: "Inspect",
    icon: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M14.5 14.5L21 21",
    hint: (verb) => `${verb} a thing or a cable's label, to read its wires and settings.`,
    onTap: ({ thing }) => (thing ? inspector.open(thing.iid) : inspector.close()),
    onEnter: () => inspector.openSelection(),
  };
}
