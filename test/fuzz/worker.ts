// Runs one target's cases. It says when each begins, so that the main thread can name one that hangs.
import { parentPort, workerData } from "node:worker_threads";
import { type CaseName, runCase, shrink } from "./trial.ts";

const { url, name, end, untilMs, knownKinds } = workerData;
const { default: target } = await import(url);
const kinds = new Set(knownKinds);

function attempt(caseName: CaseName) {
  parentPort.postMessage({ begun: caseName });
  return runCase(target, caseName);
}

parentPort.postMessage({ stages: target.stages, goals: target.goals });
for (let number = name.number; number < end && Date.now() < untilMs; number++) {
  const trial = attempt({ ...name, number });
  const { kind, reached, covered } = trial;
  if (kind && !kinds.has(kind)) {
    kinds.add(kind);
    const least = shrink(trial, attempt);
    const { report, input } = least;
    const files = input ? [[input.file, input.make()]] : [];
    parentPort.postMessage({ failure: { kind, name: least.name, report, files } });
  }
  parentPort.postMessage({ ended: { kind, reached, covered } });
  // Lets finalizers run, which is how instances' memories are given back.
  await new Promise(setImmediate);
}
