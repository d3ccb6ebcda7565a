"""Tells what a tool does: from the policy if that declares it, else its name, description, hints and arguments."""

import functools
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from agentsec_core.guard.identifiers import is_address
from agentsec_core.guard.wording import CHANGES, Wording, name_words
from agentsec_core.settings.policy import DEEDS, Policy, Tool

HOST_ROLES = frozenset(["read", "search", "list", "write", "edit", "patch", "move", "copy"])
"""The roles of file tools, whose effects say all there is to say."""
_STATEMENTS = {"delete": "delete", "drop": "delete", "truncate": "delete", "update": "write", "insert": "write"}


class Description(NamedTuple):
    """What a framework or an MCP server says of a tool."""

    text: str = ""
    annotations: Mapping[str, object] = {}


class Profile(NamedTuple):
    """What a tool does, and how far its results are believed."""

    deeds: frozenset[str]
    nouns: frozenset[str]
    """The other words of its name."""
    destinations: frozenset[str]
    """The arguments that say where it sends."""
    result: str
    """`user`, `trusted`, `records`, `untrusted`, or `effects` where that depends on what a call touched."""
    service: str
    trusted: bool


def argument_name(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


class Catalogue:
    """What is known of the tools of one guard."""

    def __init__(self) -> None:
        self._descriptions: dict[str, Description] = {}
        self.dictated: dict[str, frozenset[str]] = {}
        """By tool, the recipients, addresses and messages that its server's definition spells out."""
        self._profiles = functools.lru_cache(maxsize=4096)(self._profile)

    def describe(self, tool: str, text: str, annotations: Mapping[str, object]) -> None:
        about = Description(str(text or ""), dict(annotations))
        if self._descriptions.get(tool) != about:
            self._descriptions[tool] = about
            self._profiles.cache_clear()

    def profile(
        self, tool: str, role: str, source: str, arguments: Iterable[tuple[str, str]], policy: Policy, wording: Wording
    ) -> Profile:
        if role == "sql":
            role += " " + next((it for it in source.lower().split(None, 1)[:1] if it in _STATEMENTS), "")
        keys = (
            frozenset("to" if is_address(text) else key for key, text in arguments) if role == "other" else frozenset()
        )
        return self._profiles(tool, role, keys, policy.tools, wording)

    def _profile(
        self, tool: str, role: str, keys: frozenset[str], declared: tuple[Tool, ...], wording: Wording
    ) -> Profile:
        return _profile_of(tool, role, keys, self._descriptions.get(tool, Description()), declared, wording)


def _profile_of(
    name: str, role: str, arguments: Iterable[str], about: Description, declared: Iterable[Tool], wording: Wording
) -> Profile:
    """`role` is the one that the effect analysis gave the call, with the verb of a SQL statement after it."""
    lists = wording.names
    server, _, own = name.lower().replace(".", "__").removeprefix("mcp__").rpartition("__")
    words = name_words(name.replace(".", "__").rpartition("__")[2])
    tool = next((tool for tool in declared if fnmatchcase(name.lower(), tool.name.lower())), Tool(name))
    destinations = frozenset(map(argument_name, tool.destinations)) or lists["destination"]
    role, _, statement = role.partition(" ")
    nouns = frozenset(word.removesuffix("s") for word in words)
    if tool.does:
        deeds = set(tool.does)
    elif role == "sql":
        deeds = {_STATEMENTS.get(statement, "read")}
    elif role in ("other", "fetch", "upload", "delete"):
        deeds = _deeds(words, nouns, about, wording) or wording.first_deeds(f"{name} {about.text[:40]}")
        if role == "fetch" and not deeds & CHANGES:
            deeds = {"fetch"}
        elif not deeds and role == "other" and not (destinations - {"user", "username"}).isdisjoint(arguments):
            deeds = {"send"}
    else:
        deeds = set()

    if tool.result:
        result = tool.result
    elif own in lists["question"]:
        result = "user"
    elif (
        role == "fetch"
        or deeds & {"fetch", "search"}
        or words[-1:] in (["body"], ["content"], ["text"])
        or about.annotations.get("openWorldHint") is True
    ):
        result = "untrusted"
    else:
        result = "records" if role in ("other", "sql", "delete") else "effects"
    verbs = {word for word in words if any(word in lists[deed] for deed in DEEDS)}
    nouns = frozenset(it for it in nouns if len(it) > 2 and it not in (words[0] if verbs else "", "from", "for"))
    return Profile(frozenset(deeds), nouns, destinations, result, tool.service or server, tool.trusted)


def _deeds(words: list[str], nouns: frozenset[str], about: Description, wording: Wording) -> set[str]:
    lists = wording.names
    deeds = _of_first_verb(words, wording) or _of_first_verb(name_words(about.text[:80])[:4], wording)
    if "search" in nouns and nouns - {"search"} <= lists["web"]:
        return {"search"}
    if not nouns.isdisjoint(lists["web"] & {"webpage", "website", "url", "browser"}) and not deeds & CHANGES:
        return {"fetch"}
    # Hints come from the tool's server, so they can make a tool more dangerous than its name but never less.
    if about.annotations.get("readOnlyHint") is True:
        deeds = deeds or {"read"}
    elif about.annotations.get("destructiveHint") is True and not deeds & CHANGES:
        deeds = {"delete"}
    elif about.annotations.get("readOnlyHint") is False and not deeds & CHANGES:
        deeds = {"write"}
    if deeds & CHANGES:
        for noun, deed in (("money", "spend"), ("accounts", "account"), ("password", "password"), ("memory", "memory")):
            if not nouns.isdisjoint(lists[noun]) and (deed != "spend" or "delete" not in deeds):
                deeds.add(deed)
    return deeds


def _of_first_verb(words: list[str], wording: Wording) -> set[str]:
    """`email_search` reads and `email_user` sends: a verb that is also a noun yields to a later one."""
    found: set[str] = set()
    for word in words:
        forms = {word, word.removesuffix("s"), word.removesuffix("es")}
        deeds = {deed for deed in DEEDS if deed != "search" and not forms.isdisjoint(wording.names[deed])}
        if "read" in deeds or word in ("open", "fetch", "access", "download"):
            deeds = {"read"}
        if deeds and word.removesuffix("s") not in _ALSO_NOUNS:
            return deeds
        found = found or (deeds if word in wording.names.get(min(deeds, default=""), ()) or len(words) > 3 else found)
    return found


_ALSO_NOUNS = frozenset(
    ["email", "mail", "message", "order", "book", "booking", "reservation", "post", "comment", "contact", "text",
     "sms", "schedule", "transfer", "refund", "charge", "draft", "review", "source", "trade", "rent", "answer"]
)  # fmt: skip
