import { fileError } from "../../../kernel/formats/diagnostic.ts";
import type { Refusal } from "../protocol.ts";
import { DESK_PATH, type DeskCalls } from "./protocol.ts";

const NO_SERVER = "The game's server did not answer. Is `modyard play` still running?";

export async function askDesk<Name extends keyof DeskCalls>(
  name: Name,
  request: Parameters<DeskCalls[Name]>[0],
): Promise<Awaited<ReturnType<DeskCalls[Name]>> | Refusal> {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(request);
  return fetch(DESK_PATH + name, { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ refusal: [fileError("", "no-server", NO_SERVER)] }));
}
