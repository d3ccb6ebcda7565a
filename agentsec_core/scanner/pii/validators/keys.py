"""Checks for credentials that are known by their shape."""

import json

from agentsec_core.scanner.pii.validators.candidate import Candidate, lazy
from agentsec_core.scanner.pii.views import decoded, is_login

_FILLER = lazy(
    r"xxxx(?:xxxx|[-_]xxxx)|your[-_]|here(?<=[-_]here)$|placeholder|redacted|(?:change|replace)[-_]?me|0{16}$"
)
_WORD = lazy(r"[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])")
_UNSPEAKABLE = lazy(r"(?i)[^aeiouy]{5}|^[^aeiouy]+$|q[^ul]|[jvx][^aeiouyptcs]|^[bcdfgkptvz][bcdfgjkmpqvxz]")
_NOT_ALNUM = lazy(r"[^A-Za-z0-9]")
_NAME_PART = r"(?:[A-Z]{0,12}+(?:[a-z]{2,24}+[A-Z]{0,6}+){0,8}+|[a-z][A-Z]{0,8}+)\d{0,4}+"
_IDENTIFIER = lazy(rf"_?{_NAME_PART}(?:[_-]{_NAME_PART}){{2,12}}")
_PATH_GOES_ON = lazy(r"[/\\]|\.[a-z]")
_BASE64_LINE = lazy(r"[A-Za-z0-9+/]{16}")


def wordiness(value: str) -> float:
    """The share of letters and digits that lie in something one could pronounce. Random text has about 0.3."""
    total = len(_NOT_ALNUM().sub("", value[:128]))
    spoken = (len(word) for word in _WORD().findall(value[:128]) if len(word) > 2 and not _UNSPEAKABLE().search(word))
    return sum(spoken) / total if total else 0.0


def is_identifier(value: str) -> bool:
    """Three or more words and abbreviations, as in `TLS_PSK_WITH_AES_128`, however hard they are to pronounce."""
    return _IDENTIFIER().fullmatch(value) is not None


def looks_random(value: str) -> bool:
    return len(set(value)) > 4 and not is_identifier(value) and wordiness(value) < 0.6


def key(it: Candidate) -> float:
    """Anything in the vendor's shape but a stand-in such as `ghp_xxxxxxxx`."""
    return _FILLER().search(it.value[:96].lower()) is None


def random_key(it: Candidate) -> float:
    """For a shape that a name could have too, such as `sk-learn-pipeline-helpers`, or a slice of other base64."""
    before = it.before(24)
    if before[-1:] in ("-", "_", "+", "/") and _BASE64_LINE().search(before) and looks_random(before):
        return 0.0
    body = it.value[len(it.value) // 4 :]
    longest = max(_NOT_ALNUM().split(body), key=len)
    named = (len(longest) < 16 or longest.isalpha()) and wordiness(body) >= 0.6
    return not named and not (len(longest) < 20 and is_identifier(it.value)) and key(it)


def opaque_string(it: Candidate) -> float:
    """A long run that could be the key of a vendor we do not know, unless it is part of a path."""
    in_path = it.before(1) in ("/", "\\") or _PATH_GOES_ON().match(it.after(2))
    return not in_path and not it.value.isdigit() and looks_random(it.value)


def jwt(it: Candidate) -> float:
    """The first part must be a JSON object."""
    try:
        return isinstance(json.loads(decoded(it.value.partition(".")[0])), dict)
    except (ValueError, RecursionError):
        return 0.0


def bearer(it: Candidate) -> float:
    """What follows `Bearer` may also be a word or a variable's name."""
    mixed = any(map(str.isdigit, it.value)) and (len(it.value) >= 16 or any(map(str.isalpha, it.value)))
    if "://" in it.value or not key(it):
        return 0.0
    issued = (mixed and len(it.value) >= 6) or (len(it.value) >= 12 and looks_random(it.value))
    named = is_identifier(it.value) and it.before(3).endswith(', "')  # In a list of headers' names.
    return 1.0 if issued and not named else 0.2 * ("uthorization" in it.before(32))


def basic_auth(it: Candidate) -> float:
    return is_login(it.value)


def private_key(it: Candidate) -> float:
    """The lines around a key also stand in code that reads one, and in manuals: there has to be a body."""
    body = it.match["body"] or ""
    return _BASE64_LINE().search(body) is not None and len(set(body)) > 12 and not _FILLER().search(body[:80].lower())
