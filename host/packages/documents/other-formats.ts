// Files that get named where JSON is wanted, known by their first bytes.

const REPACK = "A mod must be a folder or a zip, so unpack it.";

const FORMATS: [start: string, explanation: string][] = [
  ["PK\x03\x04", 'a zip. If it holds a mod, give it a name that ends in ".zip".'],
  ["\x1f\x8b", `a gzip archive. ${REPACK}`],
  ["7z\xbc\xaf", `a 7-Zip archive. ${REPACK}`],
  ["Rar!", `a RAR archive. ${REPACK}`],
  ["\0asm", 'a WebAssembly module. Name the folder of the mod that lists it in "wasm.module".'],
  ["MODYARD", "a save or a recording. Use `modyard run --load` or `modyard replay`."],
];

/** What the file is, and what to do with it, if it is plainly not JSON. */
export function explainOtherFormat(bytes: Uint8Array): string | undefined {
  const first = String.fromCharCode(...bytes.subarray(0, 8));
  const format = FORMATS.find(([start]) => first.startsWith(start));
  return format && `this is not JSON, but ${format[1]}`;
}
