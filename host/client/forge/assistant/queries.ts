// What an assistant may read: only what the forge shows the player.
import { Ray, Vector3 } from "three";
import { accessTo } from "../../../forge/access.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { sentenceText } from "../../../forge/sentences.ts";
import { type Wire, WireGraph } from "../../../forge/wire-graph.ts";
import type { Editor } from "../editor.ts";
import { DEFAULT_ROWS, type Paging, type ToolArguments } from "./protocol.ts";

const MAX_TARGETS_LISTED = 32;

function pageOf<Row>(
  rows: readonly Row[],
  paging: Paging,
  show: (row: Row) => object = Object,
): object {
  const { offset = 0, limit = DEFAULT_ROWS } = paging;
  return { total: rows.length, rows: rows.slice(offset, offset + limit).map((row) => show(row)) };
}

function inCentimetres(point: Vector3): number[] {
  return point.toArray().map((metres) => Math.round(metres * 100) / 100);
}

function sightOf(editor: Editor): Ray {
  const camera = (editor.isOpen ? undefined : editor.shell.renderer()?.camera) ?? editor.camera;
  return new Ray(camera.position.clone(), camera.getWorldDirection(new Vector3()));
}

function isOwn(editor: Editor, thing: ThingView): boolean {
  return accessTo(editor.status, thing).may === "own";
}

export function playerView(editor: Editor): object {
  const sight = sightOf(editor);
  const surface = editor.surfaceAlong(sight);
  return {
    eye: inCentimetres(sight.origin),
    facing: inCentimetres(sight.direction),
    lookingAt: surface && inCentimetres(surface.point),
    selected: editor.selection.size,
    isBuilding: editor.isOpen,
    budget: editor.status.budget,
  };
}

export function queryEntities(editor: Editor, args: ToolArguments["query_entities"]): object {
  const { what = "entities", text = "", near, radiusM = Infinity } = args;
  const words = text.toLowerCase().split(/\s+/);
  const matches = (...texts: (string | undefined)[]): boolean =>
    words.every((word) => texts.join(" ").toLowerCase().includes(word));
  const { classes, lines } = editor.catalogue;
  if (what === "classes")
    return pageOf(
      classes.filter((one) => matches(one.id, one.description)),
      args,
    );
  if (what === "lines")
    return pageOf(
      lines.filter((one) => matches(one.id, one.text)),
      args,
    );

  const centre = near ? new Vector3(...near) : sightOf(editor).origin;
  const found = [...editor.things.values()]
    .filter(({ iid }) => what === "entities" || editor.selection.has(iid))
    .filter((thing) => matches(thing.iid, thing.name, thing.class))
    .map((thing) => {
      const pose = editor.poseOf(thing.iid) ?? thing.pose;
      return { thing, pose, distanceM: centre.distanceTo(new Vector3(...pose.position)) };
    })
    .filter(({ distanceM }) => distanceM <= radiusM)
    .sort((a, b) => a.distanceM - b.distanceM);
  return pageOf(found, args, ({ thing, pose, distanceM }) => {
    const { entity, builder, pose: placedAt, ...rest } = thing;
    return { ...rest, ...pose, distanceM: Math.round(distanceM), isPlayers: isOwn(editor, thing) };
  });
}

export function ioGraph(editor: Editor, args: ToolArguments["get_io_graph"]): object {
  const graph = new WireGraph(editor.things, editor.classes);
  const rank = ({ source }: Wire): number => (isOwn(editor, source) ? 0 : 1);
  const wires =
    args.iids?.flatMap((iid) => [...graph.from(iid), ...graph.into(iid)]) ?? graph.wires;
  return pageOf(
    [...new Set(wires)].sort((a, b) => rank(a) - rank(b)),
    args,
    (wire) => ({
      source: wire.source.iid,
      ...wire.conn,
      sentence: sentenceText(wire, editor),
      reaches: wire.targets.slice(0, MAX_TARGETS_LISTED).map(({ iid }) => iid),
      flaw: wire.flaw,
      sourceLastOutput: editor.outputs.get(wire.source.iid),
    }),
  );
}
