import { placeAt } from "../../disk/file-access.ts";
import { readKey } from "../../disk/signing-key.ts";
import { HUB_PATHS } from "../../packages/hub/api.ts";
import { signRotation } from "../../packages/hub/key-rotation.ts";
import type { Outcome, OutputOptions } from "../outcome.ts";
import { checkModId, HubLink } from "./hub-link.ts";

export interface RekeyOptions extends OutputOptions {
  hub?: string;
  key: string;
  to: string;
}

export async function rekeyMod(id: string, options: RekeyOptions, cwd: string): Promise<Outcome> {
  checkModId(id);
  const link = new HubLink(options.hub);
  const from = readKey(placeAt(cwd, options.key));
  const to = readKey(placeAt(cwd, options.to));
  const { hub } = await link.info();
  await link.call("POST", HUB_PATHS.rotations(id), signRotation({ hub, mod: id }, from, to));
  const lines = [`"${id}" now belongs to ${to.publicKey}. Publish it with --key ${options.to}.`];
  return { warnings: [], lines, details: { id, owner: to.publicKey } };
}
