import { type Diagnostic, InputError } from "../../../kernel/formats/diagnostic.ts";
import { findTarget } from "../../disk/find-target.ts";
import { silenceNotes } from "../../disk/home/known-hubs.ts";
import { readNotes } from "../../disk/home/world-notes.ts";
import { madeWorld } from "../../packages/world/flat-world.ts";
import { type StockOptions, stockWorld } from "../playing/stock.ts";
import { HubClient } from "./hub-client.ts";
import { HubDesk } from "./hub-desk.ts";
import { namedHub, usersHub } from "./named-hub.ts";

/** The game can start without the hub, so it does not wait long. */
const STARTING_PATIENCE_MS = 5000;

async function hearFrom(address: string): Promise<Diagnostic[]> {
  try {
    await new HubClient(address, STARTING_PATIENCE_MS).approvals();
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.diagnostics.map((one) => ({
      ...one,
      severity: "warning",
      message: `${one.message} The game goes on with what this machine has.`,
    }));
  }
}

/**
 * Stocks a world for `play`. The one request that this may make is for the approvals of a hub that
 * the user has named. Throws InputError.
 */
export async function openDesk(
  name: string | undefined,
  options: StockOptions & { hub?: string },
): Promise<HubDesk> {
  const target = findTarget(name, options.cwd);
  const own = usersHub(options.hub);
  const warnings = own === undefined ? [] : await hearFrom(own);
  const stock = await stockWorld(name, options);
  stock.warnings.push(...warnings);

  const { world } = stock.offering;
  const lastUsed = readNotes(target).installed.at(-1)?.hub;
  const named = namedHub({ ...madeWorld(world), file: target.label }, options.hub);
  const hub =
    named ?? (lastUsed === undefined ? undefined : { address: lastUsed, isUsersOwn: true });
  if (world.hub !== undefined) return new HubDesk(target, stock, hub);
  // Only the world's file may say whose approval counts in it.
  if (world.curated) return new HubDesk(target, stock, undefined);
  stock.notes.push(...silenceNotes(lastUsed));
  return new HubDesk(target, stock, hub);
}
