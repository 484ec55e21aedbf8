"""What the user may ask of rough tree."""

from dataclasses import dataclass

from roughexpert.plugin import option


@dataclass(frozen=True)
class Options:
    min_confidence: float | None = option(
        None, "The least confidence of a rule: 0.5 in exact mode, and otherwise 0.6.", at_least=0, at_most=1
    )
    min_coverage: float | None = option(
        None, "The least coverage of a rule: 0.3 in exact mode, and otherwise none.", at_least=0, at_most=1
    )
    max_length: int | None = option(
        None, "The most conditions in a rule: no limit in exact mode, and otherwise 5.", at_least=1
    )
    trees: int = option(
        32, "Outside exact mode, how many samples are drawn, each for one tree.", at_least=1, at_most=1000
    )
    first_sample: tuple[int, ...] | None = option(
        None, "In exact mode, the rows of the first sample, counted from 1. Otherwise half are drawn by the seed."
    )
    family: int = option(
        0, "In exact mode, report dynamic reducts over this many sampled subtables.", at_least=0, at_most=1000
    )
    epsilon: float = option(
        0.2, "The share of those subtables of which a dynamic reduct need not be a reduct.", at_least=0, at_most=1
    )
    budget: float = option(
        1.0, "In exact mode, the work that each search may do, in multiples of about a minute's.", at_least=0
    )
