import type { Bundle } from "../packages/bundle.ts";
import { isSource, openOffer, stockShelf } from "../packages/mod/offer.ts";
import { manifestHash } from "../packages/mod/read-package.ts";
import { Problems } from "../packages/problems.ts";
import { activate } from "../packages/world/activate.ts";
import { flatWorldWith } from "../packages/world/flat-world.ts";
import { planWorld } from "../packages/world/plan-world.ts";
import { zipFiles } from "../packages/zip/read-zip.ts";
import { checkCode } from "../runtime/check-code.ts";
import { conclude, type Draft } from "./conclude.ts";
import type { Audit, AuditRequest } from "./request.ts";

export interface ExamineOptions {
  /** Before each stage. `doing` finishes the sentence "It was stopped while ...". */
  onProgress?(doing: string, draft: Draft): unknown;
}

/** The audit itself, on this thread and under no caps. */
export async function examine(
  { zip, dependencies = [] }: AuditRequest,
  bundle: Bundle,
  { onProgress }: ExamineOptions = {},
): Promise<Audit> {
  const problems = new Problems();
  const draft: Draft = { package: null, findings: problems.diagnostics };
  await onProgress?.("reading the package", draft);
  problems.attempt(() => {
    const offer = openOffer(zipFiles("package.zip", zip, ""));
    const { id, version, title } = offer.manifest.value;
    if (!isSource(offer))
      draft.package = { id, version, hash: manifestHash(offer.manifestBytes), title };
    const shelf = stockShelf(dependencies.map((one) => ["", () => zipFiles("dependency", one)]));
    shelf.offers.push(offer);
    problems.add(
      checkCode(activate(planWorld(flatWorldWith([offer], shelf, bundle).input)).modSet),
    );
  });
  return { report: conclude(draft), recordings: new Map() };
}
