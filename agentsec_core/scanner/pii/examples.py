"""Holds the rules for secrets and personal data to their examples.

An example holds no key that could be real: `<36>` stands for that many made-up letters and digits, and `<hex32>`,
`<upper16>`, `<lower20>`, `<digit10>` and `<uuid>` for the like. `«` and `»` may mark the exact value.
"""

from __future__ import annotations

import random
import re
import string
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from agentsec_core.scanner.pii.finder import Finder
from agentsec_core.scanner.pii.spans import REPORTED, distinct

if TYPE_CHECKING:
    from agentsec_core.rulepack.ruleset import RuleSet
    from agentsec_core.rulepack.schema.pii import PiiRule

_ALPHABETS = {
    "": string.ascii_letters + string.digits,
    "hex": "0123456789abcdef",
    "upper": string.ascii_uppercase + "234567",
    "lower": string.ascii_lowercase + string.digits,
    "digit": "123456789",
}


def spelled_out(example: str, seed: str = "") -> tuple[str, tuple[int, int] | None]:
    """The text that an example stands for, and the span that it marks."""
    chance = random.Random(ascii(example + seed))
    text = re.sub(
        r"<(hex|upper|lower|digit|)(\d{1,4})>",
        lambda match: "".join(chance.choices(_ALPHABETS[match[1]], k=int(match[2]))),
        example.replace("<uuid>", "<hex8>-<hex4>-4<hex3>-a<hex3>-<hex12>"),
    )
    marked = re.fullmatch("([^«]*)«([^»]*)»(.*)", text, re.DOTALL)
    return ("".join(marked.groups()), (marked.end(1), marked.end(2) - 1)) if marked else (text, None)


def checker(rules: RuleSet) -> Callable[[PiiRule], Iterator[str]]:
    """A function that lists what is wrong with a rule's examples."""
    finder = Finder(((rule, rule["severity"], False) for rule in rules.section("pii")), least=0)

    def problems(rule: PiiRule) -> Iterator[str]:
        least = min(REPORTED, rule.get("confidence", 1))
        for expected in ("hit", "pass"):
            for number, example in enumerate(rule["examples"][expected], 1):
                text, marked = spelled_out(example)
                spans = [span for span in finder.spans(text) if span.kind.id == rule["id"] and span.confidence >= least]
                found = [span[:2] for span in distinct(spans)]
                # The example is not quoted: someone may have pasted a real key.
                if expected == "pass" and found:
                    yield f"`pass` example {number} should pass but hits"
                elif expected == "hit" and not found:
                    yield f"`hit` example {number} should hit but does not"
                elif marked and found != [marked]:
                    yield f"`hit` example {number} hits at {', '.join(map(str, found))}, not at {marked}"

    return problems
