import { Game } from "./game.ts";

const game = new Game();
document.body.append(...game.elements);
await game.open();
