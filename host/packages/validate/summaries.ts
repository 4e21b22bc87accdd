// What validation learns about a mod set besides its problems, for `check` to show.

/** Content that is not original work, or is a placeholder. */
export interface OriginItem {
  /** A document's id, or an overlay entry's instance id. */
  id: string;
  /** The non-redistributable document that this one stands on, if that is why it is listed. */
  via?: string;
  licence?: string;
  redistributable: boolean;
  placeholder: boolean;
}

export interface VendorOrigins {
  /** A vendor's slug, "v1", or "native" for placeholders that are original work. */
  vendor: string;
  items: OriginItem[];
}

/** The systems that write a component or field, or raise an event. */
export interface Writers {
  kind: "component" | "field" | "event";
  name: string;
  systems: string[];
}

/** Mods that change the same thing. */
export interface Conflict {
  /** An instance id, a registry id, a wildcard or "terrain". */
  key: string;
  /** In load order. */
  mods: string[];
  winner: string;
}
