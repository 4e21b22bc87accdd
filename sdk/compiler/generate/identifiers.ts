/** Words that AssemblyScript does not accept as the name of a member. */
export const KEYWORDS: readonly string[] =
  `async await break case catch class const constructor continue debugger default do else enum export
  extends false finally function if implements import in interface let new of override package private
  protected public return static super switch this throw true try typeof var while with yield`.split(
    /\s+/,
  );

/** Those, the other keywords, and what a parameter would hide from the generated code. */
const NOT_PARAMETERS = new Set([
  ...KEYWORDS,
  ...`abstract as declare delete for from get instanceof is keyof module namespace null readonly set type
  void store bool string u8 u32 i32 f32 f64`.split(/\s+/),
]);

export function pascalIdentifier(words: string): string {
  const parts = words.split(/[^A-Za-z0-9]+/);
  const name = parts.map((part) => part.charAt(0).toUpperCase() + part.slice(1)).join("");
  return /^[A-Z]/.test(name) ? name : `_${name}`;
}

export function camelIdentifier(words: string): string {
  const name = pascalIdentifier(words);
  return name.charAt(0).toLowerCase() + name.slice(1);
}

export function parameterName(name: string): string {
  return NOT_PARAMETERS.has(name) ? `${name}_` : name;
}

/** The part of a vocabulary name after its mod. */
export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** A one-line doc comment. A document's text cannot end it early. */
export function docComment(text: string | undefined): string[] {
  return text ? [`/** ${text.replace(/\s+/g, " ").replaceAll("*/", "* /")} */`] : [];
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => (line === "" ? line : `  ${line}`));
}

/** Hands out names that differ from each other. Whoever asks first gets the plainest. */
export class NameScope {
  readonly #taken: Set<string>;

  constructor(reserved: Iterable<string>) {
    this.#taken = new Set(reserved);
  }

  claim(...choices: string[]): string {
    let name = choices.find((choice) => !this.#taken.has(choice));
    for (let suffix = 2; name === undefined; suffix++) {
      const numbered = `${choices.at(-1)}${suffix}`;
      if (!this.#taken.has(numbered)) name = numbered;
    }
    this.#taken.add(name);
    return name;
  }
}
