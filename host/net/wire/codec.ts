// Messages to and from bytes. A control message is a MessagePack map. A state packet is our own.
import { Decoder, Encoder } from "@msgpack/msgpack";
import { isPlainObject, type Shape, ShapeError } from "../../../kernel/formats/shapes.ts";
import { type GuestMessage, guestMessageShape } from "./guest-messages.ts";
import { type ControlMessage, controlMessageShape, type ServerMessage } from "./server-messages.ts";
import { ProtocolMismatch, WireError } from "./wire-error.ts";

export const PROTOCOL_VERSION = 1;

/** The longest request fits, whatever its alphabet. */
export const MAX_GUEST_MESSAGE_BYTES = 200_000;
const MAX_SERVER_MESSAGE_BYTES = 8_388_608;

/** Starts a state packet. It is the one byte that MessagePack never uses. */
export const STATE_MARK = 0xc1;

/** The decoder makes room for a list before it reads it, so lists must be short. */
const MAX_LIST_LENGTH = 256;
/** Only a request is longer, and it holds no list. */
const MAX_NESTED_BYTES = 16_384;

const encoder = new Encoder({ ignoreUndefined: true });

function decoderOf(maxArrayLength: number): Decoder {
  return new Decoder({ maxArrayLength, maxMapLength: 32, maxExtLength: 0 });
}

/** Gives what `decoder` reads from the bytes, if it fits the shape. Throws `WireError`. */
export function unpack<Value>(bytes: Uint8Array, decoder: Decoder, shape: Shape<Value>): Value {
  let value: unknown;
  try {
    value = decoder.decode(bytes);
  } catch (cause) {
    throw new WireError("The message is not well-formed.", { cause });
  }
  try {
    return shape(value);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    // The path can end in a key of the sender's choosing.
    const place = JSON.stringify(error.path.join(".").slice(0, 64));
    throw new WireError(
      `The message${error.path.length > 0 ? `'s ${place}` : ""} ${error.message}.`,
    );
  }
}

function refuseLongerThan(bytes: Uint8Array, max: number): void {
  if (bytes.length > max) throw new WireError(`The message is longer than ${max} bytes.`);
}

/** Another version's hello may have other fields, so its version is looked at first. */
function inOurVersion(value: unknown): GuestMessage {
  if (isPlainObject(value) && value.kind === "hello" && Number.isInteger(value.protocol)) {
    if (value.protocol !== PROTOCOL_VERSION) throw new ProtocolMismatch(value.protocol as number);
  }
  return guestMessageShape(value);
}

const guestDecoder = decoderOf(64);
const flatDecoder = decoderOf(0);
const serverDecoder = decoderOf(MAX_LIST_LENGTH);

export function encodeGuestMessage(message: GuestMessage): Uint8Array {
  return encoder.encode(message);
}

/** Throws `WireError`, which is a `ProtocolMismatch` for another version's hello. */
export function decodeGuestMessage(bytes: Uint8Array): GuestMessage {
  refuseLongerThan(bytes, MAX_GUEST_MESSAGE_BYTES);
  return unpack(bytes, bytes.length > MAX_NESTED_BYTES ? flatDecoder : guestDecoder, inOurVersion);
}

export function encodeServerMessage(message: ControlMessage): Uint8Array {
  return encoder.encode(message);
}

/** Throws `WireError`. */
export function decodeServerMessage(bytes: Uint8Array): ServerMessage {
  refuseLongerThan(bytes, MAX_SERVER_MESSAGE_BYTES);
  if (bytes[0] === STATE_MARK) return { kind: "state", packet: bytes };
  return unpack(bytes, serverDecoder, controlMessageShape);
}
