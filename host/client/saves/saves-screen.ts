import type { Shell } from "../page/shell.ts";
import type { Refusal } from "../protocol.ts";
import { button, el, field, fill, onEnter, quoted } from "../ui/dom.ts";
import { filePicker, offerDownload } from "../ui/files.ts";
import { backButton, framedScreen, heading } from "../ui/framed-screen.ts";
import { MAX_NAME_LENGTH, SAVE_EXTENSION, type SaveListing, type Slot } from "./protocol.ts";
import { dormantRow, openedNotes, saveRow } from "./rows.ts";

export const SAVES_SCREEN = "saves";

const STORAGE_NOTE =
  "Saves are kept in this browser, and load with the mods that are on now. Export any that you would hate to lose.";

export class SavesScreen {
  readonly element: HTMLElement;
  readonly hidesWorld = true;
  readonly #shell: Shell;
  readonly #name = field("text", "Name of the save");
  readonly #outcome = el("p", "save-outcome");
  readonly #list = el("ul", "save-list");
  readonly #world = el("aside", "");
  #isBusy = false;

  constructor(shell: Shell) {
    const { screens } = shell;
    this.#shell = shell;
    this.#outcome.role = "status";
    Object.assign(this.#name, { maxLength: MAX_NAME_LENGTH, placeholder: "Name this save" });
    onEnter(this.#name, () => this.#save());
    const picker = filePicker("Save to import", SAVE_EXTENSION, {
      isAvailable: () => screens.mode !== "loading",
      pick: (file) => this.#import(file),
    });
    const back = backButton(() => screens.show("menu"));
    const save = button("primary", () => this.#save(), "Save");
    this.element = framedScreen(
      "saves",
      heading("Saves", back),
      el("div", "save-shelf", el("div", "save-form", this.#name, save), this.#outcome, this.#list),
      this.#world,
      el(
        "footer",
        "",
        el("p", "muted", STORAGE_NOTE),
        picker,
        button("quiet", () => picker.click(), "Import a save"),
        button("quiet", () => this.#act(() => this.#replace("newGame")), "New game"),
      ),
    );
  }

  onShow(): void {
    this.#outcome.replaceChildren();
    void this.#refresh();
  }

  async #refresh(): Promise<void> {
    const status = await this.#shell.link.call("savesStatus");
    const { listings, dormant, problems } = status;
    const purge = (mod: string): Promise<void> =>
      this.#act(() => this.#shell.link.call("purgeDormant", mod), `Purged ${mod}'s dormant data.`);
    fill(
      this.#list,
      ...listings.map((listing) => this.#rowOf(listing)),
      listings.length === 0 && el("li", "muted", "There are no saves of this world yet."),
    );
    fill(
      this.#world,
      el("h2", "", "This world"),
      ...problems.map((problem) => el("p", "notice error", quoted(problem))),
      ...openedNotes(status),
      el("h3", "", "Dormant data"),
      el("ul", "", ...dormant.map((data) => dormantRow(data, () => purge(data.mod)))),
      dormant.length === 0 &&
        el("p", "muted", "None. If you switch a mod off, its things wait here."),
    );
  }

  #rowOf(listing: SaveListing): HTMLElement {
    const { slot } = listing;
    return saveRow(listing, {
      load: () => this.#act(() => this.#replace(slot)),
      export: () => this.#act(() => this.#export(slot)),
      delete: () => this.#act(() => this.#shell.link.call("deleteSave", slot)),
    });
  }

  #replace(slot: Slot | "newGame"): Promise<Refusal | undefined> {
    const { link } = this.#shell;
    return this.#shell.replaceWorld(() =>
      slot === "newGame" ? link.call("newGame") : link.call("loadSave", slot),
    );
  }

  #save(): Promise<void> {
    // Otherwise the browser may clear this site's storage when the disk runs low.
    void navigator.storage?.persist?.();
    return this.#act(() => this.#shell.link.call("saveAs", this.#name.value), "Saved.");
  }

  async #export(slot: Slot): Promise<Refusal | undefined> {
    const exported = await this.#shell.link.call("exportSave", slot);
    if ("refusal" in exported) return exported;
    offerDownload(slot.name + SAVE_EXTENSION, exported.file);
    return undefined;
  }

  #import(file: File): Promise<void> {
    this.#shell.screens.show(SAVES_SCREEN);
    return this.#act(async () => {
      const imported = await this.#shell.link.call("importSave", file);
      return "refusal" in imported ? imported : undefined;
    }, "Imported. It is at the top of the list.");
  }

  /** One at a time, so that a double click does not save twice. */
  async #act(work: () => Promise<Refusal | undefined>, success = ""): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.element.ariaBusy = "true";
    const [problem] = (await work())?.refusal ?? [];
    await this.#refresh();
    this.#outcome.className = `save-outcome ${problem ? "notice error" : "good"}`;
    fill(this.#outcome, problem ? quoted(`${problem.file}: ${problem.message}`) : success);
    this.element.ariaBusy = "false";
    this.#isBusy = false;
  }
}
