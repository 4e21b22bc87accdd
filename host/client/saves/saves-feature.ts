import { counted } from "../../../kernel/formats/figures.ts";
import type { Feature, Shell } from "../page/shell.ts";
import { SAVES_SCREEN, SavesScreen } from "./saves-screen.ts";

const AUTOSAVE_MS = 60_000;

/** Tells the player where the world came from, and whatever they might miss in it. */
async function announce({ link, toasts }: Shell, isFirst: boolean): Promise<void> {
  const { opened, problems, dormant } = await link.call("savesStatus");
  for (const problem of problems) toasts.tell("warning", "Saves", problem);
  if (!opened) return;
  const failed = opened.differences.filter(({ kind }) => kind === "migration-failed");
  for (const { mod, text } of failed) toasts.tell("fault", `${mod} could not update`, text);
  const missing = dormant.filter(({ isMissing }) => isMissing).map(({ mod }) => mod);
  if (opened.differences.some(({ kind }) => kind === "mod-missing")) {
    const heading = `${counted(missing.length, "mod is", "mods are")} off`;
    const text = `What ${missing.join(", ")} left is kept, and comes back with the mod. See Saves.`;
    toasts.tell("warning", heading, text);
  } else if (isFirst) {
    toasts.tell(
      "good",
      "Welcome back",
      `Continuing from ${opened.from}. To start again, see Saves.`,
    );
  }
}

export function savesFeature(shell: Shell): Feature {
  const { link, menu, screens, toasts } = shell;
  const screen = new SavesScreen(shell);
  screens.add(SAVES_SCREEN, screen);
  menu.addItem("Saves", () => screens.show(SAVES_SCREEN));
  if (new URLSearchParams(location.search).has("new")) {
    void link.call("skipAutosave");
    history.replaceState(null, "", location.pathname);
  }

  const autosave = async (): Promise<void> => {
    if (screens.mode === "loading") return;
    const [problem] = (await link.call("autosave"))?.refusal ?? [];
    if (problem) toasts.tell("fault", "The autosave failed", problem.message);
  };
  setInterval(autosave, AUTOSAVE_MS);
  // A page that is closing cannot finish a save, so these are the moments just before that.
  document.addEventListener("visibilitychange", () => document.hidden && autosave());
  document.addEventListener("pointerlockchange", () => !document.pointerLockElement && autosave());

  return {
    elements: [screen.element],
    onStart: ({ serial }) => void announce(shell, serial === 1),
  };
}
