// Synthesises this folder's sounds. Run it with Node after changing it.
import { band, faded, hiss, tone, writeSound } from "../../vehicles/media/synthesis.mjs";

const rush = hiss(0.4, band(1800, 1.8));
const thump = hiss(0.4, band(180, 1));

writeSound(import.meta.url, "gush", 0.4, (s) => rush(s) + 0.3 * thump(s));

// A thump, and then the spray as it falls back.
writeSound(
  import.meta.url,
  "splash",
  0.5,
  faded(
    0.5,
    (s) => 2 * Math.exp(-18 * s) * thump(s) + Math.exp(-7 * s) * rush(s) * (1 + 0.3 * tone(23, s)),
  ),
);
