// What a group would do to the world as it now is, worked out by the game.
import { isSame } from "../../../../kernel/formats/same-json.ts";
import { type Differences, differencesOf, layoutWith } from "../../../forge/differences.ts";
import type { Group, Problem } from "../../../forge/protocol.ts";
import type { Editor } from "../editor.ts";

export interface Preview {
  differences: Differences;
  changes: string[];
  warnings: string[];
}

type Reader = Pick<Editor, "ask" | "refresh" | "things" | "joins" | "classes" | "catalogue">;

function messagesOf(problems: readonly Problem[]): string[] {
  return problems.map(({ message }) => message);
}

export async function previewOf(
  editor: Reader,
  group: Group,
): Promise<Preview | { error: string }> {
  await editor.refresh();
  const outcome = await editor.ask({ kind: "check", ...group });
  if (!outcome.ok)
    return { error: [...new Set([outcome.reason, ...messagesOf(outcome.problems)])].join("\n") };
  if (outcome.isPartial)
    return { error: "That changes more than can be shown at once. Propose it in parts." };
  const iids = [...[...outcome.things, ...outcome.joins].map(({ iid }) => iid), ...outcome.gone];
  if (iids.length === 0) return { error: "That would change nothing." };
  const before = { things: editor.things, joins: editor.joins };
  const differences = differencesOf(before, layoutWith(before, outcome), iids, editor);
  const changes = differences.lines.map(({ text }) => text);
  return { differences, changes, warnings: messagesOf(outcome.warnings) };
}

/** The player may build while a proposal waits. Undefined if what they saw is still true. */
export async function correctionTo(
  seen: Preview,
  editor: Reader,
  group: Group,
): Promise<Preview | { error: string } | undefined> {
  const now = await previewOf(editor, group);
  return "changes" in now && isSame(now.changes, seen.changes) ? undefined : now;
}
