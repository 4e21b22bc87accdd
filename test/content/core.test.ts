import { expect, test } from "vitest";
import { defaultOf } from "../../kernel/formats/values.ts";
import { validate } from "../host/packages/validate/in-memory.ts";

const { catalogue } = validate({});

test("with no provider, what is powered is on", () => {
  expect(defaultOf(catalogue.get("core:component/powered", "component").fields.on)).toBe(true);
});

test("exactly the logic classes that can be enabled can start disabled", () => {
  const logic = catalogue.ofKind("class").filter(({ id }) => id.startsWith("core:logic/"));
  const switchable = ["core:logic/relay", "core:logic/timer", "core:logic/trigger"];
  expect(logic.filter(({ io }) => "Enable" in (io?.inputs ?? {})).map(({ id }) => id)).toEqual(
    switchable,
  );
  expect(logic.filter(({ keyvalues }) => keyvalues.startDisabled).map(({ id }) => id)).toEqual(
    switchable,
  );
});

test("props and road vehicles are simulated by their owner, and trains by the server", () => {
  const modes = ["prop_physics", "vehicle_wheeled", "vehicle_rail"].map(
    (name) => catalogue.resolvedClass(`core:${name}`).sim,
  );
  expect(modes).toEqual(["owned", "owned", "authoritative"]);
});
