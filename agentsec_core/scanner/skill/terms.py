"""The packs' lists of hosts and words."""

import functools
import re

from agentsec_core.rulepack import phrases
from agentsec_core.rulepack.ruleset import RuleSet


class Terms:
    """More terms can excuse a match, so a pack that may not loosen only adds new lists."""

    def __init__(self, rules: RuleSet) -> None:
        self.listings: dict[str, str] = {}
        taken = {name for pack, _ in rules.stack for concepts in pack.content["concepts"] for name in concepts}
        for pack, may_loosen in sorted(rules.stack, key=lambda entry: not entry[1]):
            closed = () if may_loosen else taken | set(self.listings)
            for lists in pack.content["skill_terms"]:
                for name in lists.keys() - closed:
                    self.listings[name] = f"{self.listings.get(name, '')},{lists[name]}"
        self.of = functools.cache(self._of)
        self.groups = functools.cache(lambda name: [tuple(term.split()) for term in self.of(name)])
        self.pattern = functools.cache(self._pattern)

    def _of(self, name: str) -> frozenset[str]:
        return frozenset(phrases.terms(self.listings.get(name, "").lower()))

    def _pattern(self, name: str) -> re.Pattern[str]:
        """Finds any term of a list as whole words in lower-case text. A final `*` stands for any ending."""
        latin = {term for term in self.of(name) if term[0].isascii() and term[0].isalnum()}
        whole = [re.escape(term.rstrip("*")) + "(?![a-z])" * (term[-1] != "*") for term in sorted(latin)]
        others = map(re.escape, sorted(self.of(name) - latin))
        return re.compile("|".join([f"(?<![a-z])(?:{'|'.join(whole) or '(?!)'})", *others]))
