// Uses an installed `modyard/sandbox` by its public name.
import assert from "node:assert/strict";
import { MeteredModule } from "modyard/sandbox";

// (func (export "spin") (param i32)
//   (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))
const SPIN = "AGFzbQEAAAABBQFgAX8AAwIBAAcIAQRzcGluAAAKEAEOAANAIABBAWsiAA0ACws=";
const module = new MeteredModule(Buffer.from(SPIN, "base64"), { surcharges: false });
const instance = module.instantiate({});

instance.fuel = 1000;
instance.exports.spin(100);
// One for the call, and five instructions a turn.
assert.equal(instance.fuel, 1000 - 1 - 5 * 100);
assert.throws(
  () => instance.exports.spin(100),
  (error) => instance.explain(error)?.kind === "fuel",
);
console.log("modyard/sandbox meters a module.");
