// Saves to one file again and again, and prints each save's number once it is written.
import { writeSync } from "node:fs";
import { writeSave } from "../../../dist/host/disk/save-on-disk.js";
import { packSave } from "../../../dist/host/runtime/saves/save-file.js";

const [path, first] = process.argv.slice(2);
// Noise does not compress, so that writing takes its share of the time.
const noise = crypto.getRandomValues(new Uint8Array(8192));
for (let number = Number(first); ; number++) {
  const sections = new Map(Object.entries({ number: new TextEncoder().encode(number), noise }));
  writeSave({ path, label: "world.mysave" }, packSave(sections));
  writeSync(1, `${number}\n`);
}
