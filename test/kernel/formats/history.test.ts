import { expect, test } from "vitest";
import { inspectShape } from "../../../host/packages/documents/check-shape.ts";

const HASH = `sha256:${"0".repeat(64)}`;
const STAMP = { seq: 2, ts: "2026-01-01T00:00:00Z", author: "a", blob: HASH };
const ROWS = {
  "canon-event": {
    ...STAMP,
    format: 1,
    key: "B1",
    op: "put",
    parent: null,
    via: { proposal: "p1", reviewer: "agent" },
    build: HASH,
  },
  "damage-row": {
    ...STAMP,
    id: "d1",
    world: "core:world/flat",
    key: "gen#B1.bin.1",
    kind: "health",
    health: 5,
    reset: { mode: "ttl", ttlS: 60 },
    expires: "2026-01-01T00:01:00Z",
  },
};

test.each([
  ["canon-event", {}, []],
  ["canon-event", { key: "terrain:3,4", parent: 1 }, []],
  ["canon-event", { op: "place", parent: "1" }, ["/op", "/parent"]],
  ["damage-row", {}, []],
  ["damage-row", { kind: "dented", reset: { mode: "soon" } }, ["/kind", "/reset/mode"]],
])("a %s with %j has faults at %j", (kind, edits, pointers) => {
  const { problems } = inspectShape({ ...ROWS[kind], ...edits }, kind);
  expect(problems.map(({ pointer }) => pointer).sort()).toEqual(pointers);
});
