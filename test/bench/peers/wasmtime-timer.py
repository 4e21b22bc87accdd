"""Times a module's `run` under Wasmtime, with fuel on and every other setting at its default.

The first line read is the module, in base64. Each later line is an argument for one call, and is
answered with a line of {"ms", "result", "used"}.
"""

import base64
import json
import sys
import time

from wasmtime import Config, Engine, Func, Instance, Module, Store

BUDGET = 10**12


def abort(*_):
    raise RuntimeError("The kernel aborted.")


def main():
    config = Config()
    config.consume_fuel = True
    store = Store(Engine(config))
    module = Module(store.engine, base64.b64decode(sys.stdin.readline()))
    store.set_fuel(BUDGET)
    imports = [Func(store, entry.type, abort) for entry in module.imports]
    run = Instance(store, module, imports).exports(store)["run"]
    for line in sys.stdin:
        size = int(line)
        store.set_fuel(BUDGET)
        started = time.perf_counter()
        result = run(store, size)
        ms = 1000 * (time.perf_counter() - started)
        used = BUDGET - store.get_fuel()
        print(json.dumps({"ms": ms, "result": result, "used": used}), flush=True)


main()
