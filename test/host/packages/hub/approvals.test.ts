import { createPublicKey, verify } from "node:crypto";
import { expect, test } from "vitest";
import { signApprovals, verifyApprovals } from "../../../../host/packages/hub/approvals.ts";
import { signRotation } from "../../../../host/packages/hub/key-rotation.ts";
import { keyNumbered } from "../../hub/uploads.ts";
import { refusal } from "../sample-mods.ts";

const [FIRST, SECOND, THIRD, THIEF] = [1, 2, 3, 4].map(keyNumbered);
const hub = FIRST.publicKey;
const ITEM = { hash: `sha256:${"0".repeat(64)}`, id: "gulls", state: "revoked", at: "2026" };

/** A list that is signed by the last of `keys`, each of which was handed over by the one before. */
function listBy(keys, rest = {}) {
  const rotations = keys.slice(1).map((key, index) => signRotation({ hub }, keys[index], key));
  const header = { format: 1, kind: "approvals", hub, sequence: 5, issued: "2026" };
  return signApprovals({ ...header, rotations, items: [ITEM], ...rest }, keys.at(-1));
}

const pinOf = (key, sequence = 5) => ({ key: key.publicKey, sequence });
const check = (list, pin?) => verifyApprovals("hub", Buffer.from(JSON.stringify(list)), pin);

test("the signature is Ed25519 over the canonical JSON of the rest, as OpenSSL agrees", () => {
  const canonical = `{"format":1,"hub":"${hub}","issued":"2026","items":[],"kind":"approvals","rotations":[],"sequence":5}`;
  const x = Buffer.from(hub.slice("ed25519:".length), "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const { sig } = listBy([FIRST], { items: [] });
  expect(verify(null, Buffer.from(canonical), key, Buffer.from(sig, "hex"))).toBe(true);
});

test("a client that pinned any key of the chain, or none, ends up with the latest", () => {
  const list = listBy([FIRST, SECOND, THIRD]);
  for (const pin of [undefined, pinOf(FIRST, 0), pinOf(SECOND), pinOf(THIRD)]) {
    expect(check(list, pin)).toEqual({ approvals: list, pin: pinOf(THIRD) });
  }
});

const genuine = listBy([FIRST, SECOND]);
const posingAs = ({ publicKey }) => ({ publicKey, secret: THIEF.secret });
const ownersRotation = signRotation({ hub, mod: "gulls" }, FIRST, SECOND);

test.each([
  [
    "a changed verdict",
    { ...genuine, items: [{ ...ITEM, state: "approved" }] },
    "forged-approvals",
  ],
  ["a raised number", { ...genuine, sequence: 6 }, "forged-approvals"],
  ["text that has no canonical form", { ...genuine, issued: "\ud800" }, "forged-approvals"],
  [
    "a stranger's signature",
    signApprovals({ ...genuine, sig: undefined }, THIEF),
    "forged-approvals",
  ],
  ["a forged handover", listBy([FIRST, posingAs(SECOND), THIEF]), "forged-approvals"],
  ["a gap in the chain", listBy([SECOND, THIRD]), "forged-approvals"],
  ["a mod's handover", listBy([SECOND], { rotations: [ownersRotation] }), "forged-approvals"],
  ["a retired key", listBy([FIRST], { sequence: 9 }), "wrong-hub-key"],
  ["a fork from a retired key", listBy([FIRST, THIEF], { sequence: 9 }), "wrong-hub-key"],
  ["another hub's key", listBy([THIEF], { hub: THIEF.publicKey }), "wrong-hub-key"],
  ["an earlier number", listBy([FIRST, SECOND], { sequence: 4 }), "stale-approvals"],
  ["a newer format", { ...genuine, format: 2 }, "newer-format"],
  ["no signature", { ...genuine, sig: undefined }, "missing-key"],
])("a list with %s is refused", (_, list, code) => {
  expect(refusal(() => check(list, pinOf(SECOND)))).toMatchObject([{ code }]);
});
