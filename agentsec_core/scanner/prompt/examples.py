"""Holds each prompt rule to the examples that it carries."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.prompt.channels import Channel
from agentsec_core.scanner.prompt.results import Query
from agentsec_core.scanner.prompt.rules import channels_of
from agentsec_core.scanner.prompt.scan import PromptScanner

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.prompts import PromptRule

_SOURCES = {Channel.USER: "user_input", Channel.INSTRUCTIONS: "skill", Channel.CONTENT: "tool_output"}


def problems(scanner: PromptScanner, rule: PromptRule) -> Iterator[str]:
    names = {rule["id"], *rule.get("ids", {}).values()}
    source, mode = _SOURCES[channels_of(rule)[0]], "standard" if rule.get("check") == "classifier" else "fast"
    for should_hit, examples in ((True, rule["examples"]["hit"]), (False, rule["examples"]["pass"])):
        for example in examples:
            result = scanner.scan(Query(example, source, mode))
            if result.degraded:
                yield f"could not be read ({result.coverage.reasons[0]}): {excerpt(example)}"
            elif should_hit != any(finding.rule_id in names for finding in result.findings):
                yield f"{'should hit but does not' if should_hit else 'should pass but hits'}: {excerpt(example)}"
