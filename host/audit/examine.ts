// The stages of an audit, in order.
import { hasErrors, InputError } from "../../kernel/formats/diagnostic.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import type { Bundle } from "../packages/bundle.ts";
import type { Offer } from "../packages/mod/offer.ts";
import { packageHash } from "../packages/mod/pack.ts";
import { readMod } from "../packages/mod/read-mod.ts";
import { checkCode } from "../runtime/check-code.ts";
import type { WorldOptions } from "../runtime/world.ts";
import { changesBetween } from "./changes.ts";
import { conclude, type Draft } from "./conclude.ts";
import { contentsOf, modIn } from "./contents.ts";
import { coverageFindings, permissionFindings } from "./judging/coverage.ts";
import { Evidence } from "./judging/evidence.ts";
import { faultFindings, limitFindings } from "./judging/faults.ts";
import { repeatabilityFindings } from "./judging/repeatability.ts";
import { Rerun } from "./judging/rerun.ts";
import { judgeRestarts, playWithRestarts } from "./judging/restarts.ts";
import { judgeUpgrade, noUpgrade } from "./judging/upgrade.ts";
import { OTHERS_FILES, openSubject, releaseOf, shelfFor } from "./loading/open-zips.ts";
import { loadAlone, type Setting, settingFor } from "./loading/setting.ts";
import { type FirstRun, firstRun } from "./playing/first-run.ts";
import type { Finding, Play } from "./report.ts";
import type { Audit, AuditRequest } from "./request.ts";

export interface ExamineOptions extends Pick<WorldOptions, "clock"> {
  /** Before each stage. `doing` finishes the sentence "It was stopped while ...". */
  onProgress?(doing: string, draft: Draft): unknown;
}

function playOf({ loaded, subject, props }: Setting, run: FirstRun): Play {
  const others = loaded.mods.filter(
    ({ manifest }) => ![subject, props].includes(manifest.value.id),
  );
  return {
    base: loaded.modSet.base,
    mods: others.map((mod) => ({ ...releaseOf(mod), hash: packageHash(mod) })),
    ticks: run.checksums.length,
    hash: run.hash,
    acts: run.tally.counts(),
    systems: [],
    ...run.usage?.summary(),
  };
}

class Examination {
  readonly evidence = new Evidence();
  readonly draft: Draft = { package: null, findings: this.evidence.findings };
  readonly #request: AuditRequest;
  readonly #bundle: Bundle;
  readonly #options: ExamineOptions;

  constructor(request: AuditRequest, bundle: Bundle, options: ExamineOptions) {
    this.#request = request;
    this.#bundle = bundle;
    this.#options = options;
  }

  /** Throws InputError if the package does not load. */
  async run(): Promise<void> {
    const { draft, evidence } = this;
    await this.#begin("opening the zip");
    const offer = openSubject(this.#request.zip, this.#bundle);
    draft.package = { ...releaseOf(offer), title: offer.manifest.value.title };
    await this.#begin("validating the package");
    const { setting, warnings } = this.#load(offer);
    evidence.add(warnings);
    draft.contents = contentsOf(setting.loaded, setting.subject);
    evidence.add(permissionFindings(draft.contents.permissions));
    await this.#play(setting);
    if (this.#request.previous) await this.#compare(setting, this.#request.previous);
  }

  #begin(doing: string): unknown {
    return this.#options.onProgress?.(doing, this.draft);
  }

  #load(offer: Offer): { setting: Setting; warnings: Finding[] } {
    const shelf = shelfFor(offer, this.#request.dependencies ?? [], this.#bundle);
    const alone = loadAlone([offer], shelf, this.#bundle);
    const warnings = alone.warnings.filter(({ file }) => !OTHERS_FILES.test(file));
    const setting = settingFor(offer, shelf, alone);
    const refusals = checkCode(setting.loaded.modSet);
    if (hasErrors(refusals)) throw new InputError([...refusals, ...warnings]);
    return { setting, warnings };
  }

  async #play(setting: Setting): Promise<void> {
    const { draft, evidence } = this;
    const { loaded, subject } = setting;
    await this.#begin("playing it");
    await loadPhysics();
    const run = firstRun(setting, { clock: this.#options.clock });
    draft.play = playOf(setting, run);
    draft.contents = contentsOf(loaded, subject, run.usage?.capabilities);
    const judge = (findings: Finding[]): Promise<void> =>
      evidence.addRecorded(findings, "play.myrec", async () => {
        await this.#begin("recording the failure");
        return new Rerun(loaded.modSet, run).record(loaded, run.checksums.length);
      });

    await judge([...faultFindings(setting, run.mods), ...limitFindings(setting, run)]);
    if (evidence.hasErrors) return;
    evidence.add(coverageFindings(setting, run));
    await this.#begin("playing it again, through saves and restarts");
    // For most mods one more run shows all three. If it differs, a run with no restarts tells why.
    const restarted = run.usage && playWithRestarts(setting, run);
    if (restarted || !run.usage) await judge(repeatabilityFindings(setting, run));
    if (restarted && !evidence.hasErrors) await judgeRestarts(setting, run, restarted, evidence);
    restarted?.rerun.world.release();
  }

  /** Whatever is wrong with the previous version is not this one's fault. */
  async #compare(setting: Setting, zip: Uint8Array): Promise<void> {
    const { loaded, subject } = setting;
    await this.#begin("trying a save of the previous version");
    try {
      const offer = openSubject(zip, this.#bundle);
      const { id } = offer.manifest.value;
      if (id !== subject) return this.evidence.add([noUpgrade(`that is another mod, "${id}".`)]);
      // Even if it no longer loads, such as for the lack of a dependency.
      this.draft.changes = changesBetween(readMod(offer).mod, modIn(loaded, subject));
      if (this.evidence.hasErrors) return;
      await judgeUpgrade(setting, this.#load(offer).setting, this.evidence);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const first = error.diagnostics.find(({ severity }) => severity === "error");
      this.evidence.add([noUpgrade(`${first?.message}`)]);
    }
  }
}

/** The audit itself, on this thread and under no caps. */
export async function examine(
  request: AuditRequest,
  bundle: Bundle,
  options: ExamineOptions = {},
): Promise<Audit> {
  const examination = new Examination(request, bundle, options);
  const { draft, evidence } = examination;
  try {
    await examination.run();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    evidence.add(error.diagnostics);
  }
  return { report: conclude(draft), recordings: evidence.recordings };
}
