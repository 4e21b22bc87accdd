import { Game } from "./game.ts";
import { soloVenue } from "./solo-venue.ts";

const game = new Game(soloVenue);
document.body.append(...game.elements);
await game.open();
