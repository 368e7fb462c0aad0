#!/usr/bin/env python3
"""Draws atidlas's speed over the vendor library's as an SVG bar chart, on standard output."""

import argparse
import json
import sys
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

# The first of these that ran in a case is its peer.
PEERS = ("cuBLAS", "cuSOLVER", "OpenBLAS", "torch.compile")
MARGIN, TOP, ROW, PLOT, LETTER = 16, 60, 24, 400, 7.5  # In pixels; a letter's width is an estimate.


class Bar(NamedTuple):
    label: str
    peer: str
    ratio: float


def bar_of(request: str, cases: dict[str, Any]) -> Bar:
    name, _, label = request.partition("=")
    if name not in cases:
        raise ValueError(f"no case is named {name}; there are {', '.join(cases)}")
    ours, *others = cases[name]
    for peer in PEERS:
        for theirs in others:
            if theirs["name"] != peer:
                continue
            if not (ours["right"] and theirs["right"]):
                raise ValueError(f"{name} has a wrong result, so its ratio means nothing")
            return Bar(label or name, peer, theirs["ratio"])
    raise ValueError(f"{name} ran beside none of {', '.join(PEERS)}")


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def chart(device: str, bars: list[Bar]) -> str:
    title = f"{device}: atidlas's speed over its peer's"
    left = 2 * MARGIN + LETTER * max(len(bar.label) for bar in bars)
    scale = PLOT / max(1.0, *(bar.ratio for bar in bars))
    notes = [f"{bar.ratio:.2f} of {bar.peer}" for bar in bars]
    right = left + PLOT + MARGIN
    width = MARGIN + max(right + LETTER * max(map(len, notes)), MARGIN + LETTER * len(title))
    bottom = TOP + ROW * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + MARGIN}"'
        f' viewBox="0 0 {width:.0f} {bottom + MARGIN}" role="img"'
        ' font-family="sans-serif" font-size="13" fill="#1f2328">',
        f"<title>{escape(title)}</title>",
        # An image cannot tell the colour of the page that shows it, so it brings its own ground.
        '<rect width="100%" height="100%" rx="6" fill="#f6f8fa"/>',
        text(MARGIN, MARGIN + 10, title, 'font-weight="bold"'),
    ]
    for row, (bar, note) in enumerate(zip(bars, notes, strict=True)):
        y = TOP + ROW * row
        parts += [
            text(left - MARGIN, y + 16, bar.label, 'text-anchor="end"'),
            f'<rect x="{left:.0f}" y="{y + 3}" width="{scale * bar.ratio:.1f}" height="{ROW - 6}"'
            ' fill="#5b9be0"/>',
            text(right, y + 16, note),
        ]
    parts += [
        f'<path d="M{left + scale:.1f} {TOP - 4}V{bottom + 4}" stroke="#1f2328"/>',
        text(left + scale, TOP - 9, "1.0", 'text-anchor="middle"'),
        "</svg>",
    ]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a file that scripts/bench --json wrote")
    parser.add_argument("cases", nargs="+", metavar="case[=label]", help="a case's whole name")
    arguments = parser.parse_args()
    try:
        results = json.loads(arguments.results.read_bytes())
        cases = {case["name"]: case["contenders"] for case in results["cases"]}
        print(chart(results["device"], [bar_of(request, cases) for request in arguments.cases]))
    except (KeyError, TypeError, json.JSONDecodeError):
        sys.exit(f"chart.py: {arguments.results} is not what scripts/bench --json writes")
    except (OSError, ValueError) as error:
        sys.exit(f"chart.py: {error}")


if __name__ == "__main__":
    main()
