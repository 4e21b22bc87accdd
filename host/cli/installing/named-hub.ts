// Which hub a command means. There is no default.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { hubAddress, hubOf } from "../../disk/home/hub-address.ts";
import type { WorldFile } from "../../packages/world/world-file.ts";

const VARIABLE = "MODYARD_HUB";

export interface NamedHub {
  address: string;
  /** The user has given this address, and not only a world file that may be a stranger's. */
  isUsersOwn: boolean;
}

/** The flag's, or else the environment's. Throws InputError. */
export function usersHub(flag: string | undefined): string | undefined {
  const variable = process.env[VARIABLE];
  if (flag !== undefined) return hubAddress(flag, "--hub");
  return variable ? hubAddress(variable, VARIABLE) : undefined;
}

/** The world's own, or else the user's. Throws InputError. */
export function namedHub(world: WorldFile, flag: string | undefined): NamedHub | undefined {
  const ofUser = usersHub(flag);
  const address = hubOf(world) ?? ofUser;
  if (flag !== undefined && address !== ofUser) {
    const message = `this world's hub is ${address}, and a world has only one. To move it to ${ofUser}, change "hub" in ${world.file}.`;
    throw new InputError([fileError("--hub", "other-hub", message)]);
  }
  return address === undefined ? undefined : { address, isUsersOwn: address === ofUser };
}
