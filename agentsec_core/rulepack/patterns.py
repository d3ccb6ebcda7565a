"""The three small notations that pack data is written in. Each matches in linear time.

In all of them a space means "and", `|` means "or" and a leading `!` means "not".
"""

from collections.abc import Mapping, Sequence, Set
from typing import Protocol

from agentsec_core.rulepack.vocabulary import HOLE

_LITERAL_STAR = "\x01"


class Glob:
    """Alternatives for one lower-case word: `delete-*|rm`. `\\*` is a real star, `?` an unknown word."""

    __slots__ = ("exact", "heads", "tails", "wild")

    def __init__(self, text: str) -> None:
        choices = [
            [part.replace(_LITERAL_STAR, "*") for part in choice.split("*")] if choice != "?" else [HOLE]
            for choice in text.lower().replace("\\*", _LITERAL_STAR).split("|")
        ]
        self.exact = frozenset(parts[0] for parts in choices if len(parts) == 1)
        self.wild = [(parts[0], parts[1:-1], parts[-1]) for parts in choices if len(parts) > 1]
        self.tails = tuple(tail for _, _, tail in self.wild if tail)
        self.heads = tuple(head for head, _, tail in self.wild if not tail)
        """Every match is in `exact`, or has one of these ends. An empty head rules nothing out."""

    def matches(self, word: str) -> bool:
        if word in self.exact:
            return True
        if not (word.endswith(self.tails) or word.startswith(self.heads)):  # Rules out most words at once.
            return False
        for head, middles, tail in self.wild:
            if word.startswith(head) and word.endswith(tail):
                position = len(head)
                for middle in middles:
                    position = word.find(middle, position)
                    if position < 0:
                        break
                    position += len(middle)
                else:
                    if position <= len(word) - len(tail):
                        return True
        return False


class SetTest:
    """A condition on a set of names: `system|root !scratch`."""

    __slots__ = ("barred", "needed")

    def __init__(self, text: str) -> None:
        terms = text.split()
        self.needed = [frozenset(term.split("|")) for term in terms if term[0] != "!"]
        self.barred = frozenset(name for term in terms if term[0] == "!" for name in term[1:].split("|"))

    def matches(self, names: Set[str]) -> bool:
        for group in self.needed:
            if group.isdisjoint(names):
                return False
        return self.barred.isdisjoint(names)

    @property
    def names(self) -> frozenset[str]:
        return self.barred.union(*self.needed)


class _Text(Protocol):
    @property
    def text(self) -> str: ...


class CommandLine(Protocol):
    """A parsed command line or function call."""

    @property
    def words(self) -> Sequence[str]:
        """The operands, subcommands included, in lower case."""

    @property
    def options(self) -> Mapping[str, Sequence[_Text]]:
        """Each option given, with its values."""

    @property
    def loose(self) -> Set[int]:
        """Indexes of operands that may really be the value of an option nobody declared."""


class Arguments:
    """A condition on arguments, written like them: `push ... +* -f|--force !--dry-run`.

    Plain words match the leading operands in order, `...` skips any number of operands and `$` says that
    none follow. `-x` needs that option anywhere, `-x=glob` needs such a value, and `!word` bars an
    operand anywhere.
    """

    __slots__ = ("_barred", "_options", "_sequence", "key", "key_options", "key_words")

    def __init__(self, text: str) -> None:
        self._sequence: list[Glob | str] = []
        self._options: list[tuple[bool, list[str], Glob | None]] = []
        self._barred: list[Glob] = []
        for term in text.split():
            wanted = term[0] != "!"
            term = term if wanted else term[1:]
            if len(term) > 1 and term[0] == "-":
                names, equals, value = term.partition("=")
                if not all(name.startswith("-") for name in names.split("|")):
                    raise ValueError(f"{term!r} mixes options and operands; write two patterns")
                self._options.append((wanted, names.split("|"), Glob(value) if equals else None))
            elif not wanted:
                self._barred.append(Glob(term))
            else:
                self._sequence.append(term if term in ("...", "$") else Glob(term))
        globs = [term for term in self._sequence if isinstance(term, Glob) and "" not in term.heads]
        self.key = min(globs, key=lambda glob: bool(glob.wild), default=None)
        """Some operand must fit this, which rules out most lines at once."""
        self.key_words = self.key.exact if self.key and not self.key.wild else None
        self.key_options = next((frozenset(names) for wanted, names, _ in self._options if wanted), None)
        """Likewise among the options."""

    def matches(self, line: CommandLine, first: int = 0) -> bool:
        """Whether the line fits, counting operands from `first`."""
        if self.key_words and self.key_words.isdisjoint(line.words):
            return False
        options = line.options
        for wanted, names, value in self._options:
            found = False
            for name in names:
                if name in options and (
                    value is None or any(value.matches(given.text.lower()) for given in options[name])
                ):
                    found = True
                    break
            if found is not wanted:
                return False
        if self._sequence and not self._in_order(line, first):
            return False
        return not self._barred or not any(glob.matches(word) for glob in self._barred for word in line.words[first:])

    def _in_order(self, line: CommandLine, first: int) -> bool:
        words, loose = line.words, line.loose
        positions = {first}
        for term in self._sequence:
            for index in sorted(loose) if loose else ():
                if index in positions:
                    positions.add(index + 1)
            if isinstance(term, Glob):
                positions = {at + 1 for at in positions if at < len(words) and term.matches(words[at])}
            elif term == "...":
                positions = set(range(min(positions), len(words) + 1))
            else:
                positions &= {len(words)}
            if not positions:
                return False
        return True


class Command:
    """A program or function name, then a condition on its arguments: `git reset --hard`."""

    __slots__ = ("arguments", "name")

    def __init__(self, text: str) -> None:
        name, _, rest = " ".join(text.split()).partition(" ")
        if not name or name[0] in "-!":
            raise ValueError(f"{text!r} must start with the name of a program or function")
        self.name = Glob(name)
        self.arguments = Arguments(rest)

    def matches(self, name: str, line: CommandLine) -> bool:
        return self.name.matches(name) and self.arguments.matches(line)
