"""Finds the values that pack rules describe: one pass for triggers, then a pattern and a validator at each hit."""

from __future__ import annotations

import functools
import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from agentsec_core._threads import cached_property
from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_RULE_SECONDS, MAX_RULE_SECONDS_PER_CHAR
from agentsec_core.scanner.pii import forms, layouts, views
from agentsec_core.scanner.pii.compiling import compiled
from agentsec_core.scanner.pii.layouts import Place, Series
from agentsec_core.scanner.pii.spans import REPORTED, UNSCANNED, Kind, Span
from agentsec_core.scanner.pii.validators import Candidate, Validator, stands_alone, validator_named
from agentsec_core.scanner.pii.validators.candidate import lazy
from agentsec_core.text.display import printable
from agentsec_core.text.matcher import Matcher, encode_with_offsets
from agentsec_core.values import Category, Severity

if TYPE_CHECKING:
    import regex

    from agentsec_core.rulepack.schema.pii import Form, PiiRule

_MAX_DISGUISES = 2
_LONG = 256
_LEAD = 64
_HEADER_GOES_ON = lazy(layouts.HEADER_GOES_ON)
_NO_PLAIN_WORDS = lazy(r"[\d!@#$%^&*+]|[A-Za-z]{16}")
_OPENS_A_LIST = lazy(r"""(?:\[\s*["']|\n\s*- ["']?)$""")
_MISTYPED = 0.3
"""The confidence in a value that has the right label and shape but fails its check."""


def _kind_of(rule: PiiRule, severity: str, built_in: bool) -> Kind:
    return Kind(
        rule["id"],
        rule["type"],
        Category(rule["category"]),
        Severity(severity),
        printable(rule["message"]["en"].strip()),
        printable(rule["message"]["zh"].strip()),
        printable(rule["safer"]["text"].strip()) if "safer" in rule else "",
        rule.get("fallback", False),
        built_in,
    )


def time_for(text: str) -> float:
    """How long a pattern that is not ours may run, which keeps its time linear whatever it is."""
    return MAX_RULE_SECONDS + MAX_RULE_SECONDS_PER_CHAR * len(text)


def _compiled(rule_id: str, pattern: str) -> regex.Pattern[str]:
    import regex

    try:
        return compiled(pattern)
    except regex.error as error:
        raise ConfigError(f"the rule {rule_id} has a pattern that is not a regular expression: {error}") from None


def _confidence(rule: PiiRule, form: Form) -> float:
    return form.get("confidence", rule.get("confidence", 0.95))


class _Form:
    """One form of a rule, made when its trigger first hits."""

    def __init__(self, rule: PiiRule, form: Form, kind: Kind | None) -> None:
        self.kind = kind
        self.source = form
        self.confidence = _confidence(rule, form)
        self.bare = form.get("bare", False)
        self.labelled = "labels" in form
        self.named = "trigger" not in form
        self.headed = "trigger" in form and "(?P<head>" in form.get("pattern", "(?P<head>")
        self._rule = rule
        self.fallback = rule.get("fallback", False)

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        return _compiled(self._rule["id"], forms.pattern_of(self.source))

    @cached_property
    def unfinished(self) -> regex.Pattern[str]:
        """Can match only partially, and does so if the pattern would have read past the end of the text."""
        return _compiled(self._rule["id"], f"(?:{forms.pattern_of(self.source)})[^\\s\\S]")

    @cached_property
    def validator(self) -> Validator:
        return validator_named(self.source.get("validator", self._rule.get("validator", "")), self._rule)

    def span(self, kind: Kind, match: regex.Match[str], text: str, settled: dict[tuple[int, int], Kind]) -> Span | None:
        start, end = place = (match.start("head"), match.end()) if self.headed else match.span("value")
        if start >= end or (place in settled and (self.fallback or settled[place].id == kind.id)):
            return None
        if self.bare and not stands_alone(text, start, end):
            return None
        candidate = Candidate(text, start, end, match, self.labelled)
        if self.labelled and not candidate.follows_its_label():
            return None
        confidence = self.confidence * self.validator(candidate) or _MISTYPED * self.labelled
        return Span(candidate.start, candidate.end, kind, confidence) if confidence else None

    def span_under(self, label: str, at: int, text: str, place: Place, closing: str, clock: _Clock) -> Span | None:
        """The value in the place, read as if it stood right behind the label, whose trigger ends `at`."""
        joined = f"{label}{text[place[0] : place[1]]}{closing}"
        match = self.kind and clock.match(self.kind, self.pattern, joined, at)
        span = self.span(self.kind, match, joined, {}) if self.kind and match else None
        return span and _moved(span, len(label), place)

    def later_items(self, first: Span, at: int, text: str, clock: _Clock) -> Iterator[Span]:
        """The rest of a list. Its items must resemble the first, unless brackets or dashes show that it is one."""
        start = max(0, at - _LEAD)
        label, size = text[start : first.start], first.end - first.start
        marked = _OPENS_A_LIST().search(label[at - start :]) is not None
        if not (marked or self.labelled or size >= 16) or not first.kind.built_in:
            return
        closing = label[-1] if label[-1] in "\"'`" else "\n"
        for item in layouts.items_after(text, first.end, self.source.get("shape", layouts.KEY_ITEM)):
            alike = abs(len(item["value"]) - size) <= 2 * self.labelled
            listed = marked and item["gap"].endswith(label[-1])
            span = (alike or listed) and self.span_under(label, at - start, text, item.span("value"), closing, clock)
            if not span or span.confidence < REPORTED:
                return
            yield span


def _moved(span: Span, offset: int, place: Place) -> Span | None:
    """A span in a copy of the place that begins at the offset, as a span of the text."""
    start, end = span.start - offset + place[0], span.end - offset + place[0]
    return Span(start, end, *span[2:]) if place[0] <= start < end <= place[1] else None


class Finder:
    """Holds the given rules, each with its severity (or `off`) and whether it is one of ours."""

    def __init__(self, rules: Iterable[tuple[PiiRule, str, bool]], least: float = REPORTED) -> None:
        # Fallbacks come last, and need not look at what another rule has settled.
        ordered = sorted(rules, key=lambda it: it[0].get("fallback", False))
        self._sources = [(form, it) for it in ordered for form in it[0]["match"] if _confidence(it[0], form) >= least]
        self._least = least
        triggers = [forms.trigger_of(form) for form, _ in self._sources]
        self._matcher = Matcher(
            [*triggers, views.BASE64_TRIGGER, views.RESPELLING_TRIGGER, layouts.NAMED_AFTER_TRIGGER]
        )
        self._form = functools.cache(self._make_form)
        self._guard = functools.cache(self._make_guard)

    def _make_form(self, index: int) -> _Form:
        form, (rule, severity, built_in) = self._sources[index]
        return _Form(rule, form, None if severity == "off" else _kind_of(rule, severity, built_in))

    def _make_guard(self, index: int) -> Callable[[bytes, int], object] | None:
        wanted = index < len(self._sources) and self._least >= REPORTED
        return forms.guard_of(self._sources[index][0]) if wanted else None

    def spans(self, text: str) -> list[Span]:
        """Every value, in no order and with repeats. If a pack's pattern runs out of time, all of the text is one."""
        hits = self._hits(text)
        if not hits:
            return []
        clock = _Clock(text)
        found = self._spans(text, hits, _MAX_DISGUISES, clock)
        return found if clock.left > 0 else [*found, Span(0, len(text), UNSCANNED, 1.0)]

    def _spans(
        self, text: str, hits: list[tuple[int, int]], disguises: int, clock: _Clock, series: list[Series] | None = None
    ) -> list[Span]:
        found: list[Span] = []
        count = len(self._sources)
        indirect: tuple[list[int], list[int], list[int]] = [], [], []
        titles: list[tuple[int, int]] = []
        series = [] if series is None else series
        read_to: dict[int, int] = {}
        settled: dict[tuple[int, int], Kind] = {}
        for index, position in sorted(hits):
            if index >= count:
                indirect[index - count].append(position)
                continue
            form = self._form(index)
            if (kind := form.kind) is None or position <= read_to.get(index, 0):
                continue
            if form.named and _HEADER_GOES_ON().match(text, position):
                titles.append((position, index))
            match = clock.match(kind, form.pattern, text, position)
            if match is None:
                continue
            span = form.span(kind, match, text, settled)
            if span and span.confidence >= self._least:
                found.append(span)
            if span and span.confidence >= REPORTED:
                read_to[index] = span.end
                if kind.built_in and not kind.fallback:
                    settled[span[:2]] = kind
                if form.named and (items := list(form.later_items(span, position, text, clock))):
                    found += items
                    read_to[index] = items[-1].end
                if form.named:
                    series.append(Series(max(0, position - _LEAD), span.end, read_to[index], tabular=False))
            elif match.end() - position > _LONG:
                read_to[index] = match.end() - _LONG
        if titles:
            found += self._columns(text, sorted(titles), clock, series)
        if disguises and any(indirect):
            found += self._disguised(text, indirect[0], indirect[1], disguises - 1, clock)
            found += self._named_after(text, indirect[2], clock)
        return found

    def _columns(self, text: str, titles: list[tuple[int, int]], clock: _Clock, series: list[Series]) -> Iterator[Span]:
        """The values under each `(position, index of the form)` that turns out to be a column's title."""
        for table in layouts.tables_at(text, (position for position, _ in titles)):
            columns: dict[tuple[int, int], tuple[str, int]] = {}
            for position, index in titles[
                bisect_left(titles, (table.start + 1,)) : bisect_left(titles, (table.head_end,))
            ]:
                column = bisect_left(table.titles, (position,)) - 1
                start, end = table.titles[column]
                columns[column, index] = text[start:end].rstrip(), position - start
            for cells in table.rows():
                for (column, index), (title, at) in columns.items():
                    form, place = self._form(index), cells[column]
                    quote = '"' if table.holds_data and not form.labelled else ""
                    if not (quote or _NO_PLAIN_WORDS().search(text, *place)):
                        continue
                    span = form.span_under(f"{title}: {quote}", at, text, place, f"{quote} .", clock)
                    if span and span.confidence >= self._least:
                        yield span
            series.append(Series(table.start, table.head_end, table.end, tabular=True))

    def _named_after(self, text: str, positions: list[int], clock: _Clock) -> Iterator[Span]:
        for label, place in filter(None, (layouts.named_after(text, position) for position in positions)):
            turned = f"{label} is {text[place[0] : place[1]]}"
            spans = self._spans(turned, self._hits(turned), 0, clock)
            yield from filter(None, (_moved(span, len(label) + 4, place) for span in spans))

    def open_series(self, text: str) -> Series | None:
        """The table or list that more text could go on with."""
        series: list[Series] = []
        self._spans(text, self._hits(text), 0, _Clock(text), series)
        return next((it for it in reversed(series) if it.is_open(text)), None)

    def unfinished(self, text: str) -> int:
        """Where the first value begins that more text could complete or lengthen; the end if there is none."""
        clock = _Clock(text)
        for index, position in self._hits(text):
            form = self._form(index) if index < len(self._sources) else None
            if form and form.kind and not form.labelled:
                partial = clock.match(form.kind, form.unfinished, text, position, partial=True)
                if partial or clock.left <= 0:
                    return min(position, layouts.awaiting_label(text))
        return layouts.awaiting_label(text)

    def _hits(self, text: str) -> list[tuple[int, int]]:
        """Each `(index of the form, position)` that is worth a look."""
        data, offsets = encode_with_offsets(text)
        guard_at = self._guard
        return [
            (index, offsets(end))
            for index, end in self._matcher.hits(data)
            if (guard := guard_at(index)) is None or guard(data, end)
        ]

    def _disguised(
        self, text: str, encoded: list[int], respelt: list[int], disguises: int, clock: _Clock
    ) -> Iterator[Span]:
        for start, end, content in views.base64_runs(text, encoded):
            inner = self._spans(content, self._hits(content), disguises, clock)
            # The whole run is reported once, as the gravest thing in it.
            if worst := max(inner, key=_gravity, default=None):
                yield Span(start, end, worst.kind._replace(fallback=True), worst.confidence, True)
        for view in views.respellings(text, respelt):
            for span in self._spans(view.text, self._hits(view.text), disguises, clock):
                if place := view.original(span.start, span.end):
                    changed = span.disguised or text[place[0] : place[1]] != view.text[span.start : span.end]
                    yield Span(*place, span.kind, span.confidence, changed)


def _gravity(span: Span) -> tuple[bool, bool, bool, float]:
    kind = span.kind
    return span.confidence >= REPORTED, kind.category == Category.CREDENTIAL, not kind.fallback, span.confidence


class _Clock:
    """The time that the patterns of other packs than ours have for one text, between them."""

    def __init__(self, text: str) -> None:
        self.left = time_for(text)

    def match(
        self, kind: Kind, pattern: regex.Pattern[str], text: str, position: int, partial: bool = False
    ) -> regex.Match[str] | None:
        if kind.built_in:
            return pattern.match(text, position, None, False, partial)
        if self.left <= 0:
            return None
        started = time.thread_time()
        try:
            return pattern.match(text, position, concurrent=False, partial=partial, timeout=self.left)
        except TimeoutError:
            self.left = 0
            return None
        finally:
            self.left -= time.thread_time() - started
