import { io, keyvalues, Links, log, random, Signals } from "modyard/sdk";

export function useIo(signals: Signals): void {
  while (signals.next()) {
    log(`signal ${signals.port} ${signals.isInput} ${signals.text} ${signals.vector.z}`);
    log(`chain ${signals.entity.id} ${signals.activator.id} ${signals.caller.id}`);
  }
  const horns = io.find("horn_*");
  for (let index = 0; index < horns.length; index++) {
    const horn = horns[index];
    const call = keyvalues.text(horn, "calls", 1);
    log(`horn ${keyvalues.number(horn, "pitch")} ${keyvalues.count(horn, "calls")} ${call}`);
    io.input(horn, "Aim", `0 1 ${random.between(-9, 9)}`, 0.05);
    io.output(horn, "OnBlast", call, horns[0]);
  }
  const links = Links.among(horns);
  for (let index = 0; index < links.length; index++) {
    const link = links.at(index);
    log(`link ${link.a} ${link.portA} ${link.b} ${link.portB} ${Links.stamp}`);
  }
  log(`${io.find("nobody").length} found, with ${io.firesLeft()} fires left`);
}
