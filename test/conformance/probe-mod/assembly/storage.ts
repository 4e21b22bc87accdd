import { log, random, storage, world } from "modyard/sdk";

const LARGE_BYTES = 100_000;

export function useStorage(): void {
  const tick = world.tick();
  log(`keys ${storage.keys().join("|")}`);
  log(
    `stored ${storage.has("clé 🔑")} ${storage.getNumber("clé 🔑")} "${storage.getText("empty")}"`,
  );
  if (tick % 3 === 2) storage.remove("clé 🔑");
  else storage.setNumber("clé 🔑", Math.random());
  storage.setText("empty", "");

  // A fresh instance has to grow its memory to receive this.
  const kept = storage.getBytes("large");
  const large = Uint8Array.wrap(kept ? kept : new ArrayBuffer(LARGE_BYTES));
  large[random.below(LARGE_BYTES)] += 1;
  storage.setBytes("large", large.buffer);
}
