"""Times everyday array programs beside NumPy, CuPy and torch.compile, and checks their results.

  python bench/everyday --seed 7                      beside CuPy on a GPU, and NumPy on a CPU
  python bench/everyday --seed 7 --peers cupy,torch   also beside torch.compile
  python bench/everyday --seed 7 --rows               softmax and layer norm beside a copy
  python bench/everyday softmax images/ --scratch     those whose names match
  python bench/everyday learning/gelu --explain       the kernels of one

A ratio is the peer's time over ours. The exit status is 1 if a program of ours fails.
"""

import argparse
import json
import os
import re
import sys
import time
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import atidlas as ad
import report
from measuring import Outcome, Settings, explain
from programs import PROGRAMS
from sides import PEERS
from workers import outcomes

#: The least and the most elements in a program's main operand.
ON_A_CPU, ON_A_GPU, FOR_BANDWIDTH = (2**20, 2**23), (2**21, 2**25), (2**25, 2**25)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "bench/everyday", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN", help="a regular expression for programs' names")
    add("--seed", type=int, default=0, help="from which the sizes are drawn")
    add("--elements", type=int, nargs=2, metavar=("LEAST", "MOST"), help="in a main operand")
    add("--peers", help=f"some of {','.join(PEERS)}")
    add("--rows", action="store_true", help="softmax and layer norm at 25 row lengths")
    add("--scratch", action="store_true", help="measure it, over the operands and results")
    add("--rounds", type=int, default=3, help="of timing")
    add("--jobs", type=int, default=min(os.cpu_count() or 1, 16), help="processes that compile")
    add("--json", type=Path, metavar="FILE", help="also write the figures there")
    add("--explain", action="store_true", help="print the kernels, and time nothing")
    add("--list", action="store_true", help="print the names and sizes, and run nothing")
    options = parser.parse_args()
    options.peers = options.peers.split(",") if options.peers else []
    for peer in options.peers:
        if peer not in PEERS or (peer != "copy" and find_spec(peer) is None):
            parser.error(f"{peer} is not installed, or is not among {', '.join(PEERS)}")
    options.programs = [
        program
        for name, program in PROGRAMS.items()
        if (program.group == "rows") == options.rows
        and any(re.search(pattern, name) for pattern in options.patterns or [""])
    ]
    if not options.programs:
        parser.error("no program has such a name")
    return options


def main() -> int:
    options = parse_options()
    device = ad.default_context().device
    is_cpu = device.kind == "cpu"
    usual = ON_A_CPU if is_cpu else FOR_BANDWIDTH if options.rows else ON_A_GPU
    elements = options.elements or usual
    blanks = [Outcome(p.name, p.draw_sizes(options.seed, elements)) for p in options.programs]
    if options.list or options.explain:
        for blank in blanks:
            print(report.row(blank, []).rstrip())
            if options.explain:
                print(explain(blank))
        return 0

    reference = "numpy" if is_cpu or find_spec("cupy") is None else "cupy"
    peers = tuple(options.peers or ["copy" if options.rows else reference])
    print(f"{device.name} ({device.driver}); seed {options.seed}\n{report.heading(peers)}")
    settings = Settings(peers, reference, options.rounds, options.scratch)
    start, done = time.perf_counter(), []
    for outcome in outcomes(blanks, settings, options.jobs):
        print(report.row(outcome, peers), flush=True)
        done.append(outcome)
    print(f"{report.summary(done, peers)}\n\nThis took {time.perf_counter() - start:.0f} s.")
    if options.json:
        run = {"device": device.name, "seed": options.seed, "programs": list(map(asdict, done))}
        options.json.write_text(json.dumps(run, indent=1))
    return any("atidlas" in outcome.failures for outcome in done)


if __name__ == "__main__":
    sys.exit(main())
