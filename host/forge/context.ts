import type { WorldState } from "../../kernel/state/world-state.ts";
import type { Surroundings } from "../packages/validate/overlays/site.ts";
import type { World } from "../runtime/world.ts";
import type { Stock } from "./catalogue.ts";
import type { Book } from "./layers/book.ts";
import type { People } from "./people.ts";
import type { ForgeSettings } from "./settings.ts";

/** What the parts of the forge share. */
export interface ForgeContext {
  world: World;
  /** The shared world's. */
  state: WorldState;
  settings: ForgeSettings;
  surroundings: Surroundings;
  stock: Stock;
  book: Book;
  people: People;
}
