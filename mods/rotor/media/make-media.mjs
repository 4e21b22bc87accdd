// Synthesises this folder's sound. Run it with Node after changing it.
import { band, hiss, tone, writeSound } from "../../vehicles/media/synthesis.mjs";

const wash = hiss(0.5, band(450, 1.5));

// Two blades at 420 rpm pass 14 times a second.
writeSound(import.meta.url, "rotor", 0.5, (s) => {
  const slap = tone(7, s) ** 8;
  return slap * (tone(84, s) + 0.35 * wash(s)) + 0.15 * tone(168, s) + 0.03 * tone(1900, s);
});
