// What a save says of the mods that it was made with. It is not the lock, which also says where
// each mod was found: a folder in Node and its zip in a browser are the same mod here.

import { utf8ToBytes } from "@noble/hashes/utils.js";
import crc32 from "crc-32";
import { CONTENT_KINDS } from "../../../kernel/formats/kinds.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { listOf, record, text } from "../../../kernel/formats/shapes.ts";
import type { Catalogue } from "../../packages/catalogue/catalogue.ts";
import { hashBytes, hashRecord } from "../../packages/hash.ts";
import { rulesHashOf } from "../../packages/lock/make-lock.ts";
import type { ActiveMod, ModSet } from "../../packages/mod-set.ts";
import { ENGINE_ID } from "./engine.ts";

/** All but `id` and `version` are digests. */
export interface SavedMod {
  id: string;
  version: string;
  code: string;
  /** Of its documents, and of the models that colliders may come from. */
  content: string;
  settings: string;
  /** Of its capabilities, claims, limits, dependencies and role. */
  permissions: string;
}

export interface Manifest {
  engine: string;
  base: string;
  rules: string;
  /** In load order. */
  mods: SavedMod[];
}

const MAX_MODS = 4096;
const DIGEST_DIGITS = 16;
const MODEL_FILE = /\.(glb|gltf|bin)$/i;
const word = text();

export const manifestShape = record<Manifest>({
  engine: word,
  base: word,
  rules: word,
  mods: listOf(
    record<SavedMod>({
      id: word,
      version: word,
      code: word,
      content: word,
      settings: word,
      permissions: word,
    }),
    MAX_MODS,
  ),
});

// Keyed by what a hot reload replaces, so that nothing is hashed twice and nothing goes stale.
const codeDigests = new WeakMap<Uint8Array, string>();
const contentDigests = new WeakMap<Catalogue, Map<string, string>>();

function shortened(hash: string): string {
  return hash.slice(-DIGEST_DIGITS);
}

function codeDigestOf({ code }: ActiveMod): string {
  if (!code) return "";
  if (!codeDigests.has(code.bytes)) codeDigests.set(code.bytes, shortened(hashBytes(code.bytes)));
  return codeDigests.get(code.bytes) as string;
}

/** A town's models are megabytes, and CRC-32 is far quicker than SHA-256 in JavaScript. */
function modelSumsOf({ content = new Map() }: ActiveMod): [string, number, number][] {
  const models = [...content].filter(([path]) => MODEL_FILE.test(path));
  return models.map(([path, bytes]) => [path, bytes.length, crc32.buf(bytes)]);
}

function contentDigestsOf({ catalogue, mods }: ModSet): Map<string, string> {
  const known = contentDigests.get(catalogue);
  if (known) return known;
  const parts = new Map<string, unknown[]>(mods.map((mod) => [mod.id, modelSumsOf(mod).sort()]));
  for (const document of CONTENT_KINDS.flatMap((kind) => catalogue.ofKind(kind))) {
    parts.get(namespaceOf(document.id))?.push(document);
  }
  const digests = new Map<string, string>();
  for (const [id, own] of parts) {
    digests.set(id, shortened(hashBytes(utf8ToBytes(JSON.stringify(own)))));
  }
  contentDigests.set(catalogue, digests);
  return digests;
}

export function manifestOf(modSet: ModSet): Manifest {
  const mods = modSet.mods.map((mod) => {
    const { id, version, settings, capabilities, provides, limits, dependencies, inherits } = mod;
    const role = mod.isGamemode ? "gamemode" : undefined;
    return {
      id,
      version,
      code: codeDigestOf(mod),
      content: contentDigestsOf(modSet).get(id) ?? "",
      settings: shortened(hashRecord(Object.fromEntries(settings))),
      permissions: shortened(
        hashRecord({ capabilities, provides, limits, dependencies, inherits, role }),
      ),
    };
  });
  return { engine: ENGINE_ID, base: modSet.base, rules: shortened(rulesHashOf(modSet)), mods };
}
