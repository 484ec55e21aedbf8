"""A knowledge base in which every text that a user can write looks like markup, code or a query."""

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.decisions import Outcome
from roughexpert.knowledge.rules import Condition, Rule
from strategies import knowledge_base

SCRIPT = "</script><script>alert(1)</script>"
IMAGE = '"><img src=x onerror=alert(2)>'
QUERY = "'); DROP TABLE cases; -- {{ 7*7 }} <!--"

KB = knowledge_base(
    IMAGE,
    {
        SCRIPT: Attribute(SCRIPT, "category", (QUERY, IMAGE)),
        "__proto__": Attribute("__proto__", "number"),
        IMAGE: Attribute(IMAGE, "category", (SCRIPT, QUERY)),
    },
    (
        Rule(IMAGE, (Condition(SCRIPT, (QUERY,)), Condition("__proto__", (1,))), IMAGE, SCRIPT, 3, 1, 1, note=SCRIPT),
        Rule(SCRIPT, (Condition(SCRIPT, (IMAGE,)),), IMAGE, QUERY, 3, 1, 1),
    ),
    default=QUERY,
    outcomes={SCRIPT: Outcome(advice=IMAGE)},
    provenance={SCRIPT: IMAGE},
    findings={IMAGE: [SCRIPT, {QUERY: [IMAGE]}], "lines": [SCRIPT, f"  {IMAGE}"], "table": [{IMAGE: SCRIPT}] * 2},
)
CASES = [{SCRIPT: QUERY, "__proto__": 1, IMAGE: SCRIPT}, {SCRIPT: IMAGE, "__proto__": 2, IMAGE: IMAGE}]
