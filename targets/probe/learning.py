"""Finds a few short forms that tell the samples that failed from those that ran."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from samples import Facts

LONGEST_FORM = 4
BEAM = 30
# A form must explain more than chance would. These are weighed against the surprise of its failures, in nats.
# A sample may have run by luck, so a form may hold for a few that did.
COST_OF_A_CONDITION = 4.0
COST_OF_A_LIMIT_ON_RANKS = 2.0
COST_OF_A_SAMPLE_THAT_RAN = 3.0
# While more than this share of what is left fails, a needless detour is better than a wrong promise.
TOLERATED_SHARE = 0.08
LOWER_COST_OF_A_SAMPLE_THAT_RAN = 0.7
# Of two facts that tell the same samples apart, the one that comes first here is taken for the cause.
LIKELY_CAUSES = "version passes_on returns_empty made_by constant dtype rank least_rank empty fixed broadcast given".split()


@dataclass(frozen=True)
class Condition:
    fact: str
    limit: Any
    # A bit for each sample that meets it.
    holds: int

    @property
    def limits_rank(self) -> bool:
        """Engines do that often."""
        return self.fact == "rank" and isinstance(self.limit, dict) and self.limit.get("min", 0) > 4


Form = tuple[Condition, ...]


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
        for value, holds in values.items() if not numbers or name.endswith(("rank", "version")) else ():
            found.setdefault(holds, Condition(name, value, holds))
    return list(found.values())


def best_form(conditions: list[Condition], failed: int, ran: int, cost_of_ran: float) -> tuple[Form, int]:
    """By a beam search. It is empty if none is worth its cost."""
    surprise = max(math.log((failed | ran).bit_count() / failed.bit_count()), 1.5)

    def worth(form: Form, holds: int, *, cost: float = cost_of_ran) -> float:
        gain = surprise * (holds & failed).bit_count() - cost * (holds & ran).bit_count()
        return gain - sum(
            COST_OF_A_LIMIT_ON_RANKS if each.limits_rank else COST_OF_A_CONDITION for each in form
        )

    useful = [each for each in conditions if each.holds & failed]
    beam: list[tuple[Form, int]] = [((), failed | ran)]
    tried: list[tuple[Form, int]] = [((), 0)]
    for _ in range(LONGEST_FORM):
        longer: dict[int, Form] = {}
        for form, holds in beam:
            for each in useful:
                narrows = holds & each.holds & failed and holds & ran & ~each.holds
                if narrows and all(each.fact != had.fact for had in form):
                    longer.setdefault(holds & each.holds, (*form, each))
        tried += [(form, holds) for holds, form in longer.items()]
        impure = [(form, holds) for holds, form in longer.items() if holds & ran]
        beam = sorted(impure, key=lambda each: -worth(*each, cost=0.3))[:BEAM]
    return max(tried, key=lambda each: worth(*each))


def failing_forms(
    samples: Sequence[Facts], verdicts: Sequence[bool]
) -> tuple[list[dict[str, Any]], list[bool]]:
    """And for each sample, whether it has one of them."""
    conditions = conditions_of(samples)
    ran = sum(1 << bit for bit, verdict in enumerate(verdicts) if verdict)
    failed = (1 << len(samples)) - 1 & ~ran
    forms, avoided = [], 0
    while failed & ~avoided:
        left = failed & ~avoided, ran & ~avoided
        form, holds = best_form(conditions, *left, COST_OF_A_SAMPLE_THAT_RAN)
        if not form and left[0].bit_count() > TOLERATED_SHARE * (left[0] | left[1]).bit_count():
            form, holds = best_form(conditions, *left, LOWER_COST_OF_A_SAMPLE_THAT_RAN)
        if not form:
            break
        forms.append({each.fact: each.limit for each in form})
        avoided |= holds
    return forms, [bool(avoided >> bit & 1) for bit in range(len(samples))]
