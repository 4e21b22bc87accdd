// What a mod must not only ask for but also be granted by the world.
import {
  CAPABILITIES,
  CAPABILITIES_NEEDING_A_GRANT,
  type Capability,
} from "../../../kernel/formats/capabilities.ts";
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest, WorldDocument } from "../../../kernel/formats/documents.ts";
import { diagnosticAt, type ParsedFile } from "../documents/parse.ts";
import { own } from "../documents/pointer.ts";
import type { WorldFile } from "./world-file.ts";

const PROVIDES = "provides:";

/** A permission is a capability, or `provides:` and a core name. */
export function permissionsOf(mod: { capabilities: string[]; provides: string[] }): string[] {
  return [...mod.capabilities, ...mod.provides.map((name) => PROVIDES + name)];
}

export function permissionSentence(permission: string): string {
  if (!permission.startsWith(PROVIDES)) return CAPABILITIES[permission as Capability];
  return `Decide how "${permission.slice(PROVIDES.length)}" behaves, for every mod in the world.`;
}

/** As `permissionSentence`, but with one for all the provided names, which may be dozens. */
export function permissionSentences(permissions: readonly string[]): string[] {
  const provided = permissions.filter((one) => one.startsWith(PROVIDES));
  if (provided.length < 2) return permissions.map(permissionSentence);
  const names = provided.map((one) => one.slice(PROVIDES.length)).join(", ");
  return [
    ...permissions.filter((one) => !provided.includes(one)).map(permissionSentence),
    `Decide how these behave, for every mod in the world: ${names}.`,
  ];
}

/** The grants that a manifest asks for, each with the pointer to where it does. */
function grantsAsked({ wasm, provides = [] }: ModManifest): Map<string, string> {
  const asked = new Map<string, string>();
  wasm?.caps.forEach((capability, index) => {
    if (CAPABILITIES_NEEDING_A_GRANT.includes(capability)) {
      asked.set(capability, `/wasm/caps/${index}`);
    }
  });
  for (const [index, name] of provides.entries()) asked.set(PROVIDES + name, `/provides/${index}`);
  return asked;
}

export interface AskedPermission {
  name: string;
  sentence: string;
  needsGrant: boolean;
}

/** All that a manifest asks for, as a player is told of it. */
export function permissionsAsked(manifest: ModManifest): AskedPermission[] {
  const { wasm, provides = [] } = manifest;
  const grants = grantsAsked(manifest);
  return permissionsOf({ capabilities: wasm?.caps ?? [], provides }).map((name) => ({
    name,
    sentence: permissionSentence(name),
    needsGrant: grants.has(name),
  }));
}

/** The core names that a mod claims and the world grants it. */
export function grantedProvides(
  world: WorldDocument,
  { id, provides = [] }: ModManifest,
): string[] {
  const granted = new Set(own(world.grants, id));
  return provides.filter((name) => granted.has(PROVIDES + name));
}

/** For each `provides:` grant in use, the first mod that has it. */
function providersOf(world: WorldDocument, mods: readonly ModManifest[]): Map<string, string> {
  const pairs = mods.flatMap((mod) =>
    grantedProvides(world, mod).map((name): [string, string] => [PROVIDES + name, mod.id]),
  );
  return new Map(pairs.reverse());
}

/**
 * By mod, the grants that the world must add before these mods, in load order, can load. A name
 * keeps the provider it has; of several new claimants, the last to load gets it.
 */
export function missingGrants(
  world: WorldDocument,
  mods: readonly ModManifest[],
): Map<string, string[]> {
  const taken = new Set(providersOf(world, mods).keys());
  const missing: [string, string[]][] = [];
  for (const mod of mods.toReversed()) {
    const granted = new Set(own(world.grants, mod.id));
    const needed = [...grantsAsked(mod).keys()].filter(
      (one) => !granted.has(one) && !taken.has(one),
    );
    for (const grant of needed) if (grant.startsWith(PROVIDES)) taken.add(grant);
    if (needed.length > 0) missing.push([mod.id, needed]);
  }
  return new Map(missing.reverse());
}

function checkModGrants(
  world: WorldFile,
  manifest: ParsedFile<ModManifest>,
  providers: Map<string, string>,
): Diagnostic[] {
  const { id } = manifest.value;
  const unanswered = grantsAsked(manifest.value);
  const diagnostics: Diagnostic[] = [];

  for (const [index, grant] of (own(world.value.grants, id) ?? []).entries()) {
    const pointer = `/grants/${id}/${index}`;
    const provider = providers.get(grant) ?? id;
    if (!unanswered.delete(grant)) {
      const message = `"${id}" needs no grant of "${grant}", so this does nothing. Remove it.`;
      diagnostics.push(diagnosticAt(world, pointer, "unused-grant", message, "warning"));
    } else if (provider !== id) {
      const message =
        `"${grant}" is granted to both "${provider}" and "${id}", and a name has one provider. ` +
        "Remove one grant.";
      diagnostics.push(diagnosticAt(world, pointer, "two-providers", message));
    }
  }
  for (const [grant, pointer] of unanswered) {
    const provider = providers.get(grant);
    if (provider) {
      const message = `the world grants "${grant}" to "${provider}", so "${id}" loads without it.`;
      diagnostics.push(diagnosticAt(manifest, pointer, "not-the-provider", message, "warning"));
    } else {
      const message =
        `"${id}" asks for "${grant}", which ${world.file} does not grant. ` +
        `It means: ${permissionSentence(grant)} To allow it, run \`modyard update\`, ` +
        `or add "grants": {"${id}": ["${grant}"]} to the world.`;
      diagnostics.push(diagnosticAt(manifest, pointer, "not-granted", message));
    }
  }
  return diagnostics;
}

export function checkGrants(
  world: WorldFile,
  manifests: readonly ParsedFile<ModManifest>[],
): Diagnostic[] {
  const providers = providersOf(
    world.value,
    manifests.map(({ value }) => value),
  );
  return manifests.flatMap((manifest) => checkModGrants(world, manifest, providers));
}
