import { scenario } from "modyard/testing";

export function openInn(preset = "rules12", options = {}) {
  const world = { components: { rules: { preset } } };
  return scenario({ with: ["test/inn", "test/heckler"], world, ...options });
}

export function addSpeaker(world, kv = {}, owner = "inn") {
  return world.place("core:logic/speaker", { owner, kv });
}

/** The names of the lines said since the last time. */
export function heard(world) {
  const speech = world.takePlayed().filter(({ kind }) => kind === "speech");
  return speech.map(({ id }) => id.split("/").at(-1));
}

export function ask(world, speaker, concept, ...facts) {
  for (const fact of facts) world.fire(speaker, "SetFact", fact);
  world.fire(speaker, "Speak", `inn:concept/${concept}`);
  world.step();
  return heard(world)[0];
}
