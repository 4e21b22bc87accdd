import { Signals } from "modyard/sdk";
import { Loads, Powered } from "./generated";

export function feed(switches: Signals, loads: Loads): void {
  while (switches.next()) Powered.of(switches.entity).on = switches.flag;
  while (loads.next()) {
    Powered.of(loads.entity).on = !loads.section.isNone && Powered.of(loads.section).on;
  }
}
