import { rmSync } from "node:fs";
import { join } from "node:path";
import { RECORD_FILE } from "../../../sdk/compiler/build-record.ts";
import { writeEditorFiles } from "../../../sdk/compiler/editor-files.ts";
import { accessing } from "../../disk/file-access.ts";
import { findWorld } from "../../disk/find-target.ts";
import { modFolder } from "../authoring/build-folder.ts";
import { openBrowser } from "../playing/play-world.ts";
import { stopSignal } from "../stop-signal.ts";
import type { Terminal } from "../terminal.ts";
import { BrowserStage } from "./browser-stage.ts";
import { HeadlessStage } from "./headless-stage.ts";
import type { BuilderOptions } from "./mod-builder.ts";
import type { OpenStage } from "./stage.ts";
import { Workshop } from "./workshop.ts";

export interface DevOptions extends Omit<BuilderOptions, "cwd"> {
  port?: number;
  open: boolean;
  headless?: boolean;
}

/** Throws InputError for what no change to the mod could mend. */
export function workshopFor(dir: string, options: DevOptions, terminal: Terminal): Workshop {
  const { cwd } = terminal.surroundings;
  const { path, label } = modFolder(dir, cwd);
  if (options.world !== undefined) findWorld(options.world, cwd);
  writeEditorFiles(path);
  // The compiler takes seconds to load and warm up, and the first save should not pay for that.
  accessing(RECORD_FILE, "write", () => rmSync(join(path, RECORD_FILE), { force: true }));

  const openStage: OpenStage = async (first, on) => {
    const stage = options.headless
      ? await HeadlessStage.open(first, on)
      : await BrowserStage.open(first, on, options.port ?? 0);
    const url = stage instanceof BrowserStage ? stage.url : undefined;
    terminal.print(
      url ? `Playing ${first.mod} at ${url}` : `Running ${first.mod} without a display.`,
      "Save a file to reload it. Press Ctrl+C to stop.",
    );
    if (url && options.open) await openBrowser(url, terminal);
    return stage;
  };
  return new Workshop({ kind: "mod", path, label }, { ...options, cwd }, terminal, openStage);
}

/** Runs until the process is told to stop. */
export async function developFolder(
  dir: string,
  options: DevOptions,
  terminal: Terminal,
): Promise<void> {
  const workshop = workshopFor(dir, options, terminal);
  const stopping = new AbortController();
  void stopSignal().then(() => stopping.abort());
  await workshop.run(stopping.signal);
}
