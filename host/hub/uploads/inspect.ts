import { type Diagnostic, hasErrors } from "../../../kernel/formats/diagnostic.ts";
import { diagnosticAt } from "../../packages/documents/parse.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import { isSource, openOffer } from "../../packages/mod/offer.ts";
import { packMod } from "../../packages/mod/pack.ts";
import { readMod } from "../../packages/mod/read-mod.ts";
import { Problems } from "../../packages/problems.ts";
import { zipFiles } from "../../packages/zip/read-zip.ts";

const MAX_DIAGNOSTICS = 20;

/** An upload that matches its hashes and, if it has one, its signature. */
export interface Intact {
  manifest: HubRelease["manifest"];
  hash: string;
  signer?: string;
  /** Packed anew. The signature does not cover litter, so none may be served under it. */
  zip: Uint8Array;
}

export type Inspection = Intact | { diagnostics: Diagnostic[] };

/** It may take seconds, and hundreds of megabytes. */
export function inspectUpload(zip: Uint8Array): Inspection {
  const problems = new Problems();
  const intact = problems.attempt((): Intact | undefined => {
    const offer = openOffer(zipFiles("upload", zip, ""));
    if (isSource(offer)) {
      const message = "this is a source, and a hub takes only packages. Run `modyard pack` on it.";
      problems.add([diagnosticAt(offer.manifest, "", "not-a-package", message)]);
      return undefined;
    }
    const { mod, diagnostics } = readMod(offer);
    problems.add(diagnostics);
    if (hasErrors(diagnostics)) return undefined;
    const { content: _, ...manifest } = mod.manifest.value;
    return { manifest, signer: mod.signature?.signer, ...packMod(mod) };
  });
  const errors = problems.diagnostics.filter(({ severity }) => severity === "error");
  return intact ?? { diagnostics: errors.slice(0, MAX_DIAGNOSTICS) };
}
