// Audits of in-memory mods, on this thread. See fixtures/wat-module.ts for how code is written.
import { examine } from "../../../host/audit/examine.ts";
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { memoryFiles } from "../../../host/packages/files/mod-files.ts";
import { openOffer } from "../../../host/packages/mod/offer.ts";
import { packMod } from "../../../host/packages/mod/pack.ts";
import { readMod } from "../../../host/packages/mod/read-mod.ts";
import { type WatMod, watModFiles } from "../../fixtures/wat-world.ts";
import { project } from "../cli/packages/command-line.ts";

const bundle = installedBundle();

export function packageOf(id: string, mod: WatMod, assets = {}): Uint8Array {
  const files = memoryFiles("", [...watModFiles(id, mod), ...Object.entries(assets)]);
  return packMod(readMod(openOffer(files)).mod).zip;
}

/** The time backstop is off unless a `clock` is given. */
export async function audited(zip: Uint8Array, { clock = false, ...request } = {}) {
  const audit = await examine({ zip, ...request }, bundle, { clock });
  const { findings } = audit.report;
  return {
    ...audit,
    errors: findings.filter(({ severity }) => severity === "error"),
    finding: (code: string) => findings.find((one) => one.code === code),
  };
}

/** What `modyard replay --json` prints. It throws unless the replay is exact. */
export async function replayed(recording: Uint8Array) {
  const { code, out, err } = await project({ "it.myrec": recording }).run("replay it.myrec --json");
  if (code !== 0) throw new Error(err);
  const result = JSON.parse(out);
  return { ...result, err, faultsOf: (id) => result.mods.find((mod) => mod.id === id).faults };
}

/** The least that a mod with code can be. */
export const TINY: WatMod = {
  caps: [],
  limits: { fuelPerTick: 100_000, memMB: 1 },
  systems: { main: {} },
};
