export type LogFields = Record<string, string | number | undefined>;

/** One line of the hub's log. It is never given a header, a query string or a body. */
export type Log = (level: "info" | "warn" | "error", event: string, fields?: LogFields) => void;

export function logError(log: Log, event: string, error: unknown, fields?: LogFields): void {
  log("error", event, { ...fields, error: error instanceof Error ? error.stack : String(error) });
}
