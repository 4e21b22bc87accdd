// A failed build's messages, each with the source line that it names.
import { join } from "node:path";
import type { Problem } from "../../client/dev/messages.ts";
import { readFile } from "../../disk/file-access.ts";
import { MAX_DOCUMENT_BYTES } from "../../packages/documents/parse.ts";
import { isLitter, leavesPackage } from "../../packages/files/paths.ts";
import { Problems } from "../../packages/problems.ts";

const MAX_PROBLEMS = 20;
const MAX_EXCERPT_LENGTH = 160;
/** As a diagnostic begins, and as a frame of a fault's trace ends. */
const PLACES = [/^(.+?\.(?:ts|json)):(\d+):(\d+) /, /^ {2}at (?:.*\()?(.+\.\w+):(\d+)\)?$/];

function excerptAt(folder: string, [, file, lineText, columnText]: string[]): Problem["excerpt"] {
  // The place may be a mod's own text.
  if (leavesPackage(file) || isLitter(file)) return undefined;
  const place = { path: join(folder, file), label: file };
  const bytes = new Problems().attempt(() => readFile(place, MAX_DOCUMENT_BYTES));
  const line = Number(lineText);
  const whole = bytes && new TextDecoder().decode(bytes).split(/\r?\n/)[line - 1];
  if (!whole) return undefined;
  const column = columnText ? Number(columnText) : undefined;
  const skipped = Math.max(0, (column ?? 0) - MAX_EXCERPT_LENGTH / 2);
  const text = whole.slice(skipped, skipped + MAX_EXCERPT_LENGTH).replaceAll("\t", " ");
  return { file, line, column: column && column - skipped, text };
}

export function problemsOf(messages: string[][], folder: string): Problem[] {
  const problems: Problem[] = messages.slice(0, MAX_PROBLEMS).map((lines) => {
    const [place] = lines.flatMap((line) => PLACES.map((one) => one.exec(line)).filter(Boolean));
    return { lines, excerpt: place ? excerptAt(folder, place) : undefined };
  });
  const more = messages.length - problems.length;
  return more > 0 ? [...problems, { lines: [`There are ${more} more.`] }] : problems;
}

export function problemLines({ lines, excerpt }: Problem): string[] {
  if (!excerpt) return lines;
  const gutter = `  ${excerpt.line} | `;
  const caret = excerpt.column ? ["^".padStart(gutter.length + excerpt.column)] : [];
  return [...lines, gutter + excerpt.text, ...caret];
}
