import type { JoinView, ThingView } from "../protocol.ts";

/** What accepting a builder's layer would do. The feed has their things as they now are. */
export interface Review {
  /** Of the layer. Accepting needs it, so that nothing is accepted unseen. */
  hash: string;
  /** What it changes or removes of the world's, as that is without it. */
  things: ThingView[];
  joins: JoinView[];
  /** There are more of those than one reply holds. */
  hasMore: boolean;
}

/** One proposal that was accepted. */
export interface Acceptance {
  proposal: string;
  author: string;
  reviewer: string;
  ts: string;
  /** How many events it made, of each sort. */
  put: number;
  modify: number;
  remove: number;
  isReverted: boolean;
}

declare module "../protocol.ts" {
  interface ForgeKinds {
    /** Puts the asker's layer up for review, or withdraws it. */
    propose: { ask: { isProposing: boolean }; answer: object };
    review: { ask: { builder: string }; answer: Review };
    accept: { ask: { builder: string; hash: string }; answer: { proposal: string } };
    decline: { ask: { builder: string }; answer: object };
    /** Takes an acceptance out of the world, and gives the work back to its builder. */
    "revert-accepted": { ask: { proposal: string }; answer: object };
    /** The latest first, from before that one. */
    accepted: { ask: { before?: string }; answer: { acceptances: Acceptance[]; hasMore: boolean } };
  }
}
