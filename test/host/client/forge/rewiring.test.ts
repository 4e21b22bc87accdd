import { expect, test } from "vitest";
import { Rewiring } from "../../../../host/client/forge/wiring/rewiring.ts";

const thing = (iid: string, more = {}) => ({
  iid,
  class: "core:logic/relay",
  scope: "me",
  ...more,
});
const conns = (target: string) => [{ output: "OnTrigger", target, input: "Trigger" }];
const pose = { position: [1, 2, 3], rotation: [0, 0, 0, 1] };
const SOURCE = thing("a#source", { conns: [...conns("a#target"), ...conns("a#missing")] });

test.each([
  ["placing a loose thing", { things: [thing("a#new")] }, false],
  ["removing a loose thing", { gone: ["a#loose"] }, false],
  ["moving either end", { things: [{ ...SOURCE, pose }, thing("a#target", { pose })] }, false],
  ["a new wire", { things: [thing("a#loose", { conns: conns("lamp*") })] }, true],
  ["cutting every wire", { things: [thing("a#source")] }, true],
  ["a name", { things: [thing("a#loose", { name: "lamp" })] }, true],
  ["removing a named thing", { gone: ["a#named"] }, true],
  ["removing a target", { gone: ["a#target"] }, true],
  ["the return of a target", { things: [thing("a#missing")] }, true],
  ["a target's change of scope", { things: [thing("a#target", { scope: "world" })] }, true],
  ["another world", { isFresh: true }, true],
])("%s", (_, feed, isRelaid) => {
  const rewiring = new Rewiring();
  const things = [SOURCE, thing("a#target"), thing("a#loose"), thing("a#named", { name: "n" })];
  rewiring.isIn({ isFresh: true, things, gone: [] });
  expect(rewiring.isIn({ isFresh: false, things: [], gone: [], ...feed })).toBe(isRelaid);
});
