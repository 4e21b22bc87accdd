import type { ContentKind, DocumentOf } from "../../../../kernel/formats/documents.ts";
import type { MarkedValue } from "../../documents/check-shape.ts";
import type { ModScope } from "../mod-scope.ts";
import type { CheckedFile } from "../place.ts";
import { View } from "../view.ts";

/** A content document under check: a file, or an entry of a dialogue pack. */
export class Definition<K extends ContentKind = ContentKind> extends View<DocumentOf<K>> {
  readonly kind: K;
  readonly mod: ModScope;
  /** Its references and asset paths. */
  readonly marked: MarkedValue[] = [];
  /** Set once it has a well-formed id of its own. */
  id?: string;
  /** It needs an optional mod that is not loaded, so the catalogue goes without it. */
  leftOut = false;
  /** Pointers to the values that the catalogue's copy goes without, for the same reason. */
  readonly dropped = new Set<string>();

  constructor(mod: ModScope, kind: K, file: CheckedFile, pointer: string, raw: unknown) {
    super(file, pointer, raw);
    this.kind = kind;
    this.mod = mod;
  }
}
