// The Export button, and its form.
import "../../style/sharing.css";
import type { Diagnostic } from "../../../../kernel/formats/diagnostic.ts";
import { counted } from "../../../../kernel/formats/figures.ts";
import type { ExportDetails } from "../../../forge/export/protocol.ts";
import type { LayerExtract } from "../../../forge/protocol.ts";
import { asSentence } from "../../../forge/refusal.ts";
import { button, type Child, dropdown, el, field, fill, quoted } from "../../ui/dom.ts";
import { offerDownload } from "../../ui/files.ts";
import type { AddOn, Editor } from "../editor.ts";

const LICENCES = [
  ["CC-BY-4.0", "anyone may use it, with credit"],
  ["CC0-1.0", "anyone may use it, without credit"],
  ["CC-BY-SA-4.0", "with credit, and on the same terms"],
  ["MIT", "the usual one for code"],
].map(([id, gist]) => [id, `${id}: ${gist}`] as const);
const MAX_ID_LENGTH = 32;
const MAX_PROBLEMS_SHOWN = 8;

/** Empty if the title has no letters that an id may hold. */
function idFor(title: string): string {
  const words = title
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return (words ?? []).join("_").slice(0, MAX_ID_LENGTH);
}

function textField(label: string, value: string): HTMLInputElement {
  return Object.assign(field("text", label), { value });
}

function listOf(term: string, items: readonly string[]): Child[] {
  return items.length > 0 ? [el("dt", "muted", term), el("dd", "", quoted(items.join(", ")))] : [];
}

function summaryOf({ entries, uses, touches, credits }: LayerExtract): Child[] {
  const placed = entries.filter((entry) => entry.op === "place");
  const wires = placed.reduce((sum, { conns = [] }) => sum + conns.length, 0);
  return [
    ...listOf("Holds", [counted(placed.length, "thing"), counted(wires, "wire")]),
    ...listOf("Depends on", uses),
    ...listOf("Changes", touches),
    ...listOf("Also credits", credits.slice(1)),
  ];
}

function problemsIn(diagnostics: readonly Diagnostic[]): HTMLElement[] {
  return diagnostics
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ severity, message }) => el("p", severity, quoted(asSentence(message))));
}

export function exporting(editor: Editor): AddOn {
  const inputs = {
    title: textField("Title", "My build"),
    id: textField("Id", idFor("My build")),
    author: textField("Your name", ""),
    description: textField("Description", ""),
    version: textField("Version", "1.0.0"),
    license: dropdown("Licence", LICENCES, LICENCES[0][0]),
  } satisfies Record<keyof ExportDetails, HTMLElement>;
  let isIdTyped = false;
  inputs.id.addEventListener("input", () => {
    isIdTyped = true;
  });
  inputs.title.addEventListener("input", () => {
    if (!isIdTyped) inputs.id.value = idFor(inputs.title.value) || idFor("My build");
  });

  const summary = el("dl", "export-summary");
  const result = el("div", "stack");
  result.role = "status";
  const save = button("primary", () => void download(), "Download the mod");
  const rows = Object.values(inputs).map((input) => el("label", "", input.ariaLabel ?? "", input));
  const content = el(
    "div",
    "stack export",
    summary,
    el("div", "export-form", ...rows),
    save,
    result,
  );

  async function readLayer(): Promise<LayerExtract | undefined> {
    const reply = await editor.ask({ kind: "layer" });
    fill(result, !reply.ok && el("p", "error", quoted(reply.reason)));
    if (!reply.ok) return undefined;
    fill(summary, ...summaryOf(reply));
    inputs.author.value ||= reply.credits[0] ?? "";
    return reply;
  }

  async function download(): Promise<void> {
    save.disabled = true;
    const layer = await readLayer();
    const typed = Object.entries(inputs).map(([key, { value }]) => [key, value]);
    const made =
      layer && (await editor.shell.link.call("exportLayer", layer, Object.fromEntries(typed)));
    save.disabled = false;
    if (!made) return;
    if ("refusal" in made)
      fill(result, ...problemsIn(made.refusal.filter(({ severity }) => severity === "error")));
    else {
      offerDownload(made.fileName, new Blob([made.zip as BlobPart], { type: "application/zip" }));
      const done = `Saved as ${made.fileName}. To install it, drop it on a game's page, or put it in a world's mods folder.`;
      fill(result, el("p", "good", done), ...problemsIn(made.warnings));
    }
    result.scrollIntoView({ block: "nearest" });
  }

  editor.addButton("Export", () => {
    editor.showPanel({ title: "Export as a mod", content });
    void readLayer();
  });
  return {};
}
