// The README and the pages under docs/, taken apart.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";

export const PAGES = [
  "README.md",
  ...readdirSync(join(INSTALL_ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const FENCE = /^( *)```(\w*)\n(.*?)^\1```$/gms;
/** A paragraph that is only a path names the file that the next block is saved as. */
const FILE_NAME = /\n\n`([\w./-]+)`\n\n$/;

export function textOf(path: string): string {
  return readFileSync(join(INSTALL_ROOT, path), "utf8").replaceAll("\r\n", "\n");
}

export function proseOf(page: string): string {
  return textOf(page).replace(FENCE, "");
}

/** Each fenced block, with the prose that leads up to it. */
export function blocksOf(page: string) {
  const whole = textOf(page);
  let end = 0;
  return [...whole.matchAll(FENCE)].map(({ 0: block, 2: language, 3: text, index }) => {
    const lead = whole.slice(end, index);
    end = index + block.length;
    return { language, text, lead, file: FILE_NAME.exec(lead)?.[1] };
  });
}
