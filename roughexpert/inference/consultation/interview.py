"""From the answers so far to the next question and the leading diagnoses."""

from collections.abc import Iterable, Mapping
from typing import Any

from roughexpert.inference.consultation.assessment import Assessment, Assessments, leaders_of
from roughexpert.inference.consultation.cautions import Caution, cautions_in
from roughexpert.inference.consultation.chooser import Chooser
from roughexpert.inference.consultation.questions import Question, questions_of
from roughexpert.inference.diagnosis import Diagnosis
from roughexpert.inference.engine import Engine
from roughexpert.inference.program import UNKNOWN
from roughexpert.knowledge.base import KnowledgeBase


class Consultation:
    """Chooses the questions for one knowledge base. It keeps no answers, so it serves any number of cases at once.

    - `questions`: all that it could ask. For a formula, those are its inputs.
    - `optional`: what it never asks but accepts: attributes that rules conclude, and those for other conclusions.
    - `needs_log`: the formulas over a history that the rules use. They stay unknown, whatever the answers.
    """

    def __init__(self, kb: KnowledgeBase | Engine) -> None:
        self._engine = engine = kb if isinstance(kb, Engine) else Engine(kb)
        self._choosers = {name: Chooser(own) for name, own in engine.diagnosers.items()}
        self._questions = questions_of(engine.diagnosers.values())
        asked = {a for chooser in self._choosers.values() for a in chooser.readings}
        self.questions: tuple[Question, ...] = tuple(item for a, item in self._questions.items() if a in asked)
        self.optional: tuple[Question, ...] = tuple(item for a, item in self._questions.items() if a not in asked)
        self._attributes = list(engine.kb.attributes.values())
        logged = {a for chooser in self._choosers.values() for a in chooser.logged}
        self.needs_log = tuple(self._attributes[a].name for a in sorted(logged))

    def assess(self, answers: Mapping[str, Any], skipped: Iterable[str] = (), target: str | None = None) -> Any:
        """The Assessment of `answers`, which are a case's cells; or, for several decisions, their Assessments.

        Attributes in `skipped` stay unknown and are not asked.
        """
        intake, given = self._engine.first.intake, [*answers, *([skipped] if isinstance(skipped, str) else skipped)]
        intake.insist(given)
        given += [finding.name for listed in intake.listing(given) for finding in listed.findings]
        closed = {a for name in given if (a := intake.position(name)) is not None}
        if target is not None or len(self._choosers) == 1:
            return self._assess(self._engine.diagnose(answers, target=target), closed)
        return Assessments({name: self._assess(own, closed) for name, own in self._engine.diagnose(answers).items()})

    def cautions(self, answers: Mapping[str, Any]) -> dict[str, Caution]:
        """By attribute, the values that are implausible. It diagnoses nothing, so it can run as a user types."""
        self._engine.first.intake.insist(answers)
        readings = ((own, own.intake.read(answers)) for own in self._engine.diagnosers.values())
        return {
            name: found for own, (evidence, cells, _) in readings for name, found in cautions_in(own, evidence, cells)
        }

    def _assess(self, diagnosis: Diagnosis, closed: set[int]) -> Assessment:
        name, grounds = diagnosis.target.name, diagnosis.grounds
        a = self._choosers[name].choose(diagnosis, closed)
        question = None if a is None else self._questions[a]
        return Assessment(
            question,
            () if question else self._hangs_on(diagnosis, closed),
            diagnosis,
            () if question and max(grounds.evidence.codes) == UNKNOWN else leaders_of(diagnosis),
            dict(cautions_in(self._engine.diagnosers[name], grounds.evidence, grounds.cells)),
        )

    def _hangs_on(self, diagnosis: Diagnosis, closed: set[int]) -> tuple[str, ...]:
        """A diagnosis names a formula's unknown inputs in its place, but no input would give one over a history."""
        chooser, unknown = self._choosers[diagnosis.target.name], set(diagnosis.unknown)
        logged = (self._attributes[a] for a in chooser.logged)
        unasked = {self._attributes[a].name for a in self._questions.keys() - closed}
        in_log = {item.name: item.inputs for item in logged if not unknown.isdisjoint((item.name, *item.inputs))}
        unasked.update(set().union(*in_log.values()) - {self._attributes[a].name for a in chooser.readings})
        return tuple(dict.fromkeys([*(name for name in diagnosis.unknown if name not in unasked), *in_log]))
