// The parts of the saves screen. Names, ids and differences may all be a stranger's text.

import { counted, withCommas } from "../../../kernel/formats/figures.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import type { DormantData } from "../../runtime/saves/dormant.ts";
import { button, type Child, el, quoted } from "../ui/dom.ts";
import { twoStepButton } from "../ui/two-step-button.ts";
import type { SaveListing, SavesStatus } from "./protocol.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const MAX_DIFFERENCES_SHOWN = 100;

function playedText(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  if (seconds < 120) return counted(seconds, "second");
  const minutes = Math.floor(seconds / 60);
  return minutes < 120 ? counted(minutes, "minute") : counted(Math.floor(minutes / 60), "hour");
}

export function saveRow(
  { slot, savedAtMs, tick, bytes, mods }: SaveListing,
  on: { load(): void; export(): void; delete(): void },
): HTMLElement {
  const size = `${withCommas(Math.ceil(bytes / 1024))} KB`;
  const badges = [slot.kind === "automatic" && "Automatic", slot.isPrevious && "Previous"];
  return el(
    "li",
    "save-row",
    el(
      "div",
      "",
      el(
        "p",
        "title",
        quoted(slot.name),
        ...badges.map((text) => text && el("span", "badge", text)),
      ),
      el("p", "muted", `${WHEN.format(savedAtMs)} · ${playedText(tick)} played · ${size}`),
      el("p", "muted save-mods", quoted(mods.join(", ") || "No mods")),
    ),
    button("", on.load, "Load"),
    button("quiet", on.export, "Export"),
    twoStepButton("Delete", "Delete for good?", on.delete),
  );
}

export function openedNotes({ opened }: SavesStatus): Child[] {
  if (!opened) return [el("p", "muted", "It began as a new game.")];
  const { from, differences } = opened;
  const outcome = differences.length > 0 ? ", with these differences:" : ", exactly as it was.";
  const hidden = differences.length - MAX_DIFFERENCES_SHOWN;
  return [
    el("p", "muted", "It was carried on from ", quoted(from), outcome),
    ...differences
      .slice(0, MAX_DIFFERENCES_SHOWN)
      .map(({ mod, text }) => el("p", "notice", mod && el("code", "", quoted(mod)), quoted(text))),
    hidden > 0 && el("p", "muted", `And ${hidden} more.`),
  ];
}

export function dormantRow({ mod, isMissing, text }: DormantData, purge: () => void): HTMLElement {
  const why = isMissing ? "Kept until this mod returns" : "Left over from an earlier version";
  return el(
    "li",
    "dormant-row",
    el("div", "", el("code", "", quoted(mod)), el("p", "muted", `${why}: ${text}.`)),
    twoStepButton("Purge", "Purge for good?", purge),
  );
}
