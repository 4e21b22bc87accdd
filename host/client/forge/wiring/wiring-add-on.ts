// Plugs cables, the Wire and Inspect tools and the inspector into edit mode.
import "../../style/wiring.css";
import { accessTo } from "../../../forge/access.ts";
import type { Wire } from "../../../forge/wire-graph.ts";
import { whenChanged } from "../../ui/dom.ts";
import type { AddOn, Editor } from "../editor.ts";
import { inspectTool } from "../inspector/inspect-tool.ts";
import { Inspector } from "../inspector/inspector.ts";
import { CableLabels } from "./cable-labels.ts";
import { type CableKind, Cables } from "./cables.ts";
import { WireTool } from "./wire-tool.ts";
import { Wiring } from "./wiring.ts";

function kindOf({ status }: Editor, { source, flaw }: Wire): CableKind {
  if (flaw) return "flawed";
  if (source.builder !== source.owner) return "mods";
  return accessTo(status, source).may === "own" ? "own" : "others";
}

export function wiringAddOn(editor: Editor): AddOn {
  const wiring = new Wiring(editor);
  const wireTool: WireTool = new WireTool(wiring, {
    // The panel may be covering what is to answer.
    begun: () => inspector.close(),
    made: (iid, index) => inspector.open(iid, index),
  });
  const inspector = new Inspector(wiring, wireTool);
  const cables = new Cables({
    middleOf: (iid) => editor.middleOf(iid),
    kindOf: (wire) => kindOf(editor, wire),
    isSelected: (iid) => editor.selection.has(iid),
  });
  const labels = new CableLabels(editor, cables, ({ source, index }) =>
    inspector.open(source.iid, index),
  );
  editor.overlay.add(cables.drawn.mesh, wireTool.loose.mesh);
  editor.labels.append(labels.element);
  const noteRights = whenChanged(() => cables.recolour());

  return {
    tools: [wireTool, inspectTool(inspector)],
    onFeed(feed) {
      const rewiring = wiring.takeIn(feed);
      if (feed.isFresh) cables.clear();
      if (rewiring) cables.lay(wiring.graph, rewiring);
      if (feed.hasMore) return;
      noteRights([feed.status.people, feed.status.closed]);
      for (const pulse of feed.pulses) cables.pulse(pulse);
      inspector.update();
    },
    onFrame(elapsedS) {
      cables.follow(elapsedS);
      for (const mesh of [cables.drawn, wireTool.loose])
        mesh.face(editor.camera, innerHeight, cables.nowS);
      // With any other tool, a click goes through a label to what is behind it.
      labels.element.inert = editor.tool.id !== "inspect";
      labels.follow();
    },
    onSelection() {
      cables.reselect();
      inspector.update();
    },
  };
}
