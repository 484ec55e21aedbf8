"""The rule miner as a scikit-learn classifier. It needs the extra `sklearn`."""

import warnings
from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from roughexpert.api import mine
from roughexpert.inference.doubts import EvidenceWarning
from roughexpert.inference.engine import Engine
from roughexpert.inference.streams import beside
from roughexpert.knowledge.values import spaced, text
from roughexpert.plugin.registry import DEFAULT_ALGORITHM


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Mines a knowledge base in `fit`, and keeps it as `knowledge_base_`. Text and missing cells need no encoding.

    The parameters are those of `roughexpert.mine`, with `random_state` for its `seed`. Any other keyword of `mine`,
    or of the algorithm, goes in the dict `options`. Columns without names are called x0, x1 and so on.
    """

    def __init__(
        self,
        algorithm: str = DEFAULT_ALGORITHM,
        *,
        max_rules: int | None = None,
        max_length: int | None = None,
        min_confidence: float | None = None,
        min_support: float | None = None,
        normal: Any = None,
        monotone: Mapping[str, Literal["up", "down"]] | None = None,
        derive: Mapping[str, str] | None = None,
        formulas: bool = True,
        exact: bool = False,
        balance: bool = False,
        costs: Mapping[Any, float] | None = None,
        options: Mapping[str, Any] | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.algorithm = algorithm
        self.max_rules = max_rules
        self.max_length = max_length
        self.min_confidence = min_confidence
        self.min_support = min_support
        self.normal = normal
        self.monotone = monotone
        self.derive = derive
        self.formulas = formulas
        self.exact = exact
        self.balance = balance
        self.costs = costs
        self.options = options
        self.random_state = random_state

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        frame = self._frame(X, reset=True)
        if y is None:
            raise ValueError("RuleClassifier requires y to be passed, but the target y is None.")
        truth = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y")
        check_consistent_length(frame, truth)
        check_classification_targets(truth)
        self.classes_, positions = np.unique(truth, return_inverse=True)
        labels = [text(label) for label in self.classes_]
        target = beside(text(getattr(y, "name", None) or "decision"), frame.columns, ())
        added: dict[str, Any] = {target: pd.Categorical.from_codes(positions, pd.Index(labels), ordered=True)}
        settings = self.get_params(deep=False)
        settings |= settings.pop("options") or {}
        seed = settings.pop("random_state")
        settings.setdefault("seed", seed if isinstance(seed, int) else check_random_state(seed).randint(1 << 30))
        if sample_weight is not None:
            settings["weight"] = beside("weight", [*frame.columns, target], ())
            added[settings["weight"]] = _weights(sample_weight, len(frame))
        # In an order of their own, the same cases give the same rules however they were shuffled.
        order = np.lexsort((positions, pd.util.hash_pandas_object(frame, index=False).to_numpy()))
        self.knowledge_base_ = mine(frame.assign(**added).take(order), target, **settings)
        self._engine = Engine(self.knowledge_base_)
        self._positions = pd.Index([spaced(label) for label in labels]).get_indexer(
            pd.Index(self.knowledge_base_.classes)
        )
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The engine's decisions. With `balance` or `costs`, these are not always the likeliest classes."""
        check_is_fitted(self)
        found = self._engine.scorer.run(self._frame(X, reset=False))[1]
        if doubts := found.doubt_count():
            warnings.warn(str(doubts), EvidenceWarning, stacklevel=2)
        decisions: NDArray[Any] = self.classes_[self._positions[found.winner]]
        return decisions

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        chances = self._engine.probabilities(self._frame(X, reset=False))
        every = np.zeros((len(chances), len(self.classes_)))
        every[:, self._positions] = chances
        return every

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame) and X.size:
            known = () if reset else getattr(self, "feature_names_in_", ())
            frame = X[list(known)] if len(known) and set(known) == set(X.columns) else X
            validate_data(self, frame, reset=reset, skip_check_array=True)
        else:
            frame = pd.DataFrame(validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False))
        names = getattr(self, "feature_names_in_", [f"x{position}" for position in range(frame.shape[1])])
        return frame.set_axis(list(names), axis=1).reset_index(drop=True)


def _weights(given: ArrayLike, rows: int) -> NDArray[np.float64]:
    weight = np.asarray(given, np.float64)
    if weight.shape not in ((), (rows,)):
        raise ValueError(
            f"sample_weight must have one number for each of the {rows} rows, not the shape {weight.shape}."
        )
    if not weight.any():
        raise ValueError("Every sample weight is zero, so no case counts.")
    return np.broadcast_to(weight, rows)
