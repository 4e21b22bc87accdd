// A world that runs in this browser, with mods of the player's own choosing.
import { formatDiagnostic } from "../../../kernel/formats/diagnostic.ts";
import { ModsScreen } from "../ui/mods/mods-screen.ts";
import { FEATURES } from "./features.ts";
import type { Shell, Venue } from "./shell.ts";

export function soloVenue(shell: Shell): Venue {
  const { link, screens } = shell;
  const mods = new ModsScreen(link, {
    apply: (choice) => shell.replaceWorld(() => link.call("start", choice), choice),
    open: () => screens.show("mods"),
    close: () => screens.show("menu"),
    isAvailable: () => screens.mode !== "loading",
  });
  screens.add("mods", mods);

  return {
    features: [
      ...FEATURES.map((install) => install(shell)),
      { elements: [mods.element], onChoice: (choice) => mods.setRunning(choice) },
    ],
    async open() {
      const { name, choice, ...world } = await link.call("open");
      document.title = `${name} · Modyard`;
      const started = await link.call("start", choice);
      if ("refusal" in started) return shell.fail(started.refusal.map(formatDiagnostic).join("\n"));
      await shell.enter(started, choice);
      const [revoked] = started.undecided;
      mods.setWorld(world, revoked);
      screens.show(revoked ? "mods" : "menu");
    },
  };
}
