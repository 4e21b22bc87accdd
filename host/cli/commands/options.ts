// What several commands take, so that it has one name, one help text and one check.
import { InvalidArgumentError } from "commander";

export function between(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}, in digits only.`);
  };
}

export const parsePort = between(0, 65_535);
/** Mods see the tick as a 32-bit number. */
export const parseTicks = between(0, 0xffff_ffff);

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function parseHost(text: string): string {
  // To Node, no address means every address.
  if (/^[^\s/]+$/.test(text)) return text.replace(/^\[(.*)\]$/, "$1");
  throw new InvalidArgumentError("Give one of this machine's addresses, or 0.0.0.0 for all.");
}

export const DEFAULT_KEY_FILE = "modyard.key";

export const WORLD_ARGUMENT = [
  "[world]",
  "a world file, a bundled world's name, or a mod's folder or zip (default: town)",
] as const;
export const WORLD_FILE_ARGUMENT = [
  "<world>",
  "a world file, or a folder that holds world.json",
] as const;

export const JSON_OPTION = ["--json", "print one JSON value"] as const;
export const YES_OPTION = ["-y, --yes", "allow new permissions without asking"] as const;
export const WITH_OPTION = [
  "--with <mod>",
  "also load this mod's folder or zip (repeatable)",
  collect,
] as const;
export const HOST_OPTION = [
  "--host <address>",
  "the address to listen on; 0.0.0.0 for all",
  parseHost,
  "127.0.0.1",
] as const;
export const HUB_OPTION = ["--hub <address>", "the hub's address (default: MODYARD_HUB)"] as const;
export const FROM_HUB_OPTION = [
  "--hub <address>",
  "the hub to get mods from, if the world names none (default: MODYARD_HUB)",
] as const;
