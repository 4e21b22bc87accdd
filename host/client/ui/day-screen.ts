// The settings of whichever mods keep the calendar and make the weather, on one screen.
import type { Feature, Shell } from "../page/shell.ts";
import type { Choice, Listing, ModChoice } from "../protocol.ts";
import { button, el, fill, quoted } from "./dom.ts";
import { backButton, framedScreen, heading } from "./framed-screen.ts";
import { diagnosticNotices } from "./mods/review-summary.ts";
import { settingRow } from "./mods/setting-fields.ts";

const SCREEN = "day";
const TITLE = "Time and weather";
/** `core`'s components for the date and for the weather. */
const PROVIDED = ["calendar", "outlook"];
const NOTE = "The world carries on, from the day and the weather that you choose.";
const NO_PROVIDER = "No mod keeps the time or makes the weather here. Switch one on under Mods.";

function settingsOf({ manifest }: Listing, { settings }: ModChoice): HTMLElement {
  const rows = Object.entries(manifest.settings ?? {}).map(([name, spec]) =>
    settingRow(name, spec, settings.get(name) ?? spec.default, (value) =>
      settings.set(name, value),
    ),
  );
  return el("section", "", el("h2", "", quoted(manifest.title)), ...rows);
}

export function dayFeature(shell: Shell): Feature {
  const { link, menu, screens } = shell;
  const columns = el("div", "day-settings");
  const outcome = el("div", "");
  let draft: Choice = new Map();
  let isApplying = false;

  const onShow = async (): Promise<void> => {
    // It shows again after a refusal, with the edits as they were.
    if (isApplying) return;
    draft = structuredClone(shell.choice());
    fill(columns, el("p", "muted", "Reading the mods…"));
    fill(outcome, el("p", "muted", NOTE));
    const { listings } = await link.call("review", draft);
    const sections = listings.flatMap((listing) => {
      const choice = draft.get(listing.id);
      const isProvider = listing.manifest.provides?.some((name) => PROVIDED.includes(name));
      return choice?.isOn && isProvider ? [settingsOf(listing, choice)] : [];
    });
    fill(columns, ...sections, sections.length === 0 && el("p", "muted", NO_PROVIDER));
  };
  const apply = async (): Promise<void> => {
    isApplying = true;
    const refused = await shell.replaceWorld(() => link.call("start", draft), draft);
    isApplying = false;
    if (refused) fill(outcome, ...diagnosticNotices(refused.refusal));
  };

  const back = backButton(() => screens.show("menu"));
  const element = framedScreen(
    "day",
    heading(TITLE, back),
    columns,
    el("footer", "", outcome, button("primary", apply, "Change the day")),
  );
  screens.add(SCREEN, { element, hidesWorld: true, onShow });
  menu.addItem(TITLE, () => screens.show(SCREEN));
  return { elements: [element] };
}
