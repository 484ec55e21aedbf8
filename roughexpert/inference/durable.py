"""Matching one case through durable-rules. No other module touches that library; docs/engine.md gives its limits."""

import os
import sys
import threading
import weakref
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import product
from operator import getitem, itemgetter
from string import ascii_letters
from types import ModuleType

from roughexpert.inference.memory import Memo
from roughexpert.inference.program import Terms
from roughexpert.inference.shards import Clause, Guarded, Sharding, Test
from roughexpert.knowledge.scale import MISSING, Runs, holds

MAX_LIVE = 21_000  # clauses built at one time, at about 20 KB each
_RETRACTION = '{"id":1}'


def _import_engine() -> ModuleType:
    """The library's C module. Python 3.13 lacks a symbol that it names and we never reach, so it is bound lazily."""
    if sys.platform == "win32":
        return import_module("durable_rules_engine")
    flags = sys.getdlopenflags()
    sys.setdlopenflags(os.RTLD_LAZY)
    try:
        return import_module("durable_rules_engine")
    finally:
        sys.setdlopenflags(flags)


_engine = _import_engine()
_assert, _retract = _engine.assert_fact, _engine.retract_fact
_first_action, _next_action = _engine.start_action_for_state, _engine.complete_and_start_action


def _fields(key: str | None, sets: list[tuple[str, Test]], code: int) -> str:
    """One attribute in a fact: its code if it has a value, and the name of each set that the code is in."""
    own = f',"{key}":{code}' if key and code > MISSING else ""
    return own + "".join([f',"{name}":1' for name, test in sets if holds(test.runs, code)])


def _entered(branches: list[tuple[Runs, "_Node"]], code: int) -> list["_Node"]:
    return [node for runs, node in branches if holds(runs, code)]


class _Ruleset:
    """One shard, built inside durable-rules. It sees only its own attributes, as short keys and integer codes."""

    __slots__ = ("fields", "handle", "pick")

    def __init__(self, clauses: list[Clause], tests: list[Test]) -> None:
        keys: dict[int, str] = {}
        sets: dict[int, list[tuple[str, Test]]] = {}
        names = (first + second for first, second in product(ascii_letters, repeat=2) if first + second != "id")
        written = {}
        for position in dict.fromkeys([position for clause in clauses for position in clause.tests]):
            a, operator, operand, _ = test = tests[position]
            if operator == "$ex":
                sets.setdefault(a, []).append((key := next(names), test))
            else:
                key = keys[a] = keys.get(a) or next(names)
            written[position] = f'{{"{operator}":{{"{key}":{operand}}}}}'
        bodies = [",".join(map(written.__getitem__, clause.tests)) for clause in clauses]
        named = [*zip([clause.number for clause in clauses], bodies, strict=True), (0, '{"sentinel":1}')]
        rules = ",".join(f'"{number:08}":{{"all":[{{"m":{{"$and":[{body}]}}}}]}}' for number, body in named)
        self.handle = _engine.create_ruleset("rules", f"{{{rules}}}")
        attributes = list(keys | sets)
        self.fields = [Memo(partial(_fields, keys.get(a), sets.get(a, []))) for a in attributes]
        self.pick = itemgetter(*attributes, 0)  # with one more, so that it always gives a tuple
        self._post('{"id":1,"sentinel":1}', [])  # freeing a ruleset that never fired can crash

    def ask(self, codes: Sequence[int], fired: list[int]) -> None:
        """Add the number of each clause that matches."""
        self._post(f'{{"id":1{"".join(map(getitem, self.fields, self.pick(codes)))}}}', fired)

    def _post(self, fact: str, fired: list[int]) -> None:
        """The fact is retracted afterwards, so no case can affect the next."""
        handle = self.handle
        unmatched, state = _assert(handle, fact)
        if not unmatched:
            action = _first_action(handle, state)[1]
            while action:
                fired.append(int(action[2:10]))
                action = _next_action(handle, state)
            _retract(handle, _RETRACTION)

    def free(self) -> None:
        _engine.delete_state(self.handle, "0")
        _engine.delete_ruleset(self.handle)


@dataclass(slots=True)
class _Shard:
    clauses: list[Clause]
    ruleset: _Ruleset | None = None


class _Node:
    """Shards to ask, and for some attributes the further nodes that each code leads to."""

    __slots__ = ("forks", "shards")

    def __init__(self, guarded: Guarded) -> None:
        branches: dict[int, list[tuple[Runs, _Node]]] = {}
        for a, runs, branch in guarded.branches:
            branches.setdefault(a, []).append((runs, _Node(branch)))
        self.forks = [(a, Memo(partial(_entered, own))) for a, own in branches.items()]
        self.shards = [_Shard(clauses) for clauses in guarded.shards]


def _free_all(live: list[_Shard]) -> None:
    while live:
        shard = live.pop()
        ruleset, shard.ruleset = shard.ruleset, None
        if ruleset:
            ruleset.free()


class Matcher:
    """Finds all the rules that match a case, given each attribute's highest code. Safe to share between threads.

    Shards are built on first use, while there is room.
    """

    def __init__(self, rules: Sequence[Terms], tops: Sequence[int]) -> None:
        self._sharding = Sharding(rules, tops)
        self._root = _Node(self._sharding.root)
        self._live: list[_Shard] = []
        self._room = MAX_LIVE
        self._lock = threading.Lock()
        _MATCHERS.add(self)
        weakref.finalize(self, _free_all, self._live).atexit = False

    def match(self, codes: Sequence[int]) -> list[int]:
        """The positions of the matching rules, ascending, given the code of each attribute."""
        sharding, reached = self._sharding, [self._root]
        fired = sharding.always.copy()
        unbuilt: list[Clause] = []
        with self._lock:
            try:
                for node in reached:
                    for a, entered in node.forks:
                        reached += entered[codes[a]]
                    for shard in node.shards:
                        if ruleset := shard.ruleset or self._build(shard):
                            ruleset.ask(codes, fired)
                        else:
                            unbuilt += shard.clauses
            except BaseException:  # such as Ctrl-C, which may leave a case behind in a ruleset
                _free_all(self._live)
                raise
        if unbuilt:
            self._ask_once(unbuilt, codes, fired)
        if sharding.shared:
            fired = [rule for number in fired for rule in sharding.shared.get(number, (number,))]
        if sharding.split:
            fired = [rule for rule, parts in Counter(fired).items() if parts == sharding.split.get(rule, 1)]
        fired.sort()
        return fired

    def close(self) -> None:
        """Free the rulesets now. A later case builds them again."""
        with self._lock:
            _free_all(self._live)

    def after_fork(self) -> None:
        """In a child, give up the rulesets if one of the parent's threads was in the middle of a case."""
        if self._lock.locked():
            self._lock = threading.Lock()
            while self._live:
                self._live.pop().ruleset = None

    def _build(self, shard: _Shard) -> _Ruleset | None:
        if not self._live:
            self._room = MAX_LIVE
        if len(shard.clauses) <= self._room:
            self._room -= len(shard.clauses)
            self._live.append(shard)
            shard.ruleset = _Ruleset(shard.clauses, self._sharding.tests)
        return shard.ruleset

    def _ask_once(self, clauses: list[Clause], codes: Sequence[int], fired: list[int]) -> None:
        """Screen the clauses that have no room, and build the few that remain for this case alone.

        Evicting shards instead would have each case build thousands of clauses, as most cases need different ones.
        """
        tests = self._sharding.tests
        passed = Memo[int, bool](
            lambda position: holds(tests[position].runs, codes[tests[position].attribute])
        ).__getitem__
        for piece in self._sharding.halved(sorted(clause for clause in clauses if all(map(passed, clause.tests)))):
            ruleset = _Ruleset(piece, tests)
            try:
                ruleset.ask(codes, fired)
            finally:
                ruleset.free()


_MATCHERS: "weakref.WeakSet[Matcher]" = weakref.WeakSet()


def _after_fork() -> None:
    for matcher in _MATCHERS:
        matcher.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
