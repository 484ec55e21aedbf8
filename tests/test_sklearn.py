import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

from roughexpert.plugin.conformance import pumps
from roughexpert.sklearn import RuleClassifier


@parametrize_with_checks([RuleClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.fixture
def cases():
    table = pumps(200, noise=0)
    return table.drop(columns="fault"), table["fault"]


def test_text_columns_need_no_encoding_and_keep_their_names(cases):
    model = RuleClassifier().fit(*cases)
    assert model.score(*cases) == 1
    assert "If phase is unstable, then fault is misalignment." in map(str, model.knowledge_base_.rules)


def test_the_options_of_mining_are_parameters():
    X = pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (300, 2)), columns=["torque", "speed"])
    y = (X.torque * X.speed > 25).astype(int)
    model = RuleClassifier(normal=0, monotone={"speed": "up"}, min_confidence=0.9, min_support=20, formulas=False)
    assert not any(item.formula for item in model.fit(X, y).knowledge_base_.attributes.values())
    kb = model.set_params(derive={"power": "torque * speed"}, monotone=None).fit(X, y).knowledge_base_
    assert "power" in str(kb.rules[0])
    assert all(str(rule).endswith("is 1.") and rule.confidence >= 0.9 and rule.support >= 20 for rule in kb.rules)
    with pytest.raises(ValueError, match="'rpm'"):
        model.set_params(monotone={"rpm": "up"}).fit(X, y)


def test_columns_may_come_in_another_order(cases):
    X, y = cases
    model = pickle.loads(pickle.dumps(RuleClassifier().fit(X, y)))
    assert (model.predict(X[X.columns[::-1]]) == y).all()


def test_a_grid_search_over_a_pipeline_finds_that_one_rule_is_too_few(cases):
    pipeline = make_pipeline(FunctionTransformer(), RuleClassifier())
    search = GridSearchCV(pipeline, {"ruleclassifier__max_rules": [1, 6]}, cv=3, error_score="raise").fit(*cases)
    assert search.best_params_ == {"ruleclassifier__max_rules": 6}


@pytest.mark.parametrize("labels", [[3, 10], [False, True], ["a", "A"], [0.0, 1.0]])
def test_classes_keep_their_type(labels):
    X, y = pd.DataFrame({"decision": ["p", "q"] * 20}), np.array(labels * 20)
    model = RuleClassifier().fit(X, y)
    assert model.predict(X).tolist() == y.tolist()
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == y.tolist()
