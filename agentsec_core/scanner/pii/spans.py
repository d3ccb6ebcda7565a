"""Sensitive stretches of a text, and what takes their place."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from agentsec_core.scanner.pii.views import is_login
from agentsec_core.values import Category, Finding, Severity

MASK = "[REDACTED]"
REPORTED = 0.5
"""The confidence from which a value is reported and masked, unless the caller asks for more."""


class Kind(NamedTuple):
    """What a rule says about each value that it finds."""

    id: str
    type: str
    category: str
    severity: Severity
    message: str
    message_zh: str = ""
    safer: str = ""
    fallback: bool = False
    built_in: bool = False


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind
    confidence: float
    disguised: bool = False
    """The text holds the value in an encoded form, of which a mask may show nothing."""


UNSCANNED = Kind(
    "analysis-incomplete",
    "unscanned",
    Category.CUSTOM,
    Severity.WARN,
    "Could not be fully checked: a custom rule ran out of time here.",
    "自定义规则超时，此处未能完整检查。",
)

Masker = Callable[[Span, str], str]
"""Gives what replaces a span, from the span and its text."""


def mask(span: Span, value: str) -> str:
    """Enough for the owner to tell which value it was, and too little for anyone to guess the rest."""
    kind = span.kind
    if kind.category == Category.CUSTOM:
        return f"[{kind.type.upper()}_REDACTED]"
    if kind.category == Category.CREDENTIAL and kind.type != "private_key":
        # People choose passwords, so a few letters give away more of one than of a generated key.
        least = 32 if kind.type == "generic_secret_field" else 20
        shown = len(value) >= least and not span.disguised and not _holds_a_password(kind, value)
        ends = value[:4] + value[-4:]
        return f"{value[:4]}...{MASK}...{value[-4:]}" if shown and ends.isprintable() and "\\" not in ends else MASK
    if kind.built_in and not span.disguised and (partial := _PARTIAL.get(kind.type)):
        return partial(value)
    return f"[REDACTED_{kind.type.upper()}]"


def _holds_a_password(kind: Kind, value: str) -> bool:
    if kind.type == "password" or kind.id == "password-field":
        return True
    return kind.type in ("bearer_token", "generic_secret_field") and is_login(value)


def _digits(value: str) -> str:
    return value if value.isdigit() else "".join(filter(str.isdigit, value))


def _email(value: str) -> str:
    name, at, domain = value.partition("@")
    return f"{name[0] if len(name) > 2 else ''}***@{domain}" if at else "[REDACTED_EMAIL]"


_PARTIAL: dict[str, Callable[[str], str]] = {
    "email": _email,
    "phone_cn": lambda value: f"{_digits(value)[-11:-8]}****{_digits(value)[-4:]}",
    "cn_id": lambda value: f"{value[:3]}{'*' * 11}{value[-4:]}",
    "credit_card": lambda value: f"[REDACTED_CARD:{_digits(value)[-4:]}]",
}


def finding(span: Span, text: str) -> Finding:
    kind = span.kind
    return Finding(
        kind.id,
        kind.severity,
        kind.message,
        span.start,
        span.end,
        mask(span, text[span.start : span.end]),
        "",
        kind.safer,
        kind.message_zh,
        "sensitive_data",
        category=kind.category,
        type=kind.type,
        confidence=round(span.confidence, 2),
    )


def in_order(span: Span) -> tuple[int, int, bool, bool, float]:
    """Sorts by place; of spans in one place, the one that says most comes first."""
    return span.start, -span.end, span.kind.fallback, span.disguised, -span.confidence


def distinct(spans: list[Span]) -> list[Span]:
    """The spans in order, without those that add nothing to one around them."""
    if len(spans) < 2:
        return spans
    kept: list[Span] = []
    around: list[Span] = []
    for span in sorted(spans, key=in_order):
        around = [outer for outer in around[-8:] if outer.end > span.start]
        if not around or not any(outer.end >= span.end and _covers(outer, span) for outer in around):
            kept.append(span)
            around.append(span)
    return kept


def _covers(outer: Span, inner: Span) -> bool:
    big, small = outer.kind, inner.kind
    if big.id == small.id and outer.confidence >= min(inner.confidence, REPORTED):
        return True
    if not (big.built_in and small.built_in) or outer.confidence < REPORTED <= inner.confidence:
        return False
    if small.severity == Severity.DENY and big.severity != Severity.DENY:
        return False
    if small.category == Category.CREDENTIAL:
        return big.category == small.category and (small.fallback or big.type in (small.type, "private_key"))
    return True


def merged(spans: Iterable[Span]) -> Iterator[Span]:
    """Ordered spans with those that overlap joined. A joined span shows nothing of its text."""
    current = None
    for span in spans:
        if current is None or span.start >= current.end:
            if current:
                yield current
            current = span
        elif span[:2] != current[:2] or span.kind.category != current.kind.category:
            first = span if span.kind.category == Category.CREDENTIAL != current.kind.category else current
            current = Span(current.start, max(current.end, span.end), first.kind, first.confidence, True)
    if current:
        yield current


def replaced(text: str, spans: list[Span], masker: Masker, start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with each span that reaches into it replaced."""
    end = len(text) if end is None else end
    pieces: list[str] = []
    position = start
    for span in merged(spans):
        if span.end > start and span.start < end:
            pieces += text[position : span.start], masker(span, text[span.start : span.end])
            position = span.end
    pieces.append(text[position:end])
    return "".join(pieces)
