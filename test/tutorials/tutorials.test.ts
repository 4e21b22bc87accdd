// Follows pages of the manual word for word. A block under a file's name is saved, an `sh` block is
// typed, and a `text` block holds lines that the commands before it must have printed, in order.
import { test } from "vitest";
import { blocksOf } from "../docs/manual.ts";
import { Reader } from "./reader.ts";

/** The slowest first. */
const FOLLOWED = [
  "docs/first-world.md",
  "docs/first-hub.md",
  "docs/first-mod.md",
  "docs/gamemodes.md",
  "README.md",
  "docs/missions.md",
  "docs/vehicles.md",
  "docs/packages.md",
  "docs/wiring.md",
  "docs/saves.md",
  "docs/recordings.md",
];

/** Installing and working in a clone are `.ci/run`'s to check. */
const FOR_A_CLONE = /^np[mx] /;
const TIMEOUT_MS = 600_000;

/** An ellipsis stands for any text, and a port for any port. */
function patternOf(shown: string): RegExp {
  const lines = shown
    .trimEnd()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/(?<=127\\\.0\\\.0\\\.1:)\d+/g, "\\d+")
    .replaceAll("…", ".*")
    .split("\n");
  return new RegExp(`^${lines.join("$[^]*?^")}$`, "m");
}

test.concurrent.for(FOLLOWED)(
  "%s works as it is written",
  { timeout: TIMEOUT_MS },
  async (page, { expect, onTestFinished }) => {
    const reader = new Reader();
    onTestFinished(() => reader.leave());
    expect.hasAssertions();
    let printed = "";
    for (const { language, text, lead, file } of blocksOf(page)) {
      if (lead.includes("with Ctrl+C")) await reader.interrupt();
      if (file) reader.save(file, text);
      else if (language === "text") expect(printed).toMatch(patternOf(text));
      else if (language === "sh") {
        printed = "";
        const commands = text.trimEnd().split("\n");
        for (const command of commands.filter((line) => !FOR_A_CLONE.test(line))) {
          // Pasted into zsh, a comment becomes arguments.
          expect(command).not.toContain(" #");
          printed += await reader.type(command);
        }
      }
    }
  },
);
