// Buffer views that are packed with meshopt, as gltfpack and the map generators write them.
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { BadAsset } from "../problems.ts";
import type { GltfFile, PackedView } from "./gltf-file.ts";

const MODES = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
const MAX_STRIDE_BYTES = 256;

function isWithin(value: number, high: number): boolean {
  return Number.isInteger(value) && value >= 1 && value <= high;
}

/** `reserve` is told how many bytes will be made before they are, and may throw. */
export async function unpackView(
  file: GltfFile,
  view: PackedView,
  reserve: (bytes: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const { count, byteStride, mode, filter } = view;
  const isSized =
    isWithin(count, Number.MAX_SAFE_INTEGER) && isWithin(byteStride, MAX_STRIDE_BYTES);
  if (!isSized || !MODES.includes(mode)) {
    throw new BadAsset("its meshopt compression is damaged. Export it again.");
  }
  const packed = file.bytesOf(view);
  reserve(count * byteStride + packed.length);
  const bytes = new Uint8Array(count * byteStride);
  await MeshoptDecoder.ready;
  MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
  return bytes;
}
