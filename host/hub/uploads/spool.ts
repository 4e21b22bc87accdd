import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { megabytes } from "../../packages/files/limits.ts";
import {
  type HubLimits,
  MAX_SPOOLED_BYTES,
  MAX_SPOOLED_BYTES_PER_ADDRESS,
  MAX_SPOOLED_UPLOADS,
} from "../limits.ts";
import { busy, Refusal } from "../refusal.ts";

type SpoolLimits = Pick<HubLimits, "maxUploadBytes" | "uploadsPerMinute">;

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

/** What some uploads take of the spool. */
interface Load {
  uploads: number;
  bytes: number;
}

/** Uploads arrive side by side, onto disk, and are then in memory one at a time. */
export class Spool {
  readonly #limits: SpoolLimits;
  readonly #total: Load = { uploads: 0, bytes: 0 };
  readonly #bySender = new Map<string, Load>();
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(limits: SpoolLimits) {
    this.#limits = limits;
  }

  /** `sender` is the address whose share it takes. A moderator's upload has none. */
  async receive<T>(
    request: Request,
    sender: string | undefined,
    use: (zip: Uint8Array) => Promise<T>,
  ): Promise<T> {
    this.checkSize(Number(request.headers.get("content-length")));
    let file: FileHandle | undefined;
    let size = 0;
    try {
      this.#count(sender, { uploads: 1, bytes: 0 });
      this.#checkRoom(sender);
      file = await namelessFile();
      for await (const chunk of chunksOf(request)) {
        size += chunk.length;
        this.#count(sender, { uploads: 0, bytes: chunk.length });
        this.checkSize(size);
        this.#checkRoom(sender);
        await file.appendFile(chunk);
      }
      return await this.#inTurn(file, size, use);
    } finally {
      this.#count(sender, { uploads: -1, bytes: -size });
      await file?.close();
    }
  }

  checkSize(bytes: number): void {
    const { maxUploadBytes } = this.#limits;
    if (bytes <= maxUploadBytes) return;
    const message = `this hub takes zips of at most ${megabytes(maxUploadBytes)}. Make it smaller, or split the mod.`;
    throw new Refusal("too-large", message);
  }

  #count(sender: string | undefined, change: Load): void {
    const own = this.#loadOf(sender);
    for (const load of [this.#total, own]) {
      load.uploads += change.uploads;
      load.bytes += change.bytes;
    }
    if (sender === undefined) return;
    if (own.uploads > 0) this.#bySender.set(sender, own);
    else this.#bySender.delete(sender);
  }

  #loadOf(sender: string | undefined): Load {
    const known = sender === undefined ? undefined : this.#bySender.get(sender);
    return known ?? { uploads: 0, bytes: 0 };
  }

  /** The rate alone would let slow uploads from one address pile up, and shut out everyone else. */
  #checkRoom(sender: string | undefined): void {
    const own = this.#loadOf(sender);
    if (own.uploads > this.#limits.uploadsPerMinute || own.bytes > MAX_SPOOLED_BYTES_PER_ADDRESS) {
      const message = "too many uploads from your address are under way. Let those end first.";
      throw new Refusal("rate-limited", message, { retryAfterSeconds: 60 });
    }
    const { uploads, bytes } = this.#total;
    if (uploads > MAX_SPOOLED_UPLOADS || bytes > MAX_SPOOLED_BYTES) {
      throw busy("the hub is receiving too many uploads");
    }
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
