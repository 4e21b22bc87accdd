// What passes between `modyard mcp`, the game's server and the page.
import type { OverlayEntry } from "../../../../kernel/formats/documents.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";

/** The assistant posts a call here, and the response is the answer. */
export const ASK_PATH = "/assistant/ask";
/** The page hears calls here, as server-sent events. */
export const CALLS_PATH = "/assistant/calls";
/** The page posts each answer here, with the call's id after it. */
export const ANSWERS_PATH = "/assistant/answers/";

export const DEFAULT_ROWS = 50;
export const MAX_ROWS = 200;

export interface Paging {
  limit?: number;
  offset?: number;
}

export interface ToolArguments {
  query_entities: Paging & {
    what?: "entities" | "selection" | "classes" | "lines";
    text?: string;
    near?: Vec3;
    radiusM?: number;
  };
  get_io_graph: Paging & { iids?: string[] };
  propose_ops: { plan: string; ops: OverlayEntry[] };
  fire_input: { iid: string; input: string; value?: string | number | boolean };
  screenshot: object;
}

export type ToolName = keyof ToolArguments;

export interface AssistantCall<Name extends ToolName = ToolName> {
  /** What the assistant calls itself. */
  agent: string;
  tool: Name;
  args: ToolArguments[Name];
}

export interface RelayedCall {
  id: string;
  /** An `AssistantCall` as JSON, which the server does not read. */
  call: string;
}

export type AssistantAnswer = { value: object } | { jpegBase64: string } | { error: string };
