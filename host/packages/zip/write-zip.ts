import { Zip, ZipDeflate } from "fflate";
import { type FileSet, sortedFiles } from "../files/mod-files.ts";

/** The same files give the same bytes: fflate, unlike a system's zlib, is the same everywhere. */
export function writeZip(files: FileSet): Uint8Array {
  // A zip stores local time, so a date made from local parts is the same in every time zone.
  const mtime = new Date(1980, 0, 2, 12);
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, bytes] of sortedFiles(files)) {
    const entry = new ZipDeflate(path, { level: 6 });
    entry.mtime = mtime;
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();

  const result = new Uint8Array(chunks.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    result.set(chunk, offset);
    offset += chunk.length;
  }
  return result;
}
