import { CORE_MOD } from "../../../../kernel/formats/names.ts";
import type { OneShot } from "../../../../kernel/present/effects.ts";
import type { Stage } from "../../../../kernel/present/stage.ts";
import { formOf } from "../../wire/state/forms.ts";
import type { LaneDraft } from "../../wire/state/lane-codecs.ts";
import { onceWithin } from "../cadences.ts";
import type { IdTable } from "../id-table.ts";
import type { Ledger } from "../ledger.ts";

const SEEN_M = { particles: 250, decal: 120 };
/** A listener may walk into a line that has begun. */
const SPEECH_MARGIN_M = 30;

function rangeOf(oneShot: OneShot, ids: IdTable): number {
  if (oneShot.kind === "sound") return ids.earshotM(oneShot.id);
  return oneShot.kind === "speech" ? oneShot.radiusM + SPEECH_MARGIN_M : SEEN_M[oneShot.kind];
}

export function announceOneShots(stage: Stage, ledger: Ledger, ids: IdTable): void {
  for (const [mod, oneShots] of stage.takeOneShotsByMod()) {
    const share = ledger.shares.of("one-shots", mod?.id ?? CORE_MOD);
    for (const oneShot of oneShots) {
      const { kind, position } = oneShot;
      const label = ids.labelOf(oneShot);
      if (label === null) continue;
      const draft: LaneDraft = { lanes: [] };
      formOf(kind).codec.write(oneShot, draft);
      const place = { x: position[0], z: position[2], radiusM: 0 };
      const terms = { share, cadence: onceWithin(rangeOf(oneShot, ids)), place };
      ledger.announce(terms, { kind: "one-shot", form: kind, label }, draft.lanes);
    }
  }
}
