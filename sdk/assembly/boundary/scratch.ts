const FIRST_CHUNK_BYTES: usize = 4096;
/** A chunk starts with the address of the chunk before it, padded to keep 16-byte alignment. */
const HEADER_BYTES: usize = 16;

let cursor: usize = 0;
let limit: usize = 0;
let chunk: usize = 0;
let totalBytes: usize = 0;
/** 0 during start-up, then different for each system call. */
let callNumber: u32 = 0;

function addChunk(neededBytes: usize): usize {
  const size = max(max(neededBytes + HEADER_BYTES, totalBytes), FIRST_CHUNK_BYTES);
  const added = heap.alloc(size);
  store<usize>(added, chunk);
  chunk = added;
  totalBytes += size;
  limit = added + size;
  return added + HEADER_BYTES;
}

/** Swaps several chunks for one as large, so that a steady system soon stops allocating. */
function mergeChunks(): void {
  const size = totalBytes;
  while (chunk !== 0) {
    const previous = load<usize>(chunk);
    heap.free(chunk);
    chunk = previous;
  }
  totalBytes = 0;
  addChunk(size - HEADER_BYTES);
}

/**
 * Memory that lasts for one system call: columns from the host, vectors, and other temporaries.
 * It is not garbage, so the collector never runs on its account. What start-up code takes is kept.
 */
export class Scratch {
  @inline static get callNumber(): u32 {
    return callNumber;
  }

  @inline static allocate(bytes: usize): usize {
    const size = (bytes + 15) & ~15;
    let pointer = cursor;
    if (size >= limit - pointer) pointer = addChunk(size);
    cursor = pointer + size;
    return pointer;
  }

  /** Gives back an allocation and all that followed it. */
  static rewind(pointer: usize): void {
    if (pointer > chunk && pointer < limit) cursor = pointer;
  }

  @inline static beginCall(): void {
    if (callNumber++ === 0) {
      chunk = cursor = limit = totalBytes = 0;
    } else if (chunk !== 0) {
      if (load<usize>(chunk) !== 0) mergeChunks();
      cursor = chunk + HEADER_BYTES;
    }
  }
}

/** Exported as `cabi_realloc`. */
export function reallocate(old: usize, oldBytes: usize, _alignment: usize, bytes: usize): usize {
  const pointer = Scratch.allocate(bytes);
  if (oldBytes !== 0) memory.copy(pointer, old, min(oldBytes, bytes));
  return pointer;
}
