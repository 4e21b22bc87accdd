import { type Diagnostic, hasErrors, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { BuildId } from "../../client/dev/messages.ts";
import type { Target } from "../../disk/find-target.ts";
import { openMod } from "../../disk/open-world.ts";
import { hashBytes, hashRecord } from "../../packages/hash.ts";
import { modulePath, needsCompiling } from "../../packages/mod/code.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import { packageHash } from "../../packages/mod/pack.ts";
import { withCode } from "../../packages/mod/read-source.ts";
import type { ModCode } from "../../packages/mod-set.ts";
import { codeOf, type LoadedWorld } from "../../packages/world/activate.ts";
import { checkCode } from "../../runtime/check-code.ts";
import { withNewCode } from "../../runtime/reload/with-code.ts";
import { compileLazily, requireSoundCode } from "../packages/toolchain.ts";

export interface ModBuild extends BuildId {
  loaded: LoadedWorld;
  code: ModCode | undefined;
  warnings: Diagnostic[];
  notes: string[];
}

export interface BuilderOptions {
  cwd: string;
  /** The world to play in. The default is an empty plane. */
  world?: string;
  /** Mods to load as well. */
  with?: string[];
}

function codeHashOf(code: ModCode | undefined): string {
  const sourceMap = new TextEncoder().encode(code?.sourceMap);
  return code ? hashRecord([hashBytes(code.bytes), hashBytes(sourceMap)]) : "";
}

function dataHashOf({ world, mods, bundle }: LoadedWorld, subject: Mod): string {
  const module = modulePath(subject.manifest.value);
  const data = [...subject.content].filter(([path]) => path !== module && path !== `${module}.map`);
  const others = mods.filter(
    (mod) => mod !== subject && mod.files !== bundle.offers.get(mod.manifest.value.id)?.files,
  );
  const own = packageHash({ ...subject, content: new Map(data) });
  return hashRecord([world.value, own, others.map(packageHash)]);
}

/** Builds one mod again and again, and does no more each time than its changes need. */
export class ModBuilder {
  readonly #target: Target;
  readonly #options: BuilderOptions;
  /** The latest build, as long as nothing but source code has changed since. */
  #checked: ModBuild | undefined;

  constructor(target: Target, options: BuilderOptions) {
    this.#target = target;
    this.#options = options;
  }

  /** Throws InputError. */
  async build(isOnlyCode: boolean): Promise<ModBuild> {
    if (!isOnlyCode) this.#checked = undefined;
    const checked = this.#checked;
    const subject = checked?.loaded.mods.find(({ manifest }) => manifest.value.id === checked.mod);
    const canSkipData = checked && subject && needsCompiling(subject);
    this.#checked = canSkipData ? await this.#buildCode(checked, subject) : await this.#buildAll();
    return this.#checked;
  }

  async #buildAll(): Promise<ModBuild> {
    const { cwd, world, with: extraMods } = this.#options;
    const options = { cwd, extraMods, within: world, compile: compileLazily };
    const loaded = await openMod(this.#target, options);
    const { subject, notes } = loaded;
    const code = codeOf(subject);
    return {
      mod: subject.manifest.value.id,
      dataHash: dataHashOf(loaded, subject),
      codeHash: codeHashOf(code),
      loaded,
      code,
      warnings: await requireSoundCode(loaded),
      notes,
    };
  }

  async #buildCode(earlier: ModBuild, subject: Mod): Promise<ModBuild> {
    const warnings = await compileLazily({
      folder: this.#target.path,
      manifest: subject.manifest.value,
      catalogue: earlier.loaded.modSet.catalogue,
    });
    const code = codeOf(withCode(subject).mod) as ModCode;
    const loaded = withNewCode(earlier.loaded, earlier.mod, code);
    const refusals = checkCode(loaded.modSet);
    if (hasErrors(refusals)) throw new InputError(refusals);
    return { ...earlier, codeHash: codeHashOf(code), loaded, code, warnings: warnings ?? [] };
  }
}
