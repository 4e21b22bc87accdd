"""Runs one module under Wasmtime with fuel on.

Reads {"wasm": base64, "calls": [{"name", "args"}]} and prints a list of {"result", "used"}: the
first for instantiation, then one per call. A call that traps gives {"trapped": true}. Imports do
nothing and return zeros.
"""

import base64
import json
import sys

from wasmtime import Config, Engine, Func, Instance, Module, Store, Trap

BUDGET = 10**12


def stub(store, func_type):
    zeros = [0.0 if str(result).startswith("f") else 0 for result in func_type.results]
    returned = zeros[0] if len(zeros) == 1 else zeros or None
    return Func(store, func_type, lambda *_: returned)


def call(store, func, args):
    store.set_fuel(BUDGET)
    params = func.type(store).params
    typed = [float(arg) if str(kind).startswith("f") else arg for kind, arg in zip(params, args)]
    try:
        result = func(store, *typed)
    except Trap:
        return {"trapped": True}
    if result in (float("inf"), float("-inf")):
        result = str(result)  # JSON has no infinity.
    return {"result": result, "used": BUDGET - store.get_fuel()}


def main():
    job = json.load(sys.stdin)
    config = Config()
    config.consume_fuel = True
    store = Store(Engine(config))
    module = Module(store.engine, base64.b64decode(job["wasm"]))
    store.set_fuel(BUDGET)
    instance = Instance(store, module, [stub(store, entry.type) for entry in module.imports])
    outcomes = [{"used": BUDGET - store.get_fuel()}]
    exports = instance.exports(store)
    outcomes += [call(store, exports[each["name"]], each["args"]) for each in job["calls"]]
    json.dump(outcomes, sys.stdout)


main()
