import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { placeAt } from "../../disk/file-access.ts";

const WRITTEN = ["save", "record", "profile"] as const;

/** Each kind of output would replace the other, and only at the end of the run. Throws `InputError`. */
export function checkOutputsDiffer(
  options: { [Name in (typeof WRITTEN)[number]]?: string | true },
  cwd: string,
): void {
  const optionsByPath = new Map<string, string>();
  for (const option of WRITTEN) {
    const file = options[option];
    if (typeof file !== "string") continue;
    const { path } = placeAt(cwd, file);
    const other = optionsByPath.get(path);
    if (other) {
      const message = `--${other} and --${option} both name this file. Give each its own.`;
      throw new InputError([fileError(file, "cannot-write", message)]);
    }
    optionsByPath.set(path, option);
  }
}
