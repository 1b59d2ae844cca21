"""Tags the tokens of a choice: which name a method, qualify it, negate it or say nothing."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property, partial
from types import MappingProxyType
from typing import NamedTuple

from bioaudit_env.audit.spec import Language, MethodsFile
from bioaudit_env.audit.tokens import BREAKS, COMPARATORS, Pattern, Tokeniser, key

_LONGEST_PHRASE = 12
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("d", ""), ("ed", ""), ("ied", "y"), ("ing", ""),
    ("ing", "e"), ("ly", ""),
)  # fmt: skip


class Role(Enum):
    METHOD = auto()
    IMPLIED = auto()
    """Means its method only when no other is named, as a function means its default."""
    QUALIFIER = auto()
    TOPIC = auto()
    """Names the step itself, as "correction" does."""
    NEGATOR = auto()
    CONTRAST = auto()
    RIVAL = auto()
    REASON = auto()
    DOUBT = auto()
    DOING = auto()
    GLUE = auto()
    NEUTRAL = auto()
    NUMBER = auto()
    COMPARATOR = auto()
    BREAK = auto()
    UNKNOWN = auto()


class Tag(NamedTuple):
    role: Role
    name: str = ""
    values: Mapping[str, float] = MappingProxyType({})


class CommonLexicon:
    """The words that mean the same in every decision type."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.tokenise = Tokeniser(language.rewrites)

    def keys(self, phrases: Iterable[str]) -> Iterator[str]:
        return (key(self.tokenise(phrase)) for phrase in phrases)

    @cached_property
    def words(self) -> dict[str, Tag]:
        language = self.language
        lists = {Role.NEUTRAL: language.words, Role.GLUE: language.glue, Role.DOING: language.doing}
        return {word: Tag(role) for role, text in lists.items() for word in text.split()}

    @cached_property
    def phrases(self) -> dict[str, Tag]:
        lists = {
            Role.DOUBT: self.language.doubts,
            Role.REASON: self.language.reasons,
            Role.RIVAL: self.language.rivals,
            Role.CONTRAST: self.language.contrasts,
            Role.NEGATOR: self.language.negators,
        }
        return {found: Tag(role) for role, phrases in lists.items() for found in self.keys(phrases)}


class Lexicon:
    """The words of one decision type."""

    def __init__(self, vocabulary: MethodsFile, common: CommonLexicon) -> None:
        self._common = common
        self._words = common.words | dict.fromkeys(
            common.tokenise(vocabulary.words), Tag(Role.NEUTRAL)
        )
        named = dict(spellings(vocabulary, common))
        self.whole = dict.fromkeys(common.keys(common.language.skips), vocabulary.skip) | {
            phrase: tag.name for phrase, tag in named.items() if tag.role is not Role.QUALIFIER
        }
        """The method for each phrase that makes a whole choice."""
        # Inside a longer text, an everyday word such as "default" names no method.
        self._phrases = (
            {"none": Tag(Role.METHOD, vocabulary.skip)}
            | dict.fromkeys(common.keys(vocabulary.topic), Tag(Role.TOPIC))
            | {phrase: tag for phrase, tag in named.items() if phrase not in common.words}
            | common.phrases
        )
        self._starts = {phrase[:end] for phrase in self._phrases for end in range(len(phrase) + 1)}
        owners = [(Role.METHOD, name, spec.patterns) for name, spec in vocabulary.methods.items()]
        owners += [(Role.QUALIFIER, name, q.patterns) for name, q in vocabulary.qualifiers.items()]
        self.patterns = [
            (Pattern(source, common.language.terms), Tag(role, name))
            for role, name, sources in owners
            for source in sources
        ]

    def tag(self, tokens: list[str]) -> list[Tag]:
        """Match the patterns in their order, then the longest phrases, then single words."""
        found: list[Tag] = []

        def mark(pattern: Pattern, tag: Tag, match: re.Match[str]) -> str:
            found.append(tag._replace(values=pattern.values(match)))
            return "#" * len(found)

        text = " ".join(tokens)
        for pattern, tag in self.patterns:
            text = pattern.regex.sub(partial(mark, pattern, tag), text)
        tokens = text.split()
        tags, start = [], 0
        while start < len(tokens):
            if tokens[start][0] == "#":
                tag, length = found[tokens[start].count("#") - 1], 1
            else:
                tag, length = self._longest(tokens[start : start + _LONGEST_PHRASE])
            tags.append(tag)
            start += length
        return tags

    def _longest(self, tokens: list[str]) -> tuple[Tag, int]:
        best, phrase = None, ""
        for length, token in enumerate(tokens, 1):
            phrase += token
            if phrase not in self._starts:
                break
            if phrase in self._phrases:
                best = self._phrases[phrase], length
        return best or (self._word(tokens[0]), 1)

    def _word(self, word: str) -> Tag:
        if word in self._words:
            return self._words[word]
        if word in BREAKS:
            return Tag(Role.BREAK, word)
        if word in COMPARATORS:
            return Tag(Role.COMPARATOR)
        if word[-1].isdigit():
            return Tag(Role.NUMBER)
        for ending, stem_ending in _ENDINGS:
            stem = word.removesuffix(ending) + stem_ending
            if word.endswith(ending) and len(stem) > 2 and stem in self._words:
                return self._words[stem]
        return Tag(Role.UNKNOWN)


def spellings(vocabulary: MethodsFile, common: CommonLexicon) -> Iterator[tuple[str, Tag]]:
    """Every phrase that names a method or a qualifier. A later one replaces an earlier one."""
    for name, qualifier in vocabulary.qualifiers.items():
        for phrase in common.keys(qualifier.phrases):
            yield phrase, Tag(Role.QUALIFIER, name)
    for name, method in vocabulary.methods.items():
        for phrase in common.keys([name, *method.aliases]):
            yield phrase, Tag(Role.METHOD, name)
        for phrase in common.keys(method.implied_by):
            yield phrase, Tag(Role.IMPLIED, name)
