// Decides from manifests alone which releases a world loads, and in what order.
import { type Diagnostic, fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile, ModManifest } from "../../../kernel/formats/documents.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import type { Bundle } from "../bundle.ts";
import { diagnosticAt } from "../documents/parse.ts";
import type { Offer, Shelf } from "../mod/offer.ts";
import { checkRange } from "../mod/versions.ts";
import { Problems } from "../problems.ts";
import { type Explanation, explain } from "../resolve/explain.ts";
import type { Problem, Request } from "../resolve/problem.ts";
import { resolve } from "../resolve/resolve.ts";
import { Candidates } from "./candidates.ts";
import { orderMods } from "./order-mods.ts";
import type { Verdicts } from "./verdicts.ts";
import { parseRequest, type WorldFile } from "./world-file.ts";

const MAX_REASONS = 20;

export interface WorldInput {
  world: WorldFile;
  shelf: Shelf;
  bundle: Bundle;
  /** Its versions are kept wherever they still fit. */
  lock?: { mods: readonly Pick<Lockfile["mods"][number], "id" | "version" | "source">[] };
  /** Absent if the world has no hub, or the hub has not been heard from. */
  verdicts?: Verdicts;
  /** Reads a file by its path from the world's folder, if there is one. */
  readBeside?(path: string): Uint8Array | undefined;
}

/** Each request, with the pointer to where the world makes it. */
function requestsOf(world: WorldFile, problems: Problems): Map<Request, string> {
  const requests = new Map<Request, string>();
  const listed = new Set<string>();
  world.value.mods.forEach((entry, index) => {
    const request = parseRequest(entry);
    const pointer = `/mods/${index}`;
    problems.add(checkRange(world, pointer, request.range));
    if (listed.has(request.id)) {
      const message = `"${request.id}" is listed twice. It loads once; remove one entry.`;
      problems.add([diagnosticAt(world, pointer, "listed-twice", message, "warning")]);
    }
    listed.add(request.id);
    requests.set(request, pointer);
  });
  const { base, build } = world.value;
  for (const id of new Set([CORE_MOD, build === undefined ? namespaceOf(base) : CORE_MOD])) {
    if (!listed.has(id)) requests.set({ id, range: "*" }, "/base");
  }
  return requests;
}

class Chooser {
  readonly #input: WorldInput;
  readonly #candidates: Candidates;
  readonly #requests: Map<Request, string>;

  constructor(input: WorldInput, candidates: Candidates, requests: Map<Request, string>) {
    this.#input = input;
    this.#candidates = candidates;
    this.#requests = requests;
  }

  /** After a failure the requests behind it are set aside, to find the world's other failures. */
  choose(): Offer[] {
    const { world, bundle, lock } = this.#input;
    const problem: Problem<ModManifest> = {
      requests: [...this.#requests.keys()],
      releasesOf: (id) => this.#candidates.releasesOf(id),
      engine: bundle.engine,
      locked: new Map(lock?.mods.map(({ id, version }) => [id, version])),
    };
    // By the mod at fault, so that a cause which several requests share is told once.
    const reasons = new Map<string, readonly Diagnostic[]>();
    for (let attempt = 0; attempt < MAX_REASONS; attempt++) {
      const resolution = resolve(problem);
      if (resolution.outcome === "solved") {
        if (reasons.size > 0) break;
        return [...resolution.releases.values()].map((one) => this.#candidates.offerOf(one));
      }
      if (resolution.outcome === "too-hard") {
        const message =
          "these mods' version ranges are too tangled to resolve. " +
          "Narrow them with `id@range`, or remove old versions.";
        throw new InputError([fileError(world.file, "too-tangled", message)]);
      }
      const { where, advice } = this.#input.shelf;
      const context = { where, advice, knownIds: this.#candidates.ids() };
      const explanation = explain(resolution.facts, problem, context);
      const { cause } = explanation;
      const key = cause.kind === "engine" ? `engine ${cause.releases[0].id}` : cause.target;
      if (!reasons.has(key)) reasons.set(key, this.#report(explanation));
      const blamed = new Set(resolution.facts.map((fact) => "request" in fact && fact.request));
      problem.requests = problem.requests.filter((request) => !blamed.has(request));
    }
    throw new InputError([...reasons.values()].flat());
  }

  #report({ code, message, cause }: Explanation<ModManifest>): readonly Diagnostic[] {
    const isMissing = code === "missing-mod" || code === "missing-version";
    const broken = isMissing && "target" in cause ? this.#candidates.blameBroken(cause.target) : [];
    if (broken.length > 0) return broken;
    if (cause.kind === "request") {
      return [
        diagnosticAt(this.#input.world, this.#requests.get(cause.request) ?? "", code, message),
      ];
    }
    const { manifest } = this.#candidates.offerOf(cause.releases[0]);
    const pointer = cause.kind === "engine" ? "/engine" : `/${cause.kind}/${cause.target}`;
    return [diagnosticAt(manifest, pointer, code, message)];
  }
}

/** In load order. Throws InputError with everything in `problems` if there is no such choice. */
export function chooseMods(input: WorldInput, problems = new Problems()): Offer[] {
  const { world, shelf, bundle, lock } = input;
  const requests = requestsOf(world, problems);
  for (const offer of shelf.offers) problems.attempt(() => problems.add(bundle.checkName(offer)));
  problems.stopOnError();

  const candidates = new Candidates(shelf, bundle, lock);
  const chosen = problems.attempt(() => new Chooser(input, candidates, requests).choose()) ?? [];
  problems.add(candidates.warnings(chosen));
  problems.stopOnError();

  const ordered = orderMods(chosen, problems);
  problems.stopOnError();
  return ordered;
}
