// An archive on another thread. Node and the browser each supply the thread and its port.
import { type Diagnostic, InputError } from "../../../kernel/formats/diagnostic.ts";
import { type Archive, MemoryArchive, type Packed } from "./archive.ts";

export interface Port {
  send(message: unknown, transfer: ArrayBuffer[]): void;
  listen<Message>(onMessage: (message: Message) => void): void;
}

type Request = { name: keyof Archive; argument: unknown };

/** One for each request, in order. */
type Reply = { value?: Packed; refusal?: readonly Diagnostic[]; failure?: string };

/** Runs on the archive's thread. */
export function serveArchive(port: Port): void {
  const archive = new MemoryArchive();
  port.listen(({ name, argument }: Request) => {
    try {
      const value = archive[name](argument as never) as Packed | undefined;
      port.send({ value } satisfies Reply, value ? [value.file.buffer as ArrayBuffer] : []);
    } catch (error) {
      const reply: Reply =
        error instanceof InputError ? { refusal: error.diagnostics } : { failure: String(error) };
      port.send(reply, []);
    }
  });
}

export function archiveAt(port: Port): Archive {
  const waiting: ((reply: Reply) => void)[] = [];
  port.listen((reply: Reply) => waiting.shift()?.(reply));
  async function call<T>(request: Request, transfer: ArrayBuffer[] = []): Promise<T> {
    port.send(request, transfer);
    const { value, refusal, failure } = await new Promise<Reply>((take) => waiting.push(take));
    if (refusal) throw new InputError(refusal);
    if (failure) throw new Error(failure);
    return value as T;
  }
  return {
    clear: (keepTicks) => call<void>({ name: "clear", argument: keepTicks }),
    add(segment) {
      const buffers = [...segment.keyframe.values()].map(({ buffer }) => buffer as ArrayBuffer);
      return call<void>({ name: "add", argument: segment }, buffers);
    },
    pack: (provenance) => call<Packed>({ name: "pack", argument: provenance }),
  };
}
