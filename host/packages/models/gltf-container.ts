// Where a glTF file keeps its JSON and its bytes.
import { leavesPackage } from "../files/paths.ts";

const GLB_MAGIC = "glTF";
const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
// Never contacted: addresses are resolved against it as a browser would resolve them.
const PACKAGE_ROOT = "https://package.invalid/root/";

/** Loaders go by the first bytes, not by the name. */
export function isGlb(bytes: Uint8Array): boolean {
  return GLB_MAGIC.split("").every((letter, index) => bytes[index] === letter.charCodeAt(0));
}

function glbChunks(glb: Uint8Array, type: number): Uint8Array[] {
  const view = new DataView(glb.buffer, glb.byteOffset, glb.length);
  const chunks: Uint8Array[] = [];
  let start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
  while (start <= glb.length && chunks.length < 2) {
    const end = start + view.getUint32(start - 8, true);
    if (view.getUint32(start - 4, true) === type) chunks.push(glb.subarray(start, end));
    start = end + CHUNK_HEADER_BYTES;
  }
  return chunks;
}

/** The format allows one, but loaders differ over which of several they read. At most two. */
export function jsonChunks(model: Uint8Array): Uint8Array[] {
  return isGlb(model) ? glbChunks(model, JSON_CHUNK) : [model];
}

export function binaryChunk(model: Uint8Array): Uint8Array | undefined {
  return isGlb(model) ? glbChunks(model, BINARY_CHUNK)[0] : undefined;
}

export function isEmbedded(uri: string): boolean {
  return /^data:/i.test(uri);
}

export function embeddedBytes(uri: string): Uint8Array {
  return Uint8Array.from(atob(uri.slice(uri.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
}

/** The path in the package that a model's `uri` names, or undefined if it leads outside. */
export function resolveInside(modelPath: string, uri: string): string | undefined {
  const base = PACKAGE_ROOT + modelPath.split("/").map(encodeURIComponent).join("/");
  try {
    const { href } = new URL(uri, base);
    // A second root catches an address that spells out the first.
    const isRelative = new URL(uri, base.replace("/root/", "/other/")).href !== href;
    if (!isRelative || !href.startsWith(PACKAGE_ROOT)) return undefined;
    const path = decodeURIComponent(href.slice(PACKAGE_ROOT.length)).normalize("NFC");
    return leavesPackage(path) ? undefined : path;
  } catch {
    return undefined;
  }
}
