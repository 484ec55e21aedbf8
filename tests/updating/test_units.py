"""A table whose units are not those of the knowledge base."""

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx


def readings(name, unit="", rows=80):
    values = np.arange(rows) * 1.5
    cells = [f"{value} {unit}" for value in values] if unit else values
    return pd.DataFrame({name: cells, "fault": np.where(values > 60, "hot", "none")})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (("oil", "°C"), ("oil", "°F"), "'oil' is in °F, but the knowledge base has 'oil' in °C"),
        (("Power [W]",), ("Power [kW]",), r"is in kW, but the knowledge base has 'Power \[W\]' in W"),
        (("power", "W"), ("Power [kW]",), "is in kW, but the knowledge base has 'power' in W"),
        (("load",), ("load", "%"), "may mean 0.07 for 7%"),
    ],
)
def test_another_unit_is_refused(old, new, message):
    with pytest.raises(rx.InputError, match=message):
        rx.update(rx.mine(readings(*old)), readings(*new, rows=90))


@pytest.mark.parametrize(("old", "new"), [("°C", "deg C"), ("°C", ""), ("", "°C")])
def test_another_spelling_or_a_bare_number_is_accepted(old, new):
    kb = rx.update(rx.mine(readings("oil", old)), readings("oil", new, 90))
    assert kb.attributes["oil"].unit == "°C"
    assert rx.Engine(kb).diagnose({"oil": "100 °C"}).decision == "hot"
