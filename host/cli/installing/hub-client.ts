// Reading from a hub. Only its list of approvals is signed: the rest is a hint until a package has
// been held to that list.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { listOf, optional, type Shape, ShapeError, text } from "../../../kernel/formats/shapes.ts";
import { acceptApprovals } from "../../disk/home/known-hubs.ts";
import {
  type HubPackage,
  openPinned,
  type Pinned,
  readCached,
} from "../../disk/home/package-cache.ts";
import { MAX_DOCUMENT_BYTES, parseDocument } from "../../packages/documents/parse.ts";
import { MAX_ZIP_BYTES } from "../../packages/files/limits.ts";
import { MANIFEST_FILE, type ModFiles, memoryFiles } from "../../packages/files/mod-files.ts";
import { HUB_PATHS } from "../../packages/hub/api.ts";
import type { Approvals } from "../../packages/hub/approvals.ts";
import { hubLocation, type Offer, stockShelf } from "../../packages/mod/offer.ts";
import { Problems } from "../../packages/problems.ts";
import { askHub, PATIENCE_MS } from "./hub-request.ts";

const PAGE_SIZE = 20;

interface ListedRelease {
  hash: string;
  manifest: unknown;
}

/** A newer hub may say more, so other keys are passed over. */
const releases = listOf((value): ListedRelease => {
  const { hash, manifest } = Object(value);
  return { hash: text()(hash), manifest };
});

function manifestAlone(location: string, { manifest }: ListedRelease): ModFiles {
  return memoryFiles(location, [[MANIFEST_FILE, JSON.stringify(manifest ?? null)]]);
}

/** Every method throws InputError. */
export class HubClient {
  readonly address: string;
  readonly #patienceMs: number;

  constructor(address: string, patienceMs = PATIENCE_MS) {
    this.address = address;
    this.#patienceMs = patienceMs;
  }

  /** Verified, held to this machine's pin, and kept. */
  async approvals(): Promise<Approvals> {
    const bytes = await this.#get(HUB_PATHS.approvals, "its list of approvals");
    return acceptApprovals(this.address, bytes);
  }

  /** For each package hash, a stand-in for the package that holds only its manifest. */
  async manifestsOf(id: string): Promise<Map<string, ModFiles>> {
    const listed = await this.#json(HUB_PATHS.mod(id), `the versions of "${id}"`, (value) =>
      releases(Object(value).releases),
    );
    return new Map(listed.map((one) => [one.hash, manifestAlone(hubLocation(id), one)]));
  }

  /** A mod whose manifest this Modyard cannot read is left out. */
  async search(query: string, after?: string): Promise<{ offers: Offer[]; next?: string }> {
    const parameters = new URLSearchParams({ q: query, limit: String(PAGE_SIZE) });
    if (after !== undefined) parameters.set("after", after);
    const { mods, next } = await this.#json(
      `${HUB_PATHS.mods}?${parameters}`,
      "a search",
      (value) => ({
        mods: releases(Object(value).mods).slice(0, PAGE_SIZE),
        next: optional(text())(Object(value).next),
      }),
    );
    const { offers } = stockShelf(mods.map((one) => ["", () => manifestAlone("", one)]));
    return { offers, next };
  }

  /** From the cache if it has a good copy. What is downloaded is verified, and not yet cached. */
  async obtain(pinned: Pinned): Promise<HubPackage & { isNew: boolean }> {
    const cached = new Problems().attempt(() => readCached(pinned));
    if (cached) return { ...cached, isNew: false };
    const what = `"${pinned.id}" ${pinned.version}`;
    const opened = openPinned(
      pinned,
      await this.#get(HUB_PATHS.blob(pinned.hash), what, MAX_ZIP_BYTES),
    );
    if (typeof opened !== "string") return { ...opened, isNew: true };
    const message = `what the hub sent is not ${what} as it was published. ${opened} Try again later, or tell the hub's operator.`;
    throw new InputError([fileError(this.address, "tampered-package", message)]);
  }

  #get(path: string, what: string, maxBytes = MAX_DOCUMENT_BYTES): Promise<Uint8Array> {
    return askHub({ address: this.address, path, what, maxBytes, patienceMs: this.#patienceMs });
  }

  async #json<Value>(path: string, what: string, shape: Shape<Value>): Promise<Value> {
    const { parsed } = parseDocument(this.address, await this.#get(path, what));
    try {
      return shape(parsed?.value);
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      const message = `the hub's answer for ${what} cannot be understood. Try again later, or tell its operator.`;
      throw new InputError([fileError(this.address, "bad-answer", message)]);
    }
  }
}
