// The two ways in which Windows tools change a text file without changing its text.

const CARRIAGE_RETURN = 0x0d;
const LINE_FEED = 0x0a;
const TEXT_ENDING =
  /\.(?:json|geojson|gltf|map|md|txt|csv|svg|ts|rs|c|h|wit|wat|toml|lock|ya?ml)$/i;
const TEXT_NAME = /(?:^|\/)(?:LICEN[CS]E|README|NOTICE|COPYING|AUTHORS|CHANGELOG)$/i;

export function isTextFile(path: string): boolean {
  return TEXT_ENDING.test(path) || TEXT_NAME.test(path);
}

export function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

/** The same array if there is no carriage return in it. */
export function withLineFeeds(bytes: Uint8Array): Uint8Array {
  if (!bytes.includes(CARRIAGE_RETURN)) return bytes;
  const result = new Uint8Array(bytes.length);
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    const endsLine = bytes[index] === CARRIAGE_RETURN && bytes[index + 1] === LINE_FEED;
    if (!endsLine) result[length++] = bytes[index];
  }
  return result.subarray(0, length);
}

/** The form in which manifests, locks, keys and signatures are written. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function jsonBytes(value: unknown): Uint8Array {
  return new TextEncoder().encode(jsonText(value));
}
