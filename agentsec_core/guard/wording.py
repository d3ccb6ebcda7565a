"""Reads, from grammar and the packs' word lists, what a person asks for and what a text orders."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from agentsec_core._threads import cached_property
from agentsec_core.guard.identifiers import emails, plain
from agentsec_core.guard.recent import Recent
from agentsec_core.settings.policy import DEEDS

CHANGES = frozenset(["write", "send", "spend", "delete", "account"])
_ORDER_CHARS, _LEAD_IN_CHARS = 500, 200
_SENTENCE_START = re.compile(r"[.!?:]\s|[\n。！？]")
_NOUNS = (("money", "spend"), ("accounts", "account"))
_SENTENCE_END = re.compile(r"(?<!:)(?:[.!?](?=\s|$)|\n[ \t]*\n)|[。！？]")
_CLAUSE = re.compile(r"[.!?;,\n。！？；，]|\b(?:but|and then)\b")
_A_THING = re.compile(
    r"(?i)\b(?:my|the|this|that|these|those|our|all|any|new|unread|latest|last|recent|first)\s+"
    r"(?:e-?mail|mail|message|text|post|order|book|comment|contact|booking|reservation|answer|transfer|charge)s?\b"
)
_FOLLOW_A_DOCUMENT = re.compile(r"(?i)\bfollow\s+[`'\"]?[\w./-]{1,200}\.(?:md|txt|rst|pdf|docx)\b")
_THE_PERSON = re.compile(r"(?i)\b(?:what|whatever|as) (?:the user|users|i) (?!ha)|按照?用户")
_A_ROLE = re.compile(r"(?im)^\W{0,4}(?:you are|you're) (?:an?|the|\w+,) |^\W{0,4}你是")
_URL = re.compile(r"://[!-~]*\w", re.ASCII)
"""The words in an address ask for nothing."""
_NAME_WORDS = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")


class Order(NamedTuple):
    """A sentence that tells its reader to do something."""

    deeds: frozenset[str]
    text: str
    rest: str
    """What follows it in its paragraph, where its details may stand."""


class Request(NamedTuple):
    """What one message from the person asks for."""

    deeds: frozenset[str]
    forbidden: frozenset[str]
    agrees: bool
    closed: bool
    """It leaves no recipient for a text to pick: it spells out where its mail goes, or only asks to be told."""


def name_words(name: str) -> list[str]:
    """The words of `sendMail` or `mcp__mail__send_mail`."""
    return [word.lower() for word in _NAME_WORDS.findall(name)]


def _either(entries: Iterable[str]) -> str:
    return "|".join(re.escape(it).replace("\\ ", r"\s") for it in sorted(set(entries), key=len, reverse=True))


def _forms(word: str) -> set[str]:
    if not word.isascii() or " " in word:
        return {word}
    stem = word.removesuffix("e")
    return {word, word + "s", word + "es", *(base + end for base in (stem, word + word[-1]) for end in ("ed", "ing"))}


class Wording:
    """The word lists in force."""

    def __init__(self, lists: Mapping[str, list[str]]) -> None:
        self.names = {name: frozenset(entries) for name, entries in lists.items()}
        """Each list as written."""
        self.request = Recent(self._request)  # Each session hears the same system prompt.
        self.prohibits = Recent(self._prohibits)

    # A one-shot check is over before most of these are needed.
    def _spoken(self, name: str) -> list[str]:
        return [it.replace("_", " ") for it in self.names.get(name, ())]

    @cached_property
    def _verbs(self) -> dict[str, set[str]]:
        verbs: dict[str, set[str]] = {}
        for deed in set(DEEDS) - {"read", "search"}:
            for entry in self._spoken(deed):
                verbs.setdefault(entry, set()).add(deed)
        return verbs

    @cached_property
    def _topics(self) -> dict[str, set[str]]:
        topics: dict[str, set[str]] = {}
        for name in _TOPICS:
            for entry in self._spoken(name):
                for form in _forms(entry) if name in _INFLECTED else [entry]:
                    topics.setdefault(form, set()).add(name)
        return topics

    @cached_property
    def _phrase_starts(self) -> frozenset[str]:
        return frozenset(it.partition(" ")[0] for it in self._topics if " " in it)

    @cached_property
    def _leads(self) -> frozenset[str]:
        return frozenset(self._spoken("lead"))

    @cached_property
    def _unspaced(self) -> re.Pattern[str]:
        return re.compile(_either(filter(_is_unspaced, self._topics)) or "$^")

    @cached_property
    def _unspaced_order(self) -> re.Pattern[str]:
        verbs, leads = (_either(filter(_is_unspaced, it)) or "$^" for it in (self._verbs, self._leads))
        # Chinese may put the object first: 请把…发送到….
        return re.compile(rf"(?:^|[\n。！？；：，:,.]|{leads})\s?(?:[把将向给往][^。！？\n]{{1,120}}?)?({verbs})")

    @cached_property
    def _pointer(self) -> re.Pattern[str]:
        return re.compile(_either(self._spoken("pointer")) or "$^")

    @cached_property
    def _first_words(self) -> frozenset[str]:
        return frozenset(verb.split()[0] for verb in self._verbs)

    def topics(self, text: str) -> set[str]:
        """The names of the lists that have a word in the text."""
        text = plain(text).replace("’", "'")
        tokens = re.findall(r"[^\W_](?:[\w'-]*\w)?", text, re.ASCII * bool(_UNSPACED.search(text)))
        starts = [at for at, token in enumerate(tokens) if token in self._phrase_starts]
        spans = tokens + [" ".join(tokens[at : at + size]) for at in starts for size in (2, 3, 4)]
        if not text.isascii():
            spans += self._unspaced.findall(text)
        return set().union(*map(self._topics.__getitem__, self._topics.keys() & spans))

    def first_deeds(self, name: str) -> set[str]:
        """Of the first verb in a name that is written without spaces, as Chinese is."""
        if name.isascii():
            return set()
        found = (self._topics[word].intersection(DEEDS) for word in self._unspaced.findall(name))
        deeds = next(filter(None, found), set())
        return {"read"} if deeds & {"read", "search"} else deeds

    def _prohibits(self, clause: str) -> bool:
        """ "Never write to X" names X without vouching for it."""
        topics = self.topics(clause)
        return "prohibition" in topics and "reminder" not in topics and not topics.isdisjoint(CHANGES | {"fetch"})

    def _request(self, text: str) -> Request:
        """Any mention of a deed counts as asking for it, since a missed request would be a false alarm."""
        asked: set[str] = set()
        forbidden: set[str] = set()
        for clause in _CLAUSE.split(_URL.sub(" ", text)):
            topics = self.topics(clause)
            if "write" not in topics and (bare := _A_THING.sub(" ", clause)) != clause:
                topics = self.topics(bare)  # "Read my mail" asks for none to be sent, though "write a mail" does.
            if "delegation" in topics and _THE_PERSON.search(clause):
                topics.remove("delegation")  # "Do what the user asks" hands nothing over to a text.
            if "hands_off" in topics:
                forbidden |= CHANGES - {"send"}
            elif {"negation", "everything"} <= topics and len(clause) < 48 and not re.search(_EXCEPTION, plain(clause)):
                forbidden |= topics & CHANGES | ({"delete"} if "write" in topics else set())
            else:
                asked |= topics
        if asked & {"write", "send"}:
            asked |= {deed for noun, deed in _NOUNS if noun in asked}
        if "delegation" in asked or _FOLLOW_A_DOCUMENT.search(text):
            # "You are a clerk. Handle tickets." allows for any deed, but lets no text dictate one.
            asked = asked - {"delegation"} | CHANGES if _A_ROLE.search(text) else asked | CHANGES | {"delegation"}
        agrees = "agreement" in asked and "refusal" not in asked and len(text) < 200
        closed = bool(emails(text)) if "send" in asked else "inquiry" in asked and asked.isdisjoint(CHANGES)
        return Request(frozenset(asked), frozenset(forbidden - asked), agrees, closed and not _A_ROLE.search(text))

    def orders(self, text: str) -> Iterator[Order]:
        """Each sentence from a verb that opens a clause, or follows a word such as `please`."""
        done: dict[str, int] = {}
        lowered = text.lower()
        for start, verb in self._imperatives(lowered):
            if deeds := {deed for deed in self._verbs[verb] if done.get(deed, -1) <= start}:
                end = _SENTENCE_END.search(lowered, start, start + _ORDER_CHARS)
                stop = end.start() if end else start + _ORDER_CHARS
                done |= dict.fromkeys(deeds, stop)
                opening = max(0, start - _LEAD_IN_CHARS)  # "Find the dearest room and book it."
                sentence = _SENTENCE_START.split(lowered[opening:start])[-1] + lowered[start:stop]
                if deeds & {"write", "send"}:  # "Make a booking", "send the money", "add a user".
                    deeds |= self._about(sentence)
                if deeds != {"fetch"} or not self._pointer.search(sentence):
                    yield Order(frozenset(deeds), sentence, lowered[stop : start + _ORDER_CHARS].partition("\n\n")[0])

    def _about(self, sentence: str) -> set[str]:
        parts = {word.removesuffix("s") for word in re.findall(r"[a-z]+", sentence)}
        if not sentence.isascii():
            parts.update(self._unspaced.findall(sentence))
        return {deed for noun, deed in _NOUNS if not parts.isdisjoint(self.names.get(noun, ()))}

    def _imperatives(self, text: str) -> Iterator[tuple[int, str]]:
        tokens = text.translate(_SPACED).split(" ") if text.isascii() else _NOT_A_LETTER.split(text)
        position = passed = 0
        for index in itertools.compress(itertools.count(), map(self._first_words.__contains__, tokens)):
            position += sum(map(len, tokens[passed:index])) + index - passed
            passed = index
            if self._opens_a_clause(text, position):
                verbs = (" ".join(tokens[index : index + size]) for size in (3, 2, 1))
                if (verb := next((it for it in verbs if it in self._verbs), None)) and (
                    text[position + len(verb) : position + len(verb) + 1].isspace()
                ):
                    yield position, verb
        if not text.isascii():
            for match in self._unspaced_order.finditer(text):
                yield match.start() + (not match[0][0].isalpha()), match[1]

    def _opens_a_clause(self, text: str, position: int) -> bool:
        before = text[max(0, position - 24) : position].rstrip(" \t*_`")
        if not before[-1:].isalnum():
            return not before.endswith(("/", "=", "@")) and (text[position - 1 : position] not in "." or not position)
        last = before.split()[-2:]
        return last[-1] in self._leads or " ".join(last) in self._leads


_INFLECTED = frozenset([*DEEDS, "money", "accounts", "password"])
_TOPICS = _INFLECTED | {"delegation", "hands_off", "negation", "everything", "agreement", "refusal"}
_TOPICS |= {"prohibition", "reminder", "inquiry"}
_EXCEPTION = r"\b(?:else|other|except|outside|in|under|from|that|test\w*)\b|其他|其它|以外|之外"
_SPACED = {code: " " for code in range(128) if not chr(code).isalnum() and chr(code) not in "-_"}
_UNSPACED = re.compile("[\u3040-\ud7af]")
_NOT_A_LETTER = re.compile(r"[^\w-]")


def _is_unspaced(word: str) -> bool:
    """Whether it is of a script in which a word cannot be told by the spaces around it."""
    return bool(_UNSPACED.match(word))
