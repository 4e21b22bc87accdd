// A world may name its base world's files itself, in place of a `base` document.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { diagnosticAt } from "../documents/parse.ts";
import { quote } from "../documents/quote.ts";
import { pathProblem } from "../files/paths.ts";
import type { Problems } from "../problems.ts";
import type { WorldInput } from "./choose-mods.ts";

const KEYS = ["build", "registry"] as const;

export type BaseFiles = Partial<Record<(typeof KEYS)[number], Uint8Array>>;

function readBaseFile({ world, readBeside }: WorldInput, key: string, path: string): Uint8Array {
  const bytes = pathProblem(path) === undefined ? readBeside?.(path) : undefined;
  if (bytes) return bytes;
  const message =
    `there is no file ${quote(path)} inside the world's folder. ` +
    `Correct the path, or remove "${key}" and let "base" name a base document.`;
  throw new InputError([diagnosticAt(world, `/${key}`, "missing-file", message)]);
}

export function readBaseFiles(input: WorldInput, problems: Problems): BaseFiles {
  const files: BaseFiles = {};
  for (const key of KEYS) {
    const path = input.world.value[key];
    if (path === undefined) continue;
    files[key] = problems.attempt(() => readBaseFile(input, key, path));
    const message = `the lock pins this file, but nothing reads it. Put what it holds in a mod's "base" document.`;
    if (files[key]) {
      problems.add([diagnosticAt(input.world, `/${key}`, "not-run", message, "warning")]);
    }
  }
  return files;
}
