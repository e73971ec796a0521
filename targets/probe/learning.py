"""Finds a few short forms that hold for the samples that failed, and for none that ran."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from samples import Facts

LONGEST_FORM = 4
BEAM = 30
# Of two facts that tell the same samples apart, the one that comes first here is taken for the cause.
LIKELY_CAUSES = ("version", "constant", "dtype", "rank", "least_rank", "empty", "fixed", "broadcast", "given")


@dataclass(frozen=True)
class Condition:
    fact: str
    limit: Any
    # A bit for each sample that meets it.
    holds: int


def conditions_of(samples: Sequence[Facts]) -> list[Condition]:
    by_value: dict[str, dict[Any, int]] = {}
    for bit, facts in enumerate(samples):
        for name, value in facts:
            if not isinstance(value, list):
                values = by_value.setdefault(name, {})
                values[value] = values.get(value, 0) | 1 << bit

    def likelihood(name: str) -> tuple[int, int]:
        ending = name.rpartition(".")[2]
        return LIKELY_CAUSES.index(ending) if ending in LIKELY_CAUSES else len(LIKELY_CAUSES), len(name)

    found: dict[int, Condition] = {}
    for name in sorted(by_value, key=likelihood):
        values = by_value[name]
        numbers = sorted(value for value in values if type(value) in (int, float))
        for side, order in (("min", numbers[::-1]), ("max", numbers)):
            holds = 0
            for number in order[:-1]:
                holds |= values[number]
                found.setdefault(holds, Condition(name, {side: number}, holds))
        for value, holds in values.items():
            found.setdefault(holds, Condition(name, value, holds))
    return list(found.values())


def best_form(conditions: list[Condition], failed: int, ran: int) -> tuple[tuple[Condition, ...], int]:
    """By a beam search. A sample that ran costs as much as three failures gain, and each condition a little."""

    def worth(form: tuple[Condition, ...], holds: int, cost: float) -> float:
        return (holds & failed).bit_count() - cost * (holds & ran).bit_count() - 0.3 * len(form)

    useful = [each for each in conditions if each.holds & failed]
    beam: list[tuple[tuple[Condition, ...], int]] = [((), failed | ran)]
    tried = []
    for _ in range(LONGEST_FORM):
        longer = {
            holds & each.holds: (*form, each)
            for form, holds in reversed(beam)
            for each in reversed(useful)
            if holds & each.holds & failed
            and holds & ran & ~each.holds
            and all(each.fact != had.fact for had in form)
        }
        tried += [(form, holds) for holds, form in reversed(longer.items())]
        open_ones = [(form, holds) for holds, form in reversed(longer.items()) if holds & ran]
        beam = sorted(open_ones, key=lambda each: -worth(*each, 0.3))[:BEAM]
    return max(tried, key=lambda each: worth(*each, 3), default=((), 0))


def failing_forms(samples: Sequence[Facts], verdicts: Sequence[bool]) -> list[dict[str, Any]]:
    conditions = conditions_of(samples)
    ran = sum(1 << bit for bit, verdict in enumerate(verdicts) if verdict)
    failed = (1 << len(samples)) - 1 & ~ran
    forms = []
    while failed:
        form, holds = best_form(conditions, failed, ran)
        if not form:
            break
        forms.append({each.fact: each.limit for each in form})
        failed &= ~holds
    return forms
