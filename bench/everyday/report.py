"""The table, and the means and worst cases below it."""

import statistics
from collections.abc import Sequence

from measuring import Outcome
from programs import PROGRAMS

_WORST_SHOWN = 12


def heading(peers: Sequence[str]) -> str:
    columns = "".join(f"{peer + ', us':>11}{'ratio':>7}" for peer in peers)
    return f"{'program':<38}{'sizes':<28}{'ours, us':>10}{columns}{'launches':>9}{'scratch':>8}"


def _ratio(outcome: Outcome, peer: str) -> float:
    return outcome.seconds[peer] / outcome.seconds["atidlas"]


def row(outcome: Outcome, peers: Sequence[str]) -> str:
    sizes = " ".join(f"{letter}={extent}" for letter, extent in outcome.sizes.items())
    text = f"{outcome.name:<38}{sizes:<28}"
    if outcome.seconds:
        text += f"{1e6 * outcome.seconds['atidlas']:>10.1f}"
        for peer in peers:
            if peer in outcome.seconds:
                text += f"{1e6 * outcome.seconds[peer]:>11.1f}{_ratio(outcome, peer):>7.2f}"
            else:
                text += f"{'-':>11}{'-':>7}"
        text += f"{outcome.launches:>9}"
        text += "" if outcome.scratch is None else f"{outcome.scratch:>8.2f}"
    return text + "".join(f"  {name}: {reason}" for name, reason in outcome.failures.items())


def _against(peer: str, outcomes: Sequence[Outcome]) -> list[str]:
    ratios = sorted((_ratio(each, peer), each.name) for each in outcomes if peer in each.seconds)
    if not ratios:
        return []
    mean = statistics.geometric_mean(ratio for ratio, _ in ratios)
    slow = sum(ratio < 0.8 for ratio, _ in ratios)
    return [
        f"  Over {peer}: geometric mean {mean:.2f} of {len(ratios)}, with {slow} under 0.8. Worst:",
        *(f"    {ratio:6.3f}  {name}" for ratio, name in ratios[:_WORST_SHOWN]),
    ]


def summary(outcomes: Sequence[Outcome], peers: Sequence[str]) -> str:
    lines = []
    for group in sorted({PROGRAMS[each.name].group for each in outcomes}):
        members = [each for each in outcomes if PROGRAMS[each.name].group == group]
        lines += ["", f"{group}: {len(members)} programs"]
        for name in ("atidlas", *peers):
            if failed := [each.name for each in members if name in each.failures]:
                lines.append(f"  {name} fails {len(failed)}: {' '.join(failed)}")
        if wasteful := [each.name for each in members if (each.scratch or 0) > 1]:
            lines.append(f"  More scratch than operands and results: {' '.join(wasteful)}")
        for peer in peers:
            lines += _against(peer, members)
    return "\n".join(lines)
