// An official mod as a stranger would republish it: under another id, unsigned, and otherwise the same.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";

const LEFT_BEHIND = ["assembly", "build", ".modyard"];

/** As long as the id, so that it fits where the code has that, and next to it in any sorted list. */
export function strangersId(id: string): string {
  const last = id.at(-1) === "z" ? "y" : String.fromCharCode(id.charCodeAt(id.length - 1) + 1);
  return id.slice(0, -1) + last;
}

function renamedText(text: string, id: string): string {
  const prefix = `(?<![\\w./-])${id}(?=:)`;
  // In a class the bare word is never the mod, but may be one of the format's own, as "rail" is.
  // Where `core` has a field of that name, as for "heat", it is the mod only as the manifest's id.
  const isField = existsSync(join(INSTALL_ROOT, "content/core/field", `${id}.json`));
  const bare = `(?<=${isField ? '"id": ' : ""}")${id}(?=")`;
  const names = /"kind": "class"/.test(text) ? prefix : `${prefix}|${bare}`;
  return text.replace(new RegExp(names, "g"), strangersId(id));
}

/** Code holds names in UTF-16. Changing them in place saves compiling it a second time. */
function renamedCode(code: Buffer, id: string): Buffer {
  const [from, to] = [id, strangersId(id)].map((one) =>
    Buffer.from(`${one}:`, "utf16le").subarray(0, -1),
  );
  for (let at = code.indexOf(from); at >= 0; at = code.indexOf(from, at + 1)) to.copy(code, at);
  return code;
}

/** Copies a built mod and its tests into `parent`, and gives the new folder. */
export function copyAsStranger(folder: string, parent: string): string {
  const id = basename(folder);
  const copy = join(parent, strangersId(id));
  const leftBehind = LEFT_BEHIND.map((name) => join(folder, name));
  cpSync(folder, copy, { recursive: true, filter: (path) => !leftBehind.includes(path) });
  for (const name of readdirSync(copy, { recursive: true, encoding: "utf8" })) {
    const path = join(copy, name);
    if (/\.(json|mjs)$/.test(name))
      writeFileSync(path, renamedText(readFileSync(path, "utf8"), id));
  }
  const code = readFileSync(join(folder, "build", `${id}.wasm`));
  writeFileSync(join(copy, "code.wasm"), renamedCode(code, id));
  const manifest = JSON.parse(readFileSync(join(copy, "mod.json"), "utf8"));
  manifest.wasm.module = "code.wasm";
  writeFileSync(join(copy, "mod.json"), JSON.stringify(manifest));
  return copy;
}
