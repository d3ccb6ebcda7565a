"""Picks out of text the things that can be a destination, each in one spelling: addresses, hosts, accounts."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from agentsec_core.guard.addresses import canonical_host, hosts_of

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_CJK}]|[^\W_{_CJK}]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_EMAIL = re.compile(r"(?<![a-z0-9._%+'-])'{0,3}+([a-z0-9._%+'-]{1,64}+@[a-z0-9-]{1,63}+(?:\.[a-z0-9-]{1,63}+){1,8})")
_LINK_REST = r"""[^\s<>"'`|\\^{}\u3000-\u303f\uff00-\uffef]"""
LINK = re.compile(
    rf"(?:(?<![a-z0-9+])(?:https?|wss?|ftp)://|(?<![\w@./:-])(?=(?:[a-z0-9-]{{1,63}}+\.){{1,8}}[a-z0-9]))"
    rf"{_LINK_REST}++",
    re.IGNORECASE | re.ASCII,
)
"""A URL, or a dotted name, which may as well be a file's."""
_ACCOUNT = re.compile(
    r"(?<![a-z0-9])(?:[a-z]{2}\d{2}(?: ?[a-z0-9]{4}(?<![ ][a-z]{4})| [a-z]{4}(?= \d)){2,7}(?: ?\d[a-z0-9]{0,2})?"
    r"|(?:0x|bc1|[13])[a-z0-9]{25,62}|\d(?:[ ()-]{0,2}\d){6,24})(?![a-z0-9])"
)
_FILE_IN_A_FOLDER = re.compile(r"/([\w.-]{1,80}\.[a-z][a-z0-9]{0,4})(?![\w/-]|\.\w)", re.ASCII)
_HAS_NUMBER = re.compile(r"\d\d")
_SHORTEST_ACCOUNT = 7
_MAY_NAME = re.compile(r"[@＠/]|\d\d|\.\S")
_NAME_END = re.compile(r"[a-z0-9.:-]*")
_INTERNATIONAL = re.compile(r"\+(\d[\d ()-]{7,20})")


def plain(text: str) -> str:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).lower()


def words(text: str) -> list[str]:
    """In lower case. Chinese and Japanese characters count one by one."""
    return _ASCII_WORD.findall(text.lower()) if text.isascii() else _WORD.findall(plain(text))


def phrase(text: str) -> list[str]:
    """What must have been filed by `phrases` for a text to count as part of another."""
    found = words(text)
    return found if len(found) < 2 else list(map(" ".join, pairwise(found)))


def phrases(text: str) -> list[str]:
    """A text's words and pairs of words."""
    found = words(text)
    return found + list(map(" ".join, pairwise(found)))


def emails(text: str) -> list[str]:
    return _EMAIL.findall(plain(text)) if "@" in text or "＠" in text else []


def accounts(text: str) -> list[str]:
    """Bank accounts, wallets and telephone numbers, without spaces or leading zeros."""
    if len(text) < _SHORTEST_ACCOUNT or not _HAS_NUMBER.search(text):
        return []
    found = [re.sub(r"[ ()-]", "", it) for it in _ACCOUNT.findall(plain(text))]
    return [it.lstrip("0") if it.isdigit() else it for it in found]


def abridged(text: str) -> str:
    """With each account and number cut to its end. In the spelling used here, no masker would know them for one."""
    return re.sub(f"(?i){_ACCOUNT.pattern}", lambda it: f"…{it[0][-4:]}", text)


def is_address(text: str) -> bool:
    """Whether a whole value is somewhere to send to: email addresses, an IBAN, a wallet or an international number."""
    if len(text) > 500 or len(text) < 6:
        return False
    if "@" in text:
        return bool(emails(text)) and text.count(" ") <= 3 * text.count("@") and "://" not in text
    text = text.strip().lower()
    return bool(_ACCOUNT.fullmatch(text[1:]) if text[0] == "+" else not text[1].isdigit() and _ACCOUNT.fullmatch(text))


def links(text: str) -> Iterator[str]:
    if "." in text or "://" in text:
        for token in text.split():
            if "." in token[:-1] or "://" in token:
                yield from map(trimmed, LINK.findall(token))


def trimmed(link: str) -> str:
    """Without the punctuation of the sentence or the Markdown around it."""
    link = link.partition("](")[0]
    if link.count(")") > link.count("("):
        link = link[: link.rindex(")")]
    return link.rstrip(".,;:!?*_]")


def link_name(link: str) -> str:
    """How a link that was seen whole is filed."""
    return "link " + link.lower().partition("#")[0].rpartition("://")[2].removeprefix("www.").rstrip("/")


def host_names(link: str) -> list[str]:
    if "://" in link:
        return hosts_of(link)
    # People leave out the space after a full stop, and Chinese needs none.
    name = re.sub(r"(?<=\.[a-z]{3})\.[A-Z][a-z]*$", "", link.partition("/")[0]).lower()
    return [canonical_host(_NAME_END.match(name)[0].partition(":")[0])]  # type: ignore[index]


def identifiers(text: str) -> list[str]:
    """Every email address, account, host, link and file name in a text."""
    if not _MAY_NAME.search(text):
        return []
    found = emails(text) + accounts(text)
    for number in accounts(" ; ".join(_INTERNATIONAL.findall(text))) if "+" in text else ():
        found += [f"local {number[cut:]}" for cut in (1, 2, 3)]
    for link in links(text):
        if "@" not in link or "://" in link:
            found += [*host_names(link), link_name(link)]
            if "?" in link:
                found.append(link_name(link.partition("?")[0]))
            if "/" in link:
                found.append(link.rpartition("/")[2].lower())
    return found + (_FILE_IN_A_FOLDER.findall(text.lower()) if "/" in text else [])
