/** Bytes from the other end make no sense. Decoding throws nothing else. */
export class WireError extends Error {}

/** The other end said hello in another version of the protocol. */
export class ProtocolMismatch extends WireError {
  readonly theirs: number;

  constructor(theirs: number) {
    super(`The other end speaks version ${theirs} of the protocol.`);
    this.theirs = theirs;
  }
}
