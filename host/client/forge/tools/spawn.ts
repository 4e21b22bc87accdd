import { NO_ROTATION } from "../../../../kernel/space/pose.ts";
import type { ClassListing } from "../../../forge/protocol.ts";
import { classTitle } from "../../../forge/titles.ts";
import { button, el, fill } from "../../ui/dom.ts";
import type { AddOn, Editor, Tool } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { keys } from "../ui/keys.ts";
import { Catalogue } from "./catalogue.ts";
import { locationOf } from "./grid.ts";
import { Placing } from "./placing.ts";

export function spawning(editor: Editor): AddOn {
  const placing = new Placing(editor, "spawn");
  const variants = el("select", "");
  variants.ariaLabel = "Variant";
  variants.hidden = true;
  let chosen: ClassListing | undefined;

  const carry = ({ id }: ClassListing, yawRad?: number): void => {
    const variant = variants.value || undefined;
    const isRefused = (): boolean => {
      const { used, limit } = editor.status.budget.entities;
      return used >= limit;
    };
    placing.carry(
      {
        ghosts: [{ classId: id, variant, pose: { position: [0, 0, 0], rotation: NO_ROTATION } }],
        isRefused,
        putDown: (pose) => {
          const entry = { op: "place", iid: "#new", class: id, at: locationOf(pose) } as const;
          return editor.edit({ kind: "apply", entries: [variant ? { ...entry, variant } : entry] });
        },
      },
      yawRad,
    );
  };
  const catalogue = new Catalogue(editor, (listing) => {
    chosen = listing;
    fill(variants, new Option("Usual look", ""), ...listing.variants.map((one) => new Option(one)));
    variants.hidden = listing.variants.length === 0;
    editor.hidePanel(catalogue.element);
    carry(listing, placing.facingRad);
  });
  variants.addEventListener("change", () => {
    variants.blur();
    if (chosen) carry(chosen);
  });

  const browse = (): void => {
    catalogue.render();
    editor.showPanel({ title: "Catalogue", content: catalogue.element });
  };
  const search = (): void => {
    browse();
    if (document.body.dataset.device !== "touch") catalogue.search.select();
  };
  const letGo = (): boolean => {
    chosen = undefined;
    variants.hidden = true;
    return placing.drop();
  };

  const tool: Tool = {
    id: "spawn",
    label: "Spawn",
    icon: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
    options: el(
      "div",
      "option-group",
      button("", search, "Catalogue", keys("/")),
      variants,
      placing.element,
    ),
    ignoresThings: true,
    hint: (verb) =>
      chosen
        ? `${verb} where the ${classTitle(chosen.id)} should go.`
        : "Choose something from the catalogue.",
    onEnter: () => {
      editor.select([]);
      catalogue.search.value = "";
      browse();
    },
    onLeave: () => {
      letGo();
      editor.hidePanel(catalogue.element);
    },
    onHover: (pointer) => placing.pointAt(pointer),
    onTap: (pointer) => (chosen ? placing.tap(pointer) : browse()),
    onDrag: (start) => placing.drag(start),
    onKey: (event) =>
      placing.onKey(event) || runShortcut(event, { "/": search, "Shift+/": search }),
    onCancel: letGo,
  };
  return {
    tools: [tool],
    onFeed: ({ isFresh }) => {
      if (isFresh) catalogue.startAfresh();
    },
  };
}
