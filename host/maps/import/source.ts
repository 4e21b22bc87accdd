import { type Diagnostic, fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { diagnosticAt, type ParsedFile, parseDocument } from "../../packages/documents/parse.ts";
import { tooLarge } from "./limits.ts";

const NOT_GEOJSON =
  "this is OpenStreetMap's own format, not GeoJSON. In Overpass Turbo choose Export, then GeoJSON, or convert the file with osmtogeojson or ogr2ogr.";

/** The file being imported, and what has been said about it. */
export class Source {
  readonly #parsed: ParsedFile;
  readonly #warnings = new Map<string, { first: Diagnostic; more: number }>();

  constructor(file: string, bytes: Uint8Array) {
    const { parsed, diagnostics } = parseDocument(file, bytes);
    const start = new TextDecoder().decode(bytes.subarray(0, 512));
    const isOverpassJson = parsed && Array.isArray(Object(parsed.value).elements);
    if (isOverpassJson || (!parsed && /<osm\b|OSMHeader/.test(start)))
      throw new InputError([fileError(file, "not-geojson", NOT_GEOJSON)]);
    if (diagnostics.some(({ code }) => code === "document-too-large"))
      throw tooLarge(file, "the file holds more than 1,000,000 values or 16 MB.");
    if (!parsed || diagnostics.length > 0) throw new InputError(diagnostics);
    this.#parsed = parsed;
  }

  get file(): string {
    return this.#parsed.file;
  }

  get value(): unknown {
    return this.#parsed.value;
  }

  error(pointer: string, code: string, message: string): InputError {
    return new InputError([diagnosticAt(this.#parsed, pointer, code, message)]);
  }

  /** Only the first of each code is shown, with a count of the rest. */
  warn(pointer: string, code: string, message: string): void {
    const known = this.#warnings.get(code);
    if (known) {
      known.more++;
      return;
    }
    const first = diagnosticAt(this.#parsed, pointer, code, message, "warning");
    this.#warnings.set(code, { first, more: 0 });
  }

  get warnings(): Diagnostic[] {
    return [...this.#warnings.values()].map(({ first, more }) => ({
      ...first,
      message: more ? `${first.message} So too for ${withCommas(more)} more.` : first.message,
    }));
  }
}
