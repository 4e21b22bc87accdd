// A world's description as `check` prints it.

import { withCommas } from "../../../kernel/formats/figures.ts";
import type { OriginItem } from "../../packages/validate/summaries.ts";
import type { ModDescription, WorldDescription } from "../../packages/world/describe-world.ts";
import { permissionSentences } from "../../packages/world/grants.ts";
import { LEVEL_NAMES } from "../../packages/world/rating-words.ts";
import { indented, section } from "../section.ts";

function standing({ official, signer, verdict }: ModDescription): string {
  if (official) return "official";
  const signature = signer ? `not official, signed by ${signer}` : "unsigned";
  return verdict ? `${signature}, ${verdict.state} by the hub` : signature;
}

export function modLines(mod: ModDescription): string[] {
  const { id, version, title, permissions, limits, touches } = mod;
  const details = permissionSentences(permissions.map(({ name }) => name)).map(
    (sentence) => `- ${sentence}`,
  );
  if (limits) {
    if (details.length === 0) details.push("Its code asks for no permissions.");
    details.push(
      `It may use ${withCommas(limits.fuelPerTick)} fuel a tick and ${limits.memMB} MB.`,
    );
  } else {
    details.push("It has no code.");
  }
  if (touches.length > 0)
    details.push(`It changes things that are not its own: ${touches.join(", ")}.`);
  // The title is the author's own text, so it comes last, where it cannot pose as a badge.
  return [`${id} ${version} (${standing(mod)}): ${JSON.stringify(title)}`, ...indented(details)];
}

function ratingLine({ rating, preset }: WorldDescription): string {
  const levels = Object.entries(rating)
    .filter(([, level]) => level > 0)
    .map(([descriptor, level]) => `${descriptor} ${level} (${LEVEL_NAMES[level]})`);
  const rules = preset ? ` The rules are ${preset}.` : "";
  return `Rating: ${levels.join(", ") || "nothing to note"}.${rules}`;
}

function originLine({ id, via, licence, redistributable, placeholder }: OriginItem): string {
  const notes = [licence, !redistributable && "not redistributable", placeholder && "placeholder"];
  const shown = notes.filter(Boolean).join(", ");
  return [id, via && `[via ${via}]`, shown && `(${shown})`].filter(Boolean).join(" ");
}

export function worldLines(world: WorldDescription): string[] {
  const conflicts = world.conflicts.map(
    ({ key, mods, winner }) => `${key} is changed by ${mods.join(" and ")}; ${winner} wins.`,
  );
  const origins = world.origins.flatMap(({ vendor, items }) => [
    vendor,
    ...indented(items.map(originLine)),
  ]);
  const writers = world.writers.map(
    ({ kind, name, systems }) => `${kind} ${name}: ${systems.join(", ")}`,
  );
  return [
    ratingLine(world),
    ...section("Mods, in load order, and what each may do:", world.mods.flatMap(modLines)),
    ...section("Conflicts:", conflicts),
    ...section("Origins, by vendor:", origins),
    ...section("Who writes what:", writers),
  ];
}
