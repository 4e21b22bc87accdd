import type { Shell } from "./shell.ts";

/**
 * Waits for a screen's code, which is downloaded when the screen is first opened. The server may
 * have stopped by then, and the world needs none, so a failure is told and gives undefined.
 */
export async function screenCode<Code>(
  { toasts }: Pick<Shell, "toasts">,
  title: string,
  download: Promise<Code>,
): Promise<Code | undefined> {
  try {
    return await download;
  } catch {
    // A browser remembers a failed import for as long as the page is open.
    const advice = "The server may have stopped. Once it is running, reload this page.";
    toasts.tell("warning", `${title} could not be downloaded`, advice);
    return undefined;
  }
}
