/** One guest's connection, from either end. It delivers whole messages, in order, or closes. */
export interface Link {
  /** The link may keep `bytes`. Does nothing once it has closed. */
  send(bytes: Uint8Array): void;
  /** `code` and `reason` are a WebSocket's. */
  close(code: number, reason: string): void;
  /** Sent, but not yet handed to the network. */
  readonly bufferedBytes: number;
  /** Set by whoever reads from the link. */
  onMessage?: (bytes: Uint8Array) => void;
  onClose?: (code: number, reason: string) => void;
}
