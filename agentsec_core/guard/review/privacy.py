"""Makes a session's text fit to leave the machine and to stand on one line of a prompt."""

import json
import re
from collections.abc import Mapping
from typing import Any

from agentsec_core.guard.context import Context
from agentsec_core.guard.masking import HIDDEN
from agentsec_core.guard.review.budget import CUT
from agentsec_core.guard.spread import Edit, Spread, as_data
from agentsec_core.guard.vault import PLACEHOLDER, Held
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.spans import MASK
from agentsec_core.values import CoverageStatus

WITHHELD = "[withheld: it holds a secret in a disguised form]"
_SHORTEST_VALUE = 4
_WORD = re.compile(r"[\w+/%-]{8,}")
_MOST_WORDS = 400
_MARKUP = re.compile(r"<(?=[|｜]|/?[A-Za-z_][\w -]{0,40}>)|\[(?=/?(?!REDACTED)[A-Z_]{4,20}\]|gMASK)")
"""The start of what a model's server could take for a control token, or the model for the end of a fence."""


class Masker:
    """Masks whatever the policy says, and always credentials: what the agent may see is not for a third party."""

    def __init__(self, context: Context, key: str) -> None:
        self._context = context
        self._categories = None if context.policies.masks_personal else HIDDEN
        held = (Held(*fact) for fact in context.known.memory.every("masked"))
        values = {key, *(context.vault.value(it) for it in held if it.sealed)}
        self._values = sorted((it for it in values if len(it) >= _SHORTEST_VALUE), key=len, reverse=True)

    def line(self, text: str, chars: int) -> str:
        """A text without secrets or control characters, of which a long one keeps its two ends."""
        return self._finished(self._masked(text), chars)

    def arguments(self, arguments: Mapping[str, object], chars: int, most: int) -> list[str]:
        """A line for each argument. Past `most`, the longest ones share the last."""
        data = self._masked(as_data(arguments))
        lines = [
            f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
            for name, value in data.items()
        ]
        if len(lines) > most:
            lines.sort(key=len)
            lines[most - 1 :] = [", ".join(lines[most - 1 :])]
        return [self._finished(line, chars) for line in lines]

    def _masked(self, data: Any) -> Any:
        """Whole texts are searched, since what gives a secret away may lie in the part that is cut later."""
        spread, scanner = Spread(data), self._context.scanner
        scan = scanner.scan_pii(spread.text, categories=self._categories, include_low_confidence=True)
        edits = [Edit(it.start, it.end, MASK) for it in scan.findings]
        edits += [Edit(*match.span(), MASK) for match in PLACEHOLDER.finditer(spread.text)]
        for value in self._values:
            if value in spread.text:
                edits += [Edit(*match.span(), MASK) for match in re.finditer(re.escape(value), spread.text)]
        data = spread.rewritten(edits) if edits else data
        # A scan lists only so many findings. `redact` has no such limit, but leaves the ends of a key visible.
        complete = scan.coverage.status is CoverageStatus.COMPLETE
        return data if complete else scanner.redact(data, categories=self._categories, include_low_confidence=True)

    def _finished(self, text: str, chars: int) -> str:
        if len(text) > chars:
            text = text[: chars * 2 // 3] + CUT + text[-chars // 3 :]
        carried = self._context.vault.carried
        if carried(text):
            secret = {word for word in list(dict.fromkeys(_WORD.findall(text)))[:_MOST_WORDS] if carried(word)}
            text = _WORD.sub(lambda match: MASK if match[0] in secret else match[0], text)
            if carried(text):
                return WITHHELD
        return _MARKUP.sub(r"\g<0>\\", excerpt(text, width=len(text)))
