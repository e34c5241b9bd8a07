"""Print the figures in docs/performance.md: `make benchmark`, or `make benchmark ARGS=engine`."""

import sys

from tests.benchmarks import boards, editor, engine, results, room, site

PARTS = {
    "engine": engine,
    "boards": boards,
    "room": room,
    "site": site,
    "editor": editor,
    "results": results,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    for label, figure in PARTS[name].measure():
        print(f"  {label:<58}{figure}", flush=True)
