import { flag, optional, text } from "../../../kernel/formats/shapes.ts";
import type { Forge } from "../forge.ts";
import type { Reviewer } from "./reviewer.ts";

export function defineProposals(forge: Pick<Forge, "define">, reviewer: Reviewer): void {
  forge.define("propose", { isProposing: flag }, (asker, { isProposing }) => {
    reviewer.propose(asker, isProposing);
    return {};
  });
  forge.define("review", { builder: text() }, (asker, { builder }) =>
    reviewer.review(asker, builder),
  );
  forge.define("accept", { builder: text(), hash: text() }, (asker, ask) =>
    reviewer.accept(asker, ask),
  );
  forge.define("decline", { builder: text() }, (asker, { builder }) => {
    reviewer.decline(asker, builder);
    return {};
  });
  forge.define("revert-accepted", { proposal: text() }, (asker, { proposal }) => {
    reviewer.revert(asker, proposal);
    return {};
  });
  forge.define("accepted", { before: optional(text()) }, (_, { before }) =>
    reviewer.accepted(before),
  );
}
