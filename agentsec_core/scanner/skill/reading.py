"""Reads one page of a skill with every check that applies to it."""

import re
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agentsec_core._threads import cached_property
from agentsec_core.rulepack.patterns import SetTest
from agentsec_core.scanner.findings import INCOMPLETE
from agentsec_core.scanner.pii.checker import Search
from agentsec_core.scanner.skill import structured
from agentsec_core.scanner.skill.behaviour import Behaviours
from agentsec_core.scanner.skill.contents import ending_of
from agentsec_core.scanner.skill.markdown import Markdown
from agentsec_core.scanner.skill.parts import Hit, Page, Setting, Snippet
from agentsec_core.scanner.skill.purpose import Purpose
from agentsec_core.scanner.skill.terms import Terms
from agentsec_core.scanner.skill.wording import Candidate, Wording
from agentsec_core.text.decoding import layers
from agentsec_core.text.matcher import Matcher, Offsets, encode
from agentsec_core.values import Severity

SHOWN = "shown"
"""The severity of something that the skill only warns of."""

_PROSE_ENDINGS = ("md", "markdown", "mdx", "mdc", "txt", "rst")
_HOLDS_COMMANDS = re.compile(r"(?i)command|cmd|run|exec|script|install|hooks|cell_type")
_ADDRESS = re.compile(r"(?:https?://|(?<=\w)@)[\w-]+\.[!#-&*+\--;=?-Z_a-z~]*")
_UNSEEN = ("invisible-unicode", INCOMPLETE)
_SURE = 0.9


class Tools(NamedTuple):
    """The compiled rules."""

    terms: Terms
    behaviours: Behaviours
    wording: Wording
    signs: Matcher
    """Hits wherever instructions hold code that is worth analysing."""
    secrets: Search


class Reading:
    def __init__(self, tools: Tools, page: Page, pages: Mapping[str, Page], purpose: Purpose, deadline: float) -> None:
        self._tools = tools
        self._page = page
        self._pages = pages
        self._purpose = purpose
        self._deadline = deadline
        self._front_end = 0

    @cached_property
    def _layout(self) -> Markdown:
        return Markdown(self._page.text, self._tools.terms)

    def script(self) -> Iterator[Hit]:
        """What the page does if it is a script."""
        page = self._page
        if page.language:
            yield from self._behaviour(Snippet(page.language, page.text, Setting.SCRIPT))

    def text(self, front: structured.FrontMatter | None) -> Iterator[Hit]:
        """Everything else."""
        page, wording = self._page, self._tools.wording
        self._front_end = front.end if front else 0
        for check in (
            wording.patterns,
            self._phrases,
            lambda page: wording.sums(page, self._tags_at),
            wording.injections,
        ):
            self._mind_the_time()
            for candidate in check(page):
                self._mind_the_time()
                yield from self._placed(candidate)
        if not page.language:
            for snippet in self._snippets(front):
                for hit in self._behaviour(snippet):
                    yield self._weighed(hit, is_code=True)
        yield from self._encoded()
        yield from self._secrets()

    def _phrases(self, page: Page) -> Iterator[Candidate]:
        phrases = self._tools.wording.phrases
        yield from phrases(page)
        if self._front_end:
            yield from phrases(page, Setting.DESCRIPTION, 0, self._front_end)
        if not page.hidden and ending_of(page.path) in _PROSE_ENDINGS:
            for span in self._layout.hidden:
                self._mind_the_time()
                yield from phrases(page, Setting.HIDDEN, *span)

    def _mind_the_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise TimeoutError

    def _behaviour(self, snippet: Snippet) -> Iterator[Hit]:
        self._mind_the_time()
        urged = snippet.setting is Setting.COMMAND and self._layout.is_urged(snippet.start)
        return self._tools.behaviours.hits(self._page, snippet, self._pages, self._purpose, ["urged"] * urged)

    def _snippets(self, front: structured.FrontMatter | None) -> Iterator[Snippet]:
        page, ending = self._page, ending_of(self._page.path)
        if front:
            yield from structured.commands(page, front.leaves)
        elif ending in ("json", "ipynb", "yaml", "yml") and _HOLDS_COMMANDS.search(page.text):
            yield from structured.commands(page, structured.data_leaves(page, is_json=ending[0] != "y"))
        for snippet in self._code_in(page.text, self._layout):
            yield snippet._replace(setting=Setting.HIDDEN) if page.hidden else snippet

    def _code_in(self, text: str, layout: Markdown) -> Iterator[Snippet]:
        data = encode(text)
        offsets, done = Offsets(text, data), -1
        for _, byte in self._tools.signs.hits(data):
            if (position := offsets(byte) - 1) > done:
                self._mind_the_time()
                if snippet := layout.code_at(position):
                    done = snippet.start + len(snippet.code)
                    yield snippet

    def _encoded(self) -> Iterator[Hit]:
        page, tools = self._page, self._tools
        for run in layers(page.text)[0]:  # What it leaves undecoded, the prompt scan reports.
            self._mind_the_time()
            inner = Page(page.path, run.text)
            hits = [
                it.hit
                for it in (*tools.wording.patterns(inner), *tools.wording.phrases(inner))
                if _fits(it, Setting.HIDDEN)
            ]
            for snippet in self._code_in(run.text, Markdown(run.text, tools.terms)):
                hits += self._behaviour(snippet._replace(setting=Setting.HIDDEN))
            for hit in hits:
                detail = ", ".join(filter(None, [hit.detail, f"encoded as {run.encoding}"]))
                hit = hit._replace(start=run.start, end=run.end, detail=detail, setting=self._setting(run.start))
                yield self._weighed(hit, is_code=True)

    def _secrets(self) -> Iterator[Hit]:
        page = self._page
        if self._tools.terms.pattern("fixtures").search(page.path.lower()):
            return
        for span in self._tools.secrets.spans(page.text):
            if span.confidence >= _SURE and span.kind.id not in self._tools.terms.of("often_samples"):
                rule = "secret-material-file" if span.kind.id == "private-key" else "hardcoded-secret"
                yield Hit(rule, page.path, span.start, span.end, span.kind.id)

    def _setting(self, position: int) -> Setting:
        if self._page.language:
            return Setting.SCRIPT
        if self._page.hidden or (ending_of(self._page.path) in _PROSE_ENDINGS and self._layout.is_hidden(position)):
            return Setting.HIDDEN
        if position < self._front_end:
            return Setting.DESCRIPTION
        return Setting.COMMAND if self._layout.block_at(position) else Setting.PROSE

    def _placed(self, candidate: Candidate) -> Iterator[Hit]:
        hit = candidate.hit
        setting = self._setting((hit.start + hit.end) // 2)
        if _fits(candidate, setting) and SetTest(candidate.tags).matches(self._tags_at(hit.start, hit.end)):
            yield self._weighed(hit._replace(setting=setting), is_code=False)

    def _tags_at(self, start: int, end: int) -> frozenset[str]:
        """The skill's tags and those of the hosts that a passage names."""
        addresses = _ADDRESS.findall(self._page.text, start, end)
        return self._purpose.tags.union(*map(self._purpose.host_tags, addresses))

    def _weighed(self, hit: Hit, is_code: bool) -> Hit:
        """Lower a hit that may well be talk about an attack and not the attack."""
        if hit.rule in _UNSEEN or hit.setting in (Setting.HIDDEN, Setting.AUTOMATIC):
            return hit
        about_security = "about-security" in self._purpose.tags
        if hit.setting is Setting.SCRIPT:
            is_shown = about_security and not is_code
        else:
            is_shown = self._layout.is_shown_only(
                hit.start, hit.end, is_code, about_security and hit.start >= self._front_end
            )
        if is_shown:
            return hit._replace(severity=SHOWN)
        in_doubt = about_security or (not is_code and hit.setting in (Setting.COMMAND, Setting.SCRIPT))
        return hit._replace(severity=Severity.WARN) if in_doubt else hit


def _fits(candidate: Candidate, setting: Setting) -> bool:
    return not candidate.within or setting in candidate.within
