"""Resolves the wording of a choice to a canonical method, or declines to.

Every word has to be accounted for. A word that the ruleset does not know might change the
meaning ("BH (postponed)"), so it makes the choice unreadable and never earns the method's level.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bioaudit_env.audit.lexicon import CommonLexicon, Lexicon, Role, Tag
from bioaudit_env.audit.spec import MethodsFile
from bioaudit_env.audit.tokens import key

MAX_WORDING = 1_000
"""A longer choice names no single method, and is not read."""

_CALL = re.compile(r"`*\s*(?:[\w.$]+\s*(?:<-|=)\s*)?[\w.:$]+\(.*\)[\s;`]*", re.DOTALL)
_PROSE = re.compile(r"\w\s+\w")
_MENTIONS = (Role.METHOD, Role.IMPLIED)
_NEGATIONS = (Role.NEGATOR, Role.CONTRAST)
_FILLERS = (Role.GLUE, Role.DOING)
_EDGE = Tag(Role.BREAK)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a choice says."""

    method: str
    """The canonical name, with any cut-offs in it: `fixed_mito_15`."""
    entry: str
    """Its key in the methods file: `fixed_mito`."""
    family: str
    """The entry that it is `like`, or else its own."""
    facts: Mapping[str, Any]
    assumes: Mapping[str, Any]
    sets: Mapping[str, Any]


class _UnreadableError(Exception):
    pass


class Wording:
    """Reads the choices of one decision type."""

    def __init__(self, vocabulary: MethodsFile, common: CommonLexicon) -> None:
        self.vocabulary = vocabulary
        self._common = common

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.vocabulary, self._common)

    def read(self, text: str) -> Reading | None:
        if text in self.vocabulary.methods:
            return self._reading(text, [])
        if len(text) > MAX_WORDING:
            return None
        tokens = self._common.tokenise(text)
        if entry := self.lexicon.whole.get(key(tokens)):
            return self._reading(entry, [])
        # The names of a call's variables are the user's own, so they need not be known.
        is_call = bool(_CALL.fullmatch(text.strip())) and not _PROSE.search(text)
        try:
            return self._interpret(_without_reasons(self.lexicon.tag(tokens)), is_call)
        except _UnreadableError:
            return None

    def _interpret(self, given: list[Tag], is_call: bool) -> Reading:
        roles = {tag.role for tag in given}
        _require(Role.DOUBT not in roles and (is_call or Role.UNKNOWN not in roles))
        tags, skipped = self._without_negated(given)
        mentions = [tag for tag in tags if tag.role in _MENTIONS]
        # "No FDR correction" is a skip, whereas "not Bonferroni" leaves the method open.
        generic = Role.IMPLIED in roles and not roles & {Role.METHOD, Role.CONTRAST}
        if skipped or (generic and not mentions):
            return self._reading(self.vocabulary.skip, [])
        _require(Role.RIVAL not in roles or len({tag.name for tag in mentions}) == 1)
        qualifiers = [tag for tag in tags if tag.role is Role.QUALIFIER]
        if not mentions and not roles.intersection(_NEGATIONS):
            implied = (self.vocabulary.qualifiers[tag.name].alone for tag in qualifiers)
            mentions = [Tag(Role.IMPLIED, name) for name in implied if name]
        entry = self._turned(self._single(mentions), qualifiers)
        if self.vocabulary.methods[entry].names:
            # A cut-off that no pattern took might be the one that matters.
            cut_offs = sum(bool(tag.values) for tag in tags)
            _require(Role.COMPARATOR not in roles and (cut_offs > 0 or Role.NUMBER not in roles))
            _require(Role.RIVAL not in roles or cut_offs + (Role.NUMBER in roles) <= 1)
        return self._reading(entry, [*mentions, *qualifiers])

    def _without_negated(self, tags: list[Tag]) -> tuple[list[Tag], bool]:
        """Drop what is negated, and tell whether that is the step as a whole."""
        dropped: set[int] = set()
        negated_step = negated_method = False
        for index, tag in enumerate(tags):
            if tag.role not in _NEGATIONS:
                continue
            place, target = _nearest(tags, range(index + 1, len(tags)))
            if target.role in _MENTIONS or target.role is Role.QUALIFIER:
                dropped.update(_rest_of_clause(tags, place))
                continue
            _require(tag.role is Role.NEGATOR)
            if target.role is Role.TOPIC:
                negated_step = True
                continue
            _require(target.role is Role.BREAK)
            place, subject = _nearest(tags, range(index - 1, -1, -1))
            if subject.role is Role.QUALIFIER:
                dropped.add(place)
            else:
                _require(subject.role in (*_MENTIONS, Role.TOPIC, Role.BREAK))
                negated_method = True
        kept = [tag for index, tag in enumerate(tags) if index not in dropped]
        named = {tag.name for tag in kept if tag.role in _MENTIONS}
        _require(not any(tags[i].role in _MENTIONS and tags[i].name in named for i in dropped))
        if negated_method:
            _require(len(named) <= 1 and self.vocabulary.skip not in named and not dropped)
        elif negated_step:
            _require(named <= {self.vocabulary.skip})
        return kept, negated_step or negated_method

    def _single(self, mentions: list[Tag]) -> str:
        """The one method that all mentions add up to."""
        methods = self.vocabulary.methods
        named = {tag.name for tag in mentions if tag.role is Role.METHOD}
        named = named or {tag.name for tag in mentions}
        fits = [
            name
            for name, method in methods.items()
            if (name in named and named <= {name, method.like, *method.absorbs})
            or any(named - set(method.absorbs) == set(parts) for parts in method.combines)
        ]
        _require(len(fits) == 1)
        return fits[0]

    def _turned(self, entry: str, qualifiers: list[Tag]) -> str:
        for tag in qualifiers:
            qualifier = self.vocabulary.qualifiers[tag.name]
            if entry in qualifier.turns:
                entry = qualifier.turns[entry]
            elif not (qualifier.facts or qualifier.assumes or tag.values):
                _require(entry in qualifier.turns.values())
        return entry

    def _reading(self, entry: str, tags: list[Tag]) -> Reading:
        method = self.vocabulary.methods[entry]
        parent = self.vocabulary.methods[method.like or entry]
        assumes = parent.assumes | method.assumes
        stated: dict[str, Any] = {}
        for tag in tags:
            values: dict[str, Any] = dict(tag.values)
            if tag.role is Role.QUALIFIER:
                values |= self.vocabulary.qualifiers[tag.name].facts
                assumes |= self.vocabulary.qualifiers[tag.name].assumes
            for fact, value in values.items():
                _require(stated.setdefault(fact, value) == value)
        return Reading(
            method=_filled(method.names, stated) or entry,
            entry=entry,
            family=method.like or entry,
            facts=parent.facts | method.facts | stated,
            assumes=assumes,
            sets=parent.sets | method.sets,
        )


def _require(condition: bool) -> None:
    if not condition:
        raise _UnreadableError


def _without_reasons(tags: list[Tag]) -> list[Tag]:
    """Drop each "because ..." to the end of its sentence, unless it could undo the choice."""
    kept: list[Tag] = []
    reasons: list[Tag] = []
    inside = False
    for tag in tags:
        inside = tag.role is Role.REASON or (inside and tag.name not in (".", ";"))
        (reasons if inside else kept).append(tag)
    for index, tag in enumerate(reasons):
        _require(tag.role is not Role.DOUBT and (tag.role is not Role.QUALIFIER or tag in kept))
        if tag.role is Role.NEGATOR:
            following = [later.role for later in reasons[index + 1 : index + 3]]
            _require(bool(following) and Role.DOING not in following)
    return kept


def _nearest(tags: list[Tag], places: Iterable[int]) -> tuple[int, Tag]:
    return next(((i, tags[i]) for i in places if tags[i].role not in _FILLERS), (-1, _EDGE))


def _rest_of_clause(tags: list[Tag], start: int) -> range:
    ends = (i for i in range(start, len(tags)) if tags[i].role is Role.BREAK)
    return range(start, next(ends, len(tags)))


def _filled(templates: list[str], values: Mapping[str, Any]) -> str | None:
    """The first template for which every value was stated."""
    for template in templates:
        try:
            return template.format_map(values)
        except KeyError:
            continue
    return None
