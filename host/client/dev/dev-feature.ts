// The page's side of `modyard dev`. Under `modyard play` it does nothing.
import type { Feature, Shell } from "../page/shell.ts";
import { type DevStatus, type OfferedBuild, STATUS_PATH } from "./messages.ts";
import { ProblemPanel } from "./problem-panel.ts";

async function reload(shell: Shell, build: OfferedBuild): Promise<void> {
  const reloaded = await shell.link.call("reload", build, shell.choice());
  if (!reloaded) return;
  const { started, reopened } = reloaded;
  if (started) await shell.replaceWorld(async () => started, reopened?.choice);
  else if (reopened) await shell.redress(reopened);
  shell.toasts.tell("good", "Reloaded", build.mod);
}

function follow(shell: Shell, panel: ProblemPanel): void {
  const statuses = new EventSource(STATUS_PATH);
  let latest: OfferedBuild;
  let tried: string | undefined;
  let reloading = Promise.resolve();
  let isConnected = true;
  statuses.addEventListener("message", ({ data }) => {
    const { build, problems }: DevStatus = JSON.parse(data);
    isConnected = true;
    latest = build;
    panel.show(build.mod, problems);
    reloading = reloading.then(async () => {
      if (latest.offer === tried) return;
      tried = latest.offer;
      await reload(shell, latest);
    });
  });
  statuses.addEventListener("error", () => {
    const text = "Saves are not reloaded until modyard dev runs on this port again.";
    if (isConnected) shell.toasts.tell("warning", "The server has gone", text);
    isConnected = false;
  });
}

export function devFeature(shell: Shell): Feature {
  const panel = new ProblemPanel();
  let hasBegun = false;
  return {
    elements: [panel.element],
    // By the first update, the first world has been built and can be changed.
    onUpdate() {
      if (hasBegun) return;
      hasBegun = true;
      void shell.link.call("beginDeveloping").then((isSo) => isSo && follow(shell, panel));
    },
  };
}
