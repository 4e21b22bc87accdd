// Synthesises the jingles, each a few struck notes. Run it with Node.
import { chord, faded, writeSound } from "../../vehicles/media/synthesis.mjs";

function writeJingle(name, notesHz, gapS, lengthS) {
  const strike = (hertz, seconds) =>
    seconds < 0
      ? 0
      : Math.exp(-9 * seconds) *
        chord(
          [
            [hertz, 1],
            [2 * hertz, 0.25],
          ],
          seconds,
        );
  const sampleAt = (seconds) =>
    notesHz.reduce((sum, hertz, index) => sum + strike(hertz, seconds - index * gapS), 0);
  writeSound(import.meta.url, name, lengthS, faded(lengthS, sampleAt));
}

writeJingle("done", [880, 1319], 0.06, 0.25);
writeJingle("passed", [523, 659, 784, 1047], 0.1, 0.625);
writeJingle("failed", [330, 311, 233], 0.14, 0.5);
