// The page's answer to each of an assistant's calls.
import { accessTo } from "../../../forge/access.ts";
import type { Editor } from "../editor.ts";
import type { ProposalPanel } from "./proposal-panel.ts";
import type { AssistantAnswer, AssistantCall, ToolName } from "./protocol.ts";
import { ioGraph, playerView, queryEntities } from "./queries.ts";

/** They would be edits that no undo could take back. */
const EDITING_INPUTS = ["Kill", "KillHierarchy", "AddOutput"];

type Answerers = {
  [Name in ToolName]: (call: AssistantCall<Name>) => AssistantAnswer | Promise<AssistantAnswer>;
};

function noSuchThing(iid: string): AssistantAnswer {
  return { error: `Nothing has the id ${JSON.stringify(iid)}. Find it with query_entities.` };
}

export class Answers {
  readonly #editor: Editor;
  readonly #answerers: Answerers;

  constructor(editor: Editor, proposal: ProposalPanel) {
    this.#editor = editor;
    this.#answerers = {
      query_entities: ({ args }) => ({
        value: {
          ...queryEntities(editor, args),
          player: playerView(editor),
          proposal: proposal.standing,
        },
      }),
      get_io_graph: ({ args }) => {
        const unknown = args.iids?.find((iid) => !editor.things.has(iid));
        if (unknown !== undefined) return noSuchThing(unknown);
        return { value: ioGraph(editor, args) };
      },
      propose_ops: (call) => proposal.offer(call),
      fire_input: (call) => this.#fire(call, proposal),
      screenshot: () => ({ jpegBase64: editor.picture("image/jpeg").split(",")[1] }),
    };
  }

  /** Any program on the machine may have sent the text, so no mistake in it may stop the game. */
  async to(text: string): Promise<AssistantAnswer> {
    try {
      const call: AssistantCall = JSON.parse(text);
      if (!Object.hasOwn(this.#answerers, call.tool)) return { error: "There is no such tool." };
      await this.#editor.refresh();
      return await this.#answerers[call.tool](call as never);
    } catch (error) {
      return { error: `The game could not answer that: ${error}` };
    }
  }

  #fire({ agent, args }: AssistantCall<"fire_input">, proposal: ProposalPanel): AssistantAnswer {
    const { things, classes, status } = this.#editor;
    const { iid, input, value } = args;
    const thing = things.get(iid);
    if (!thing) return noSuchThing(iid);
    if (accessTo(status, thing).may !== "own")
      return { error: "That is not one of the player's own things." };
    if (EDITING_INPUTS.includes(input))
      return { error: `${input} would change the build. Use propose_ops instead.` };
    const inputs = Object.keys(classes.get(thing.class)?.io.inputs ?? {});
    if (!inputs.includes(input)) return { error: `Its inputs are ${inputs.join(", ")}.` };
    return proposal.offerInput(agent, thing, { iid, input, value });
  }
}
