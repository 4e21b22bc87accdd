// Writes zips field by field with Node's zlib, so that a test can set any field wrongly.
import { crc32, deflateRawSync } from "node:zlib";

function fields(...values) {
  return Buffer.concat(
    values.map(([bytes, value]) => {
      const buffer = Buffer.alloc(bytes);
      buffer.writeUIntLE(value, 0, Math.min(bytes, 6));
      return buffer;
    }),
  );
}

export const extraField = (id, data) => Buffer.concat([fields([2, id], [2, data.length]), data]);

/** An entry is `{name, content}`, with any of the header's fields overridden. */
export function makeZip(entries, { comment = "" } = {}) {
  const locals = [];
  const directory = [];
  let offset = 0;
  for (const entry of entries) {
    const content = Buffer.from(entry.content ?? "");
    const name = Buffer.from(entry.name);
    const {
      method = 8,
      flags = 0,
      mode = 0o100644,
      size = content.length,
      crc = crc32(content),
    } = entry;
    const data = entry.data ?? (method === 8 ? deflateRawSync(content) : content);
    const wide = entry.zip64 && extraField(1, fields([8, size], [8, data.length], [8, offset]));
    const extra = wide || (entry.extra ?? Buffer.alloc(0));
    const narrow = (value) => [4, wide ? 0xffff_ffff : value];
    const shared = fields(
      [2, 20],
      [2, flags],
      [2, method],
      [4, 0],
      [4, crc],
      narrow(data.length),
      narrow(size),
      [2, name.length],
    );
    const local = Buffer.concat([fields([4, 0x04034b50]), shared, fields([2, 0]), name, data]);
    const rest = fields([2, extra.length], [6, 0], [4, mode * 0x10000], narrow(offset));
    const header = Buffer.concat([fields([4, 0x02014b50], [2, 0x0314]), shared, rest, name, extra]);
    for (let copy = 0; copy < (entry.copies ?? 1); copy++) directory.push(header);
    locals.push(local);
    offset += local.length;
  }
  const index = Buffer.concat(directory);
  const count = [2, directory.length];
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    count,
    count,
    [4, index.length],
    [4, offset],
    [2, comment.length],
  );
  return Buffer.concat([...locals, index, end, Buffer.from(comment)]);
}
