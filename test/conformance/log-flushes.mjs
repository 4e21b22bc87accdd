// Preloaded into a hub. It adds a line to the log for each flush that the database makes.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  process.stderr.write('{"event":"flush"}\n');
};
syncBuiltinESMExports();
