"""What rough tree has to show, in the user's words: a page of findings, and whole lists as artifacts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.plugin import Table
from roughexpert_rough_tree.growth import Limits, TreeGrower
from roughexpert_rough_tree.sampling import Round
from roughexpert_rough_tree.tree import Tree, lines

SHOWN, SHOWN_TREES, SHOWN_NODES = 12, 3, 24  # findings are saved in the knowledge base, so their lists are cut short
SAVED_TREES = 1_000
Shares = Mapping[tuple[int, ...], float]


def of_rounds(table: Table, rounds: list[Round], limits: Limits) -> dict[str, Any]:
    last = rounds[-1]
    ranked = np.argsort(-last.dependency, kind="stable")[:SHOWN].tolist()
    return {
        "Samples": [
            f"{np.count_nonzero(each.inside):,} of {len(table):,} distinct rows: "
            f"{len(each.stable):,} of {len(each.reducts):,} trees stable"
            for each in rounds
        ],
        "Core": _first((table.scales[a].name for a in sorted(last.core)), len(last.core)),
        "Dependency": {table.scales[a].name: round(float(last.dependency[a]), 3) for a in ranked},
        "Stable reducts": _first((_names(table, sorted(order)) for order in last.stable), len(last.stable)),
        "Trees": _some_trees(table, _stable_trees(table, last, limits)),
    }


def files_of_rounds(table: Table, rounds: list[Round], limits: Limits) -> dict[str, Callable[[], pd.DataFrame | str]]:
    last = rounds[-1]
    return {
        "trees.txt": lambda: trees_text(table, _stable_trees(table, last, limits), len(last.stable)),
        "reducts.csv": lambda: _reducts_table(table, rounds),
        "samples.csv": lambda: _samples_table(table, rounds),
    }


def of_forest(table: Table, trees: list[Tree]) -> dict[str, Any]:
    reducts = np.bincount([a for tree in trees for a in tree.levels], minlength=len(table.scales))
    ranked = [a for a in np.argsort(-reducts, kind="stable")[:SHOWN].tolist() if reducts[a]]
    return {
        "Samples": len(trees),
        "Reducts with each attribute": {table.scales[a].name: int(reducts[a]) for a in ranked},
        "Trees": _some_trees(table, trees[:1]),
    }


def of_dynamic(table: Table, shares: Shares) -> list[str]:
    return _first((f"{_names(table, reduct)} ({share:.0%})" for reduct, share in shares.items()), len(shares))


def dynamic_table(table: Table, shares: Shares) -> pd.DataFrame:
    return pd.DataFrame([(_names(table, r), share) for r, share in shares.items()], columns=["reduct", "share"])


def trees_text(table: Table, trees: Iterable[Tree], count: int) -> str:
    blocks = ["A star marks a rule that is kept. The figures are counted on the tree's sample."]
    for number, tree in enumerate(islice(trees, SAVED_TREES), 1):
        blocks.append("\n".join([f"Tree {number}: {_names(table, tree.levels)}", *lines(table, tree)]))
    if count > SAVED_TREES:
        blocks.append(f"And {count - SAVED_TREES:,} more trees, whose levels are in reducts.csv.")
    return "\n\n".join(blocks) + "\n"


def _stable_trees(table: Table, last: Round, limits: Limits) -> Iterator[Tree]:
    return map(TreeGrower(table, last.inside, limits).whole, last.stable)


def _some_trees(table: Table, trees: Iterable[Tree]) -> dict[str, list[str]]:
    return {
        _names(table, tree.levels): _first(lines(table, tree), len(tree.nodes), SHOWN_NODES)
        for tree in islice(trees, SHOWN_TREES)
    }


def _reducts_table(table: Table, rounds: list[Round]) -> pd.DataFrame:
    rows = []
    for number, each in enumerate(rounds, 1):
        stable = set(each.stable)
        for reduct, order in zip(each.reducts, each.orders(), strict=True):
            rows.append((number, _names(table, reduct), _names(table, order), order in stable))
    return pd.DataFrame(rows, columns=["sample", "reduct", "levels", "stable"])


def _samples_table(table: Table, rounds: list[Round]) -> pd.DataFrame:
    """Each row of the input, from 1, that was drawn, with the first sample that holds it."""
    entered = 1 + np.argmax([each.inside for each in rounds], axis=0)
    rows = np.flatnonzero((table.origin >= 0) & rounds[-1].inside[table.origin])
    return pd.DataFrame({"row": rows + 1, "sample": entered[table.origin[rows]]})


def _names(table: Table, attributes: Iterable[int]) -> str:
    return ", ".join(table.scales[a].name for a in attributes) or "no attribute"


def _first(items: Iterable[str], count: int, most: int = SHOWN) -> list[str]:
    return [*islice(items, most), *[f"and {count - most:,} more"] * (count > most)]
