import { JOIN_PATH } from "../../net/invitation.ts";
import { Game } from "./game.ts";
import type { Shell, Venue } from "./shell.ts";
import { soloVenue } from "./solo-venue.ts";

async function chooseVenue(): Promise<(shell: Shell) => Venue> {
  if (location.pathname !== JOIN_PATH) return soloVenue;
  const { HostedVenue } = await import("../hosted/hosted-venue.ts");
  return (shell) => new HostedVenue(shell);
}

// Not awaited: a part that is loaded later imports this module, and would wait for it for ever.
void chooseVenue().then((venue) => {
  const game = new Game(venue);
  document.body.append(...game.elements);
  return game.open();
});
