import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { megabytes } from "../../packages/files/limits.ts";
import { MAX_SPOOLED_BYTES, MAX_SPOOLED_UPLOADS } from "../limits.ts";
import { busy, Refusal } from "../refusal.ts";

/** It has no name, so it is gone even if the hub is killed. */
async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `modyard-upload-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await unlink(path);
  return file;
}

async function* chunksOf({ body }: Request): AsyncGenerator<Uint8Array> {
  try {
    // Cancelling would close the connection before the refusal is sent.
    yield* body?.values({ preventCancel: true }) ?? [];
  } catch {
    throw new Refusal("bad-request", "the upload was cut short. Send it again.");
  }
}

/** Uploads arrive side by side, onto disk, and are then in memory one at a time. */
export class Spool {
  readonly #maxUploadBytes: number;
  #uploads = 0;
  #bytes = 0;
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(maxUploadBytes: number) {
    this.#maxUploadBytes = maxUploadBytes;
  }

  async receive<T>(request: Request, use: (zip: Uint8Array) => Promise<T>): Promise<T> {
    this.checkSize(Number(request.headers.get("content-length")));
    if (this.#uploads >= MAX_SPOOLED_UPLOADS) throw busy("the hub is receiving too many uploads");
    this.#uploads++;
    let file: FileHandle | undefined;
    let size = 0;
    try {
      file = await namelessFile();
      for await (const chunk of chunksOf(request)) {
        size += chunk.length;
        this.#bytes += chunk.length;
        this.checkSize(size);
        if (this.#bytes > MAX_SPOOLED_BYTES) throw busy("the hub is receiving too many uploads");
        await file.appendFile(chunk);
      }
      return await this.#inTurn(file, size, use);
    } finally {
      this.#uploads--;
      this.#bytes -= size;
      await file?.close();
    }
  }

  checkSize(bytes: number): void {
    if (bytes <= this.#maxUploadBytes) return;
    const message = `this hub takes zips of at most ${megabytes(this.#maxUploadBytes)}. Make it smaller, or split the mod.`;
    throw new Refusal("too-large", message);
  }

  #inTurn<T>(file: FileHandle, size: number, use: (zip: Uint8Array) => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(async () => {
      const { buffer } = await file.read(Buffer.alloc(size), 0, size, 0);
      return use(buffer);
    });
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
