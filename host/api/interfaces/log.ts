import { ModFault } from "../../../kernel/mod/fault.ts";
import { hostFunction } from "../abi/declaration.ts";

/** A mod's own way to stop, which carries the place that it names. */
export class Abort extends ModFault {
  readonly file: string;
  readonly line: number;

  constructor(message: string, file: string, line: number) {
    super("abort", message || "an assertion failed.");
    this.file = file;
    this.line = line;
  }
}

export const log = {
  doc: "Talking to the mod's author.",
  functions: {
    write: hostFunction({
      doc:
        "Logs a line, which is kept even if the call then faults. Past 64 lines a tick or " +
        "1,024 characters a line, the rest is cut.",
      fuel: 1000,
      params: [["text", "string"]],
      run: (context, text) => context.log(text),
    }),
    abort: hostFunction({
      doc: "Ends the call with an `abort` fault, and does not return.",
      fuel: 0,
      params: [
        ["message", "string"],
        ["file", "string"],
        ["line", "u32"],
      ],
      run(_context, message, file, line) {
        throw new Abort(message, file, line);
      },
    }),
  },
};
