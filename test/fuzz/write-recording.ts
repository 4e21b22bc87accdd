// Writes a recording with every kind of input and of state, as a new stored format's fixture.
import { writeFileSync } from "node:fs";
import { recordFair } from "./world/record-fair.ts";

writeFileSync(process.argv[2], await recordFair());
