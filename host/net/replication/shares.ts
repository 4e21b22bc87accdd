// When a guest's bytes do not go round, they are divided among shares by weight. Each mod has its
// own share of each kind, so what one mod floods comes out of nobody else's.

const WEIGHTS = {
  bodies: 24,
  players: 8,
  widgets: 3,
  effects: 2,
  "one-shots": 2,
  components: 1,
  fields: 1,
};

export type ShareKind = keyof typeof WEIGHTS;

export interface Share {
  /** Its position among its realm's shares. */
  readonly index: number;
  readonly weight: number;
}

export class Shares {
  readonly #byKind = new Map<ShareKind, Map<string, Share>>();
  #count = 0;

  of(kind: ShareKind, mod: string): Share {
    const byMod = this.#byKind.get(kind) ?? new Map<string, Share>();
    let share = byMod.get(mod);
    if (!share) {
      share = { index: this.#count++, weight: WEIGHTS[kind] };
      this.#byKind.set(kind, byMod.set(mod, share));
    }
    return share;
  }
}
