import { catalogue, Entity, io, present, Quat, say, TaskState, Tone, ui, Vec3 } from "modyard/sdk";
import { Decals, Particles, Sounds } from "./generated";

const HERE = new Vec3(-1.5, 2, 0.1);
const COLOUR = new Vec3(0.1, 0.5, 1);

export function usePresent(): void {
  const crate = io.find("crate")[0];
  Sounds.knock.play(HERE, 0.5, 1.5);
  Sounds.knock.loop(crate, 0.25, 0.75);
  Particles.dust.burst(HERE, Vec3.DOWN);
  Particles.dust.stream(HERE, Vec3.DOWN, 0.5, 2);
  Decals.scuff.leave(HERE);
  say(catalogue.find("probe:line/hello"), crate, HERE, 12);
  present.follow(crate);
  present.light(HERE, COLOUR, 9, 4);
  present.beam(HERE, Vec3.DOWN, COLOUR, 9, 4, 60);
  present.line(HERE, Vec3.UP, COLOUR, 0.1);
  present.marker(HERE, COLOUR, 3);
  present.beacon(Entity.NONE, HERE, COLOUR, 3);
  present.posePart(crate, "root", HERE, new Quat(0, -0.6, 0, 0.8));
  present.paint(crate, COLOUR);
  present.glow(crate, "lamp", 0.5);
  present.dent(crate, HERE, COLOUR, 0.5);

  ui.text(Entity.NONE, "aé€🐦");
  ui.row(Entity.NONE, ["é", "", "3"]);
  ui.dial(Entity.NONE, "30", "mph", 0.3);
  ui.bar(Entity.NONE, "", 0.3);
  ui.task(Entity.NONE, "Thé", TaskState.Done);
  ui.banner(Entity.NONE, "Gagné", "£5", Tone.Good);
  ui.timer(Entity.NONE, 9.5, true);
  ui.sign(Entity.NONE, HERE, "Café", "");
  ui.waypoint(Entity.NONE, HERE, "Là");
  ui.button(Entity.NONE, "Arrêt", "stop");
}
