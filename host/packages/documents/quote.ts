// Users' values as they appear in messages.

const MAX_QUOTED_LENGTH = 140;
const MAX_LISTED = 12;

/** Controls, line separators and invisible marks, which could disguise or garble a message. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** As JSON would spell it, with a `\u` for each code unit. */
export function escaped(text: string): string {
  const units = text.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return units.map((digits) => `\\u${digits}`).join("");
}

/** A value as short, printable JSON. */
export function quote(value: unknown): string {
  const json = JSON.stringify(value) ?? "nothing";
  const short = json.length > MAX_QUOTED_LENGTH ? `${json.slice(0, MAX_QUOTED_LENGTH)}...` : json;
  return short.replace(UNPRINTABLE, escaped);
}

/** `"a", "b" or "c"` */
export function quoteList(values: readonly unknown[], conjunction = "or"): string {
  const quoted = values.slice(0, MAX_LISTED).map(quote);
  if (values.length > MAX_LISTED) quoted.push(`${values.length - MAX_LISTED} more`);
  const last = quoted.pop() ?? "";
  return quoted.length === 0 ? last : `${quoted.join(", ")} ${conjunction} ${last}`;
}
