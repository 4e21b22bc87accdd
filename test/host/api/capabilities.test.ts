import { expect, test } from "vitest";
import { checkModule } from "../../../host/api/abi/check-module.ts";
import { qualifiedName } from "../../../host/api/abi/declaration.ts";
import { coreSignatureOf } from "../../../host/api/abi/flatten.ts";
import { INTERFACES } from "../../../host/api/interfaces.ts";
import { MeteredModule } from "../../../host/sandbox/index.ts";
import { CAPABILITIES } from "../../../kernel/formats/capabilities.ts";
import { wat } from "../sandbox/modules.ts";
import { COUNT, MINE, probe, THEIRS } from "./probe.ts";

const WRITE = ["entity.write:own", "entity.write:provided", "entity.write:leased"];

/** Any one of the capabilities admits the functions. */
const NEEDS = [
  [[], "log", "write abort"],
  [[], "time", "tick dt"],
  [[], "random", "next"],
  [[], "settings", "flag number text rule"],
  [[], "vocabulary", "component column event event-column field class"],
  [[], "events", "count read sender"],
  [["entity.read"], "queries", "count entities read"],
  [["entity.read"], "entities", "exists is-own owner class-of has get"],
  [["entity.read"], "links", "stamp among"],
  [WRITE, "queries", "write"],
  [WRITE, "entities", "set add remove"],
  [["spawn:session"], "spawning", "spawn despawn left"],
  [["event.raise"], "events", "raise left"],
  [["field.read"], "fields", "sample background tiles read-tile"],
  [["field.write"], "fields", "write-tile clear-tile set-background contribute"],
  [["input.read"], "input", "controller controls"],
  [["player.read"], "players", "all name pseudonym pose"],
  [[], "players", "spawn-point"],
  [["tool.act"], "tools", "grab held motion steer release"],
  [["physics.force"], "bodies", "rest break-off set-solid set-kinematic throw-riders may-break"],
  [["physics.query"], "bodies", "loose-parts"],
  [[], "migration", "from-version"],
  [["entity.read"], "migration", "had former-number former-text"],
  [["catalogue.read"], "catalogue", "find author read"],
  [["present.emit"], "present", "paint dent speech"],
  [["session.host"], "hosting", "open all is-busy announce end evacuate take-result"],
  [[], "sessions", "current is-instance mission age party param done-at failed-at locate holds"],
  [[], "sessions", "state-text state-number set-state"],
  [[], "game", "end"],
  [["player.read"], "game", "players team-of team-name team-colour"],
  [["player.manage"], "game", "define-team assign add-spawn-point clear-spawn-points"],
  [["player.manage"], "manage", "respawn teleport equip"],
  [["ui.widgets"], "ui", "scoreboard"],
  [["storage.mod"], "storage", "has get keys set remove"],
  [["physics.query"], "physics", "rays overlaps"],
  [["physics.force"], "physics", "push push-at twist may-push"],
  [["damage.deal"], "damage", "deal may-deal"],
].flatMap(([needs, group, names]) => names.split(" ").map((name) => [group, name, needs]));

const MEMORY = `(memory (export "memory") 1)`;
const RUN = `(func (export "run-system") (param i32))`;
const REALLOC = `(func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 0))`;

function importOf(group: string, name: string): string {
  const { params, results } = coreSignatureOf(INTERFACES[group].functions[name]);
  return `(import "${qualifiedName(group)}" "${name}" (func (param ${params.join(" ")}) (result ${results.join(" ")})))`;
}

const shapeOf = (...fields: string[]) => new MeteredModule(wat(fields.join(" ")));

test.each(NEEDS)("%s.%s needs one of %j, and no other capability will do", (group, name, needs) => {
  const module = shapeOf(importOf(group, name), MEMORY, RUN, REALLOC);
  for (const capability of needs) expect(checkModule(module, [capability])).toEqual([]);
  const others = Object.keys(CAPABILITIES).filter((capability) => !needs.includes(capability));
  if (needs.length === 0) {
    expect(checkModule(module, [])).toEqual([]);
    return;
  }
  const [problem] = checkModule(module, others);
  expect(problem.code).toBe("missing-capability");
  for (const piece of [`${group}.${name}`, ...needs, "wasm.caps"])
    expect(problem.message).toContain(piece);
});

test.each([
  ["entity.write:own", "entity.write:provided", THEIRS, COUNT, "(i32s 9)"],
  [
    "entity.write:provided",
    "entity.write:own",
    MINE,
    `(column "transform" "position" "vec3")`,
    "(f32s 1 2 3)",
  ],
])("%s admits the import, but does not stand in for %s", (held, needed, ...operands) => {
  const code = `(call $entities.set ${operands.join(" ")})`;
  expect(probe(code, { caps: [needed] }).fault).toBeUndefined();
  expect(probe(code, { caps: [held] }).fault.message).toContain(
    `without the "${needed}" capability`,
  );
});

test("the smallest module exports memory and run-system", () => {
  expect(checkModule(shapeOf(MEMORY, RUN), [])).toEqual([]);
});

test.each([
  ["missing-export", '"memory"', ["(memory 1)", RUN]],
  ["missing-export", '"memory"', [`(func (export "memory"))`, RUN]],
  ["missing-export", '"run-system"', [MEMORY]],
  [
    "wrong-signature",
    '"run-system" as a function (i32) -> ()',
    [MEMORY, `(func (export "run-system"))`],
  ],
  ["wrong-signature", '"run-system"', [MEMORY, `(global (export "run-system") i32 (i32.const 0))`]],
  ["missing-export", '"cabi_realloc"', [importOf("settings", "rule"), MEMORY, RUN]],
  ["wrong-signature", '"cabi_realloc"', [MEMORY, RUN, `(func (export "cabi_realloc"))`]],
  [
    "wrong-signature",
    "#start",
    [MEMORY, RUN, `(func (export "${qualifiedName("startup")}#start") (param i32))`],
  ],
])("%s: %s", (code, piece, fields) => {
  expect(checkModule(shapeOf(...fields), [])).toEqual([
    { code, message: expect.stringContaining(piece) },
  ]);
});
