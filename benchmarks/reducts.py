"""A forest on the recommended columns, beside a forest on all and on as many chosen by recursive feature elimination.

Every selection sees the training folds only. RFECV is timed on the first of them, for the small tables. It drops
columns in the order that RFE does, so RFE's ranking gives its choice at our size on each fold.
Times are CPU seconds.
"""

import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import RFE, RFECV

import roughexpert as rx
from accuracy import folds
from harness import arguments, as_numbers, geometric_mean, table, verdict
from roughexpert.runtime.messages import muted

MOST_TIMED_CELLS = 4_500  # RFECV takes minutes on each larger table
FEWEST_COLUMNS = 9


class Peers:
    """scikit-learn's results on one table. They take an hour in all, so they are kept in a file if one is given."""

    def __init__(self, cases: pd.DataFrame, cache: Path | None) -> None:
        self.names, self.truth, self.fold = list(cases.columns[:-1]), cases.iloc[:, -1].to_numpy(str), folds(cases)
        self.blocks = [as_numbers(cases[[name]]).to_numpy() for name in self.names]
        self.cache, self.known = cache, json.loads(cache.read_text()) if cache and cache.exists() else {}

    def right(self, fold: int, names: Sequence[str]) -> int:
        """How many cases of the fold a forest on these columns gets right."""
        columns, test = sorted(map(self.names.index, names)), self.fold == fold

        def count() -> int:
            if not columns:
                return int((self.truth[test] == pd.Series(self.truth[~test]).mode()[0]).sum())
            cells = self._cells()[:, columns]
            forest = self._forest().fit(cells[~test], self.truth[~test])
            return int((forest.predict(cells[test]) == self.truth[test]).sum())

        return self._kept(f"forest {fold} {columns}", count)

    def ranking(self, fold: int) -> list[str]:
        """The columns, the last that RFE drops first."""

        def ranks() -> list[int]:
            train, selector = self.fold != fold, RFE(self._forest(), n_features_to_select=1)
            return selector.fit(self._cells()[train], self.truth[train]).ranking_.tolist()

        return [self.names[a] for a in np.argsort(self._kept(f"RFE {fold}", ranks))]

    def rfecv_seconds(self) -> float:
        train, start = self.fold != 0, time.process_time()
        RFECV(self._forest()).fit(self._cells()[train], self.truth[train])
        return time.process_time() - start

    def _kept(self, key: str, compute: Callable[[], Any]) -> Any:
        if key not in self.known:
            self.known[key] = compute()
            if self.cache:
                self.cache.write_text(json.dumps(self.known))
        return self.known[key]

    def _cells(self) -> np.ndarray:
        """The table with each cell's position in place of its value, for `_forest` to look up."""
        return np.arange(len(self.truth) * len(self.names)).reshape(len(self.truth), -1)

    def _forest(self) -> BaseEstimator:
        """A forest on one-hot columns, of which RFE keeps or drops all of a category's together."""
        blocks = self.blocks

        def expanded(cells: np.ndarray) -> list[np.ndarray]:
            return [blocks[a][cells[:, 0] // len(blocks)] for a in cells[0] % len(blocks)]

        class Forest(ClassifierMixin, BaseEstimator):
            def fit(self, cells: np.ndarray, truth: np.ndarray) -> "Forest":
                parts = expanded(cells)
                self.forest_ = RandomForestClassifier(random_state=0).fit(np.hstack(parts), truth)
                owner = np.repeat(np.arange(len(parts)), [part.shape[1] for part in parts])
                self.feature_importances_ = np.bincount(owner, self.forest_.feature_importances_, len(parts))
                self.classes_ = self.forest_.classes_
                return self

            def predict(self, cells: np.ndarray) -> np.ndarray:
                return self.forest_.predict(np.hstack(expanded(cells)))

        return Forest()


def compared(cases: pd.DataFrame, peers: Peers, timed: bool) -> dict[str, float]:
    chosen, seconds = [], []
    for fold in range(5):
        start = time.process_time()
        chosen.append(rx.reducts(cases[peers.fold != fold])[0])
        seconds.append(time.process_time() - start)
    sets = {
        "all": [peers.names] * 5,
        "ours": chosen,
        "RFE": [peers.ranking(fold)[: len(ours)] for fold, ours in enumerate(chosen)],
    }
    return {
        **{name: sum(map(peers.right, range(5), columns)) / len(cases) for name, columns in sets.items()},
        "share kept": np.mean([len(ours) for ours in chosen]) / len(peers.names),
        "seconds": seconds[0],
        **({"RFECV seconds": peers.rfecv_seconds()} if timed else {}),
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep scikit-learn's results")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="shuffle the rows first, for other folds")
    parser.add_argument("--untimed", action="store_true", help="do not run RFECV")
    given = parser.parse_args()
    if given.cache:
        given.cache.mkdir(parents=True, exist_ok=True)
    rows = {}
    for path in sorted(given.data.glob("accuracy/*.csv")):
        cases = table(given.data, path.stem)
        if cases.shape[1] - 1 < FEWEST_COLUMNS:
            continue
        if given.shuffle is not None:
            cases = cases.sample(frac=1, random_state=given.shuffle, ignore_index=True)
        peers = Peers(cases, given.cache and given.cache / f"{path.stem}-{given.shuffle}.json")
        with muted():
            if not rows:
                rx.reducts(cases)  # loads the kernels
            rows[path.stem] = compared(cases, peers, not given.untimed and cases.size <= MOST_TIMED_CELLS)
        print(f"{path.stem:18}", *(f"{name} {value:.3f} " for name, value in rows[path.stem].items()), flush=True)
    results = pd.DataFrame(rows).T
    mean = results.mean()
    print(f"{len(results)} tables:", *(f"{name} {value:.4f} " for name, value in mean.items()))
    verdict("accuracy lost against all columns", mean["all"] - mean["ours"], at_most=0.015)
    verdict("share of the columns kept", mean["share kept"], at_most=0.55)
    verdict("lead over RFE at the same size", mean["ours"] - mean["RFE"], at_least=0)
    if not given.untimed:
        ratios = (results["RFECV seconds"] / results["seconds"]).dropna()
        verdict("times as fast as RFECV, geometric mean", geometric_mean(ratios), at_least=2)
        verdict("times as fast as RFECV, on the worst table", ratios.min(), at_least=2)


if __name__ == "__main__":
    main()
