// What a whole choice of mods would come to.
import type { Diagnostic } from "../../../../kernel/formats/diagnostic.ts";
import { counted } from "../../../../kernel/formats/figures.ts";
import type { WorldDescription } from "../../../packages/world/describe-world.ts";
import type { Review } from "../../protocol.ts";
import { type Child, el, quoted } from "../dom.ts";
import { ratingBadges } from "./badges.ts";

const MAX_NOTICES = 30;
/** A world that was made in memory, a hub, or no place at all. */
const NOT_A_FILE = /^(world\.json|\(world\)|https?:.*|)$/;

function capped(notices: HTMLElement[]): Child[] {
  const more = notices.length - MAX_NOTICES;
  return [...notices.slice(0, MAX_NOTICES), more > 0 && el("p", "muted", `And ${more} more.`)];
}

/** Some messages end with advice for the command line. */
function screenText({ code, message }: Diagnostic): string {
  if (code === "not-granted") {
    return `${message.slice(0, message.indexOf(", which"))}. Allow that under "What it may do", or switch the mod off.`;
  }
  if (code !== "revoked") return message;
  return `${message.slice(0, message.lastIndexOf(" It still loads"))} Select it, to keep it or switch it off.`;
}

function noticeOf(diagnostic: Diagnostic): HTMLElement {
  const { severity, file, line } = diagnostic;
  const isOnDisk = !NOT_A_FILE.test(file);
  return el(
    "p",
    `notice ${severity}`,
    quoted(screenText(diagnostic)),
    isOnDisk && el("small", "muted", quoted(`${file}:${line}`)),
  );
}

/** Errors first. */
export function diagnosticNotices(diagnostics: readonly Diagnostic[]): Child[] {
  const isError = ({ severity }: Diagnostic): number => Number(severity === "error");
  return capped(diagnostics.toSorted((a, b) => isError(b) - isError(a)).map(noticeOf));
}

export function worldRating(world: Pick<WorldDescription, "rating" | "preset">): Child[] {
  const rating = ratingBadges(world.rating);
  const age = world.preset?.replace("rules", "");
  return [
    el("h3", "", "Rating"),
    el("p", "chips", ...(rating.length > 0 ? rating : ["Nothing to note."])),
    age && el("p", "muted", `The world's rules are those for ages ${age} and up.`),
  ];
}

export function reviewSummary({ world, diagnostics }: Review): Child[] {
  if (!world) {
    return [
      el("h2", "error", "These mods cannot be loaded"),
      el("p", "muted", "The world you are in is unchanged."),
      ...diagnosticNotices(diagnostics),
    ];
  }
  const conflicts = world.conflicts.map(({ key, mods, winner }) =>
    el("p", "notice warning", quoted(key), ` is changed by ${mods.join(" and ")}; ${winner} wins.`),
  );
  return [
    el("h2", "good", `${counted(world.mods.length, "mod")} ready`),
    el("p", "muted", world.mods.map(({ id }) => id).join(" → ")),
    ...worldRating(world),
    el("h3", "", "Conflicts"),
    ...(conflicts.length > 0 ? capped(conflicts) : [el("p", "", "None.")]),
    diagnostics.length > 0 && el("h3", "", "Warnings"),
    ...diagnosticNotices(diagnostics),
  ];
}
