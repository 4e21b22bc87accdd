import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ParsedFile } from "../documents/parse.ts";
import type { FileSet } from "../files/mod-files.ts";
import type { Offer } from "./offer.ts";

/** A mod whose files have been read. */
export interface Mod extends Offer {
  /** Every file of its package but the manifest and the signature. */
  content: FileSet;
  /** By path: the files of `content` that are documents. Their shape is not yet checked. */
  documents: ReadonlyMap<string, ParsedFile>;
  /** Its `mod.sig`, and the public key under which that verifies. */
  signature?: { file: Uint8Array; signer: string };
}

/** After an error the mod lacks the files at fault, and is good only for finding more errors. */
export interface ModReading {
  mod: Mod;
  diagnostics: Diagnostic[];
}
