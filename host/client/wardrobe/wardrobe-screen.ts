import "../style/wardrobe.css";
import type { Look } from "../../looks/look.ts";
import { randomLook } from "../../looks/random-look.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import { Library } from "../render/assets/library.ts";
import { Garments } from "../render/people/garments.ts";
import { button, el, fill } from "../ui/dom.ts";
import { heading } from "../ui/framed-screen.ts";
import { bodyFields } from "./body-fields.ts";
import type { FittingRoom } from "./fitting-room.ts";
import { outfitFields } from "./outfit-fields.ts";
import { Preview } from "./preview.ts";

export interface WardrobeVisit {
  content: WorldContent;
  look: Look;
  /** Aborted when the screen is left. */
  signal: AbortSignal;
  onChange(look: Look): void;
  onDone(): void;
}

function noteOn(look: Look, { wardrobe }: Garments): string {
  const absent = look.outfit.items.filter(({ wear }) => !wardrobe.wear.has(wear));
  if (absent.length === 0) return "This browser remembers how you look.";
  return `Not in this world, and kept for when it is: ${absent.map(({ wear }) => wear).join(", ")}.`;
}

export async function showWardrobe(element: HTMLElement, visit: WardrobeVisit): Promise<void> {
  const garments = new Garments();
  // The world's own renderer tells the player of a model that cannot be drawn.
  const library = new Library(visit.content, () => {});
  for (const step of garments.steps(library)) await step();
  if (visit.signal.aborted) return library.images.dispose();
  const preview = new Preview(garments, visit.look);
  visit.signal.addEventListener("abort", () => {
    preview.dispose();
    library.images.dispose();
  });

  const [body, outfit, note] = [el("aside", ""), el("aside", ""), el("p", "muted")];
  const room: FittingRoom = {
    garments,
    look: visit.look,
    tryOn: (look) => preview.show(look),
    wear(look) {
      room.look = look;
      note.textContent = noteOn(look, garments);
      preview.show(look);
      visit.onChange(look);
    },
  };
  const showFields = (): void => {
    fill(body, ...bodyFields(room));
    fill(outfit, ...outfitFields(room));
    note.textContent = noteOn(room.look, garments);
  };
  const change = (look: Look): void => {
    room.wear(look);
    showFields();
  };
  showFields();

  const done = button("primary", visit.onDone, "Done");
  fill(
    element,
    heading("Wardrobe"),
    body,
    el(
      "div",
      "turntable",
      preview.canvas,
      button("quiet", () => preview.turn(), "Turn"),
    ),
    outfit,
    el(
      "footer",
      "",
      note,
      button("quiet", () => change(randomLook(Math.random)), "Surprise me"),
      button("quiet", () => change(visit.look), "Undo changes"),
      done,
    ),
  );
  done.focus();
}
