// Calls every host function, and logs or stores whatever comes back. Its values are the ones that
// glue gets wrong: negative, above 2^31, empty, not ASCII, and large enough to grow the memory.
// For a new interface, add a file here, its system's document, and its capability in mod.json.
import { log, world } from "modyard/sdk";
import { Settings } from "./generated";

export { useCatalogue } from "./catalogue";
export { useColumns } from "./columns";
export { useEntities } from "./entities";
export { useEvents } from "./events";
export { useFields } from "./fields";
export { useGame } from "./game";
export { useIo } from "./io";
export { useMigration } from "./migration";
export { usePhysics } from "./physics";
export { usePlayers } from "./players";
export { usePresent } from "./present";
export { useHosting, useSessions } from "./sessions";
export { stop } from "./stop";
export { useStorage } from "./storage";

log(`settings ${Settings.loud} ${Settings.offset} ${Settings.share} ${Settings.motto}`);
log(`start-up ${world.rule("pvp")} ${Math.random()}`);
log("");
log("\ufeffa byte-order mark and a \0 are text");
