"""What rough tree has to show, in the user's words: a page of findings, and whole lists as artifacts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.plugin import Table
from roughexpert_rough_tree.growth import Limits, TreeGrower
from roughexpert_rough_tree.sampling import Round
from roughexpert_rough_tree.tree import Tree, cut_back, lines

SHOWN, SHOWN_TREES, SHOWN_NODES = 12, 3, 60  # findings are saved in the knowledge base, so their lists are cut short
SAVED_TREES = 1_000
LINE = (
    "A line adds its condition to those that it hangs from. Confidence is the share of the cases there that have the "
    "decision after the arrow, and coverage is the share of that decision's cases that are there."
)
Shares = Mapping[tuple[int, ...], float]


def of_rounds(table: Table, rounds: list[Round], limits: Limits) -> dict[str, Any]:
    last = rounds[-1]
    ranked = np.argsort(-last.dependency, kind="stable")[:SHOWN].tolist()
    shown = list(islice(_stable_trees(table, last, limits), SHOWN_TREES))
    return {
        "Samples": [
            f"{np.count_nonzero(each.inside):,} of {len(table):,} distinct rows: "
            f"{len(each.stable):,} of {len(each.reducts):,} trees stable"
            for each in rounds
        ],
        "Core": _first((table.scales[a].name for a in sorted(last.core)), len(last.core)),
        "Dependency": {table.scales[a].name: round(float(last.dependency[a]), 3) for a in ranked},
        "Stable reducts": _first((_names(table, sorted(order)) for order in last.stable), len(last.stable)),
        "Trees": {_names(table, tree.levels): _lines(table, tree) for tree in shown},
        "meanings": {
            "Samples": "Trees are grown on a sample of the rows. A tree is stable if it gets all the other rows right. "
            "While none is, the sample grows.",
            "Core": "The attributes that the last sample cannot do without. They head every tree.",
            "Dependency": "The largest share of any decision's cases in the last sample that one value of the "
            "attribute identifies without error. Higher ones come earlier in a tree.",
            "Stable reducts": "Each set of attributes tells the decisions apart as well as all do, and has a stable "
            "tree. The rules are those of these trees.",
            "Trees": f"{len(shown)} of the {len(last.stable):,} stable trees. {_rounds_key(table, last)}",
        },
    }


def files_of_rounds(table: Table, rounds: list[Round], limits: Limits) -> dict[str, Callable[[], pd.DataFrame | str]]:
    last = rounds[-1]
    return {
        "trees.txt": lambda: trees_text(
            table, _stable_trees(table, last, limits), len(last.stable), _rounds_key(table, last)
        ),
        "reducts.csv": lambda: _reducts_table(table, rounds),
        "samples.csv": lambda: _samples_table(table, rounds),
    }


def of_forest(table: Table, trees: list[Tree], rules: int) -> dict[str, Any]:
    reducts = np.bincount([a for tree in trees for a in tree.levels], minlength=len(table.scales))
    ranked = [a for a in np.argsort(-reducts, kind="stable")[:SHOWN].tolist() if reducts[a]]
    stars = [sum(len(node.omissions) for node in tree.nodes if node.kept) for tree in trees]
    whole = [sum(node.kept and () in node.omissions for node in tree.nodes) for tree in trees]
    shown = [t for t in sorted(range(len(trees)), key=lambda t: (-whole[t], -stars[t]))[:SHOWN_TREES] if stars[t]]
    return {
        "Samples": len(trees),
        "Reducts with each attribute": {table.scales[a].name: int(reducts[a]) for a in ranked},
        "Trees": {f"Tree {t + 1}": _lines(table, cut_back(trees[t])) for t in shown},
        "meanings": {
            "Samples": "How many times a random half of the cases was drawn. Each half gave one reduct, a set of "
            "attributes that tells one decision from the others, and one tree on those attributes.",
            "Reducts with each attribute": f"In how many of the {len(trees):,} reducts the commonest attributes are.",
            "Trees": f"These trees gave {sum(stars[t] for t in shown):,} of the {rules:,} rules. They are shown "
            f"without the branches that gave none. {forest_key(table)}"
            if shown
            else "No tree gave a rule.",
        },
    }


def forest_key(table: Table) -> str:
    return (
        f"{LINE} Both are counted on the {len(table.origin):,} cases that were searched. A star marks a rule. With "
        '"without", the rule leaves out the conditions on those attributes, and so has other figures.'
    )


def _rounds_key(table: Table, last: Round) -> str:
    counted = (
        "all rows"
        if last.inside.all()
        else f"the last sample, {np.count_nonzero(last.inside):,} of the {len(table):,} distinct rows, so they differ "
        "from those of the rules"
    )
    return f"{LINE} Both are counted on {counted}. A star marks a rule, before any --max-rules or --min-support."


def of_dynamic(table: Table, shares: Shares) -> list[str]:
    return _first((f"{_names(table, reduct)} ({share:.0%})" for reduct, share in shares.items()), len(shares))


def dynamic_table(table: Table, shares: Shares) -> pd.DataFrame:
    return pd.DataFrame([(_names(table, r), share) for r, share in shares.items()], columns=["reduct", "share"])


def trees_text(table: Table, trees: Iterable[Tree], count: int, key: str) -> str:
    blocks = [fill(key, 100)]
    for number, tree in enumerate(islice(trees, SAVED_TREES), 1):
        blocks.append("\n".join([f"Tree {number}: {_names(table, tree.levels)}", *lines(table, tree)]))
    if count > SAVED_TREES:
        blocks.append(f"And {count - SAVED_TREES:,} more trees, whose levels are in reducts.csv.")
    return "\n\n".join(blocks) + "\n"


def _stable_trees(table: Table, last: Round, limits: Limits) -> Iterator[Tree]:
    return map(TreeGrower(table, last.inside, limits).whole, last.stable)


def _lines(table: Table, tree: Tree) -> list[str]:
    return _first(lines(table, tree), len(tree.nodes), SHOWN_NODES)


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
