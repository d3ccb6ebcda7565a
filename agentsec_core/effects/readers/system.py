"""Programs that keep secrets somewhere other than in a file."""

from agentsec_core.effects.steps import Invocation
from agentsec_core.rulepack.vocabulary import Kind, Label


def secret_store(run: Invocation) -> None:
    """Record a read if one of the program's steps said that this command line gives out a secret."""
    for value in run.taken:
        if Label.SECRET in value.labels and not value.path:
            run.analysis.emit(Kind.READ, run.call.name, ["secret-store"], value)
