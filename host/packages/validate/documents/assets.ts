import { quote, quoteList } from "../../documents/quote.ts";
import { foldCase, leavesPackage } from "../../files/paths.ts";
import type { ModScope } from "../mod-scope.ts";
import type { Definition } from "./definition.ts";

/** A scheme such as `https:` or `data:`, or a network path. One letter would be a Windows drive. */
const ADDRESS = /^\s*(?:[a-z][a-z0-9+.-]+:|[\\/]{2})/i;

const spellingsByMod = new WeakMap<ModScope, Map<string, string>>();

/** The file that a path would find on a forgiving system. */
function realSpelling(mod: ModScope, path: string): string | undefined {
  const spellings =
    spellingsByMod.get(mod) ??
    new Map([...mod.content.assets].map((real) => [foldCase(real), real]));
  spellingsByMod.set(mod, spellings);
  const steps = path.split(/[\\/]/).filter((step) => step !== "" && step !== ".");
  return spellings.get(foldCase(steps.join("/")));
}

function checkAsset(
  definition: Definition,
  pointer: string,
  path: string,
  endings: string[],
): void {
  const { mod } = definition;
  const refuse = (code: string, rest: string): void =>
    definition.error(pointer, code, `${quote(path)} ${rest}`);
  if (ADDRESS.test(path)) {
    refuse("outside-address", "is an outside address. Put the file in the mod, and give its path.");
  } else if (leavesPackage(path)) {
    refuse("bad-path", 'leads outside the mod. Give a path from the mod\'s folder, without "..".');
  } else if (!endings.some((ending) => path.toLowerCase().endsWith(ending))) {
    refuse("wrong-file-type", `is the wrong type of file here. Use ${quoteList(endings)}.`);
  } else if (!mod.content.assets.has(path)) {
    const real = realSpelling(mod, path);
    if (real) refuse("wrong-case", `is spelt ${quote(real)} in the mod. Write it exactly so.`);
    else {
      const fix = definition.suggest(
        path,
        mod.content.assets,
        "Add it. Paths start at the mod's folder.",
      );
      refuse("missing-file", `is not a file in the mod.${fix}`);
    }
  }
}

export function checkAssets(definition: Definition): void {
  for (const { pointer, value, mark } of definition.marked) {
    if (mark.is === "asset") checkAsset(definition, pointer, value as string, mark.endings);
  }
}
