"""The benchmarks: python -m tests.bench [PART …]. docs/performance.md has their figures.

With no part, it runs those of HEADLINE, in about five minutes. The others take half an hour in all.
"""

import importlib
import sys

HEADLINE = {
    "visit": ("first", "drags"),
    "tab": ("switches",),
    "load": ("idle", "ticks", "points", "tables", "heavy", "saving"),
}
OTHERS = (
    "api",
    "page",
    "pairs",
    "refusals",
    "hall",
    "memory",
    "failover",
    "simulation",
    "lasso",
    "room",
)

functions = {part: (module, part) for module, parts in HEADLINE.items() for part in parts}
asked = sys.argv[1:] or list(functions)
functions |= {part: (part, "main") for part in OTHERS}
if not set(asked) <= set(functions):
    sys.exit(f"The parts are: {', '.join(functions)}")
for part in asked:
    module, function = functions[part]
    getattr(importlib.import_module(f"tests.bench.{module}"), function)()
