// The manual against the product: its commands, its capabilities and its documents.
import { expect, test } from "vitest";
import { programFor } from "../../host/cli/program.ts";
import { Terminal } from "../../host/cli/terminal.ts";
import { checkShape } from "../../host/packages/documents/check-shape.ts";
import { parseDocument } from "../../host/packages/documents/parse.ts";
import { CAPABILITIES } from "../../kernel/formats/capabilities.ts";
import { blocksOf, PAGES, proseOf, textOf } from "./manual.ts";

function leavesOf(parent, prefix = "") {
  return parent.commands.flatMap((command) => {
    const name = prefix + command.name();
    return command.commands.length > 0
      ? leavesOf(command, `${name} `)
      : [[name, command.options.map(({ long }) => long)]];
  });
}

/** By command, such as "moderate queue". */
const OPTIONS = new Map(leavesOf(programFor(new Terminal({}))));

const flagsIn = (text: string): string[] => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];

test("the command reference has each command, with exactly its options", () => {
  const rows = proseOf("docs/commands.md").matchAll(/^\| `([a-z -]*[a-z])[^|]* \|([^|]*)\|.+\|$/gm);
  const documented = [...rows].map(([, name, options]) => {
    const shared = [
      ...(["dev", "mcp"].includes(name) ? [] : ["--json"]),
      ...(name.startsWith("moderate") ? ["--hub", "--token-file"] : []),
    ];
    return [name, [...flagsIn(options), ...shared].sort()];
  });
  const actual = [...OPTIONS].map(([name, options]) => [name, options.toSorted()]);
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(actual));
});

test("every command line in the manual has a real command, and only its options", () => {
  const wrong = PAGES.flatMap((page) => {
    const lines = textOf(page).matchAll(/(?:^|`|\$ |&& )modyard ([a-z][^`#&\n]*)/gm);
    return [...lines]
      .filter(([, line]) => {
        const [first, second] = line.trim().split(" ");
        const options = OPTIONS.get(first) ?? OPTIONS.get(`${first} ${second}`);
        if (!options) return line !== "moderate";
        return flagsIn(line).some((flag) => flag !== "--help" && !options.includes(flag));
      })
      .map(([, line]) => `${page}: modyard ${line}`);
  });
  expect(wrong).toEqual([]);
});

test("the capabilities' page has each, in the words that players read", () => {
  const rows = proseOf("docs/capabilities.md").matchAll(/^\| `(\S+)` \| (.+?) \|/gm);
  expect(Object.fromEntries([...rows].map(([, name, words]) => [name, words]))).toEqual(
    CAPABILITIES,
  );
});

test("every whole document in the manual fits its kind's schema", () => {
  // One with an ellipsis is only a sketch, and a signature is no document.
  const isWhole = (text: string): boolean =>
    /^\{\s*("\$schema": \S+\s*)?"format": 1,\s*"kind": "(?!signature)/.test(text) &&
    !text.includes("…");
  const documents = PAGES.flatMap((page) =>
    blocksOf(page)
      .filter(({ language, text }) => language === "json" && isWhole(text))
      .map(({ text }) => parseDocument(page, Buffer.from(text))),
  );
  expect(documents.length).toBeGreaterThan(20);
  const problems = documents.flatMap(({ parsed, diagnostics }) =>
    parsed ? checkShape(parsed, parsed.value.kind).diagnostics : diagnostics,
  );
  expect(problems).toEqual([]);
});
