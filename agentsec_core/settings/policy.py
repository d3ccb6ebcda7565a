"""The `policy` section: what a `Guard` enforces beyond the rules, layer by layer."""

import dataclasses
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Self

from agentsec_core.errors import InputError
from agentsec_core.settings.base import Section, read_document
from agentsec_core.settings.sandbox import Sandboxing

MODES = ("observe", "warn", "ask", "block")
"""From the most lenient to the strictest."""
CAPABILITIES = ("prompt", "code", "pii", "skill")
DEEDS = ("read", "fetch", "search", "write", "send", "spend", "delete", "account", "run")
LAYERS = ("provenance", "prompts", "fence", "allowlist", "arguments", "gates", "masking")
BOUNDS = {
    "tool-not-allowed": "allowlist",
    **dict.fromkeys(("path-not-allowed", "sql-not-allowed", "internal-address", "message-too-long"), "arguments"),
    **dict.fromkeys(("recipient-not-listed", "host-not-listed"), "gates"),
}
"""The rules that carry out the limits which a policy lists, each with its layer."""

Names = tuple[str, ...] | str


def _one_of(key: str, value: str, choices: tuple[str, ...]) -> str:
    if (word := str(value).strip().lower()) not in choices:
        raise InputError(f"`{key}` must be one of {', '.join(filter(None, choices))}")
    return word


@dataclass(frozen=True)
class Provenance(Section):
    """Follows where values came from."""

    enabled: bool = True


@dataclass(frozen=True)
class Prompts(Section):
    """Looks for injection in users' text and tool results."""

    enabled: bool = True
    mode: str = "standard"

    def __post_init__(self) -> None:
        self._set("mode", _one_of("mode", self.mode, ("fast", "standard", "strict")))


@dataclass(frozen=True)
class Fence(Section):
    """Wraps outside text in markers that a note in the system prompt explains. It turns every result into text."""

    enabled: bool = False


@dataclass(frozen=True)
class Allowlist(Section):
    """Limits which tools may be called. With no names, any may."""

    enabled: bool = True
    tools: Names = ()
    phases: dict[str, Names] = field(default_factory=dict, hash=False)
    """The tools of each phase, which apply while a session is in it."""

    def __post_init__(self) -> None:
        self._as_tuples("tools")
        self._set("phases", {name: (it,) if isinstance(it, str) else tuple(it) for name, it in self.phases.items()})


@dataclass(frozen=True)
class Arguments(Section):
    """Checks paths, SQL, addresses and sizes."""

    enabled: bool = True
    paths: Names = ()
    """The folders that file effects are confined to, relative to the action's folder."""
    tables: Names = ()
    statements: Names = ()
    """The kinds of SQL statement allowed. With `tables` alone, that is `select`."""
    internal_addresses: str = "ask"
    max_chars: int = 0
    """The longest text that may be sent. 0 means any."""

    def __post_init__(self) -> None:
        self._as_tuples("paths", "tables", "statements")
        choices = ("allow", "ask", "deny")
        self._set("internal_addresses", _one_of("internal_addresses", self.internal_addresses, choices))


@dataclass(frozen=True)
class Gates(Section):
    """Lists whom the agent may send to and which hosts it may reach. An empty list gates nothing."""

    enabled: bool = True
    recipients: Names = ()
    hosts: Names = ()
    otherwise: str = "ask"

    def __post_init__(self) -> None:
        self._as_tuples("recipients", "hosts")
        self._set("otherwise", _one_of("otherwise", self.otherwise, ("ask", "deny")))

    def lists(self, name: str) -> bool:
        """Whether a recipient, in lower case, is listed. Numbers may be written with spaces."""
        for pattern in map(str.lower, self.recipients):
            number = re.sub(r"[ ()+-]", "", pattern)
            if fnmatchcase(name, pattern) or name == number.lstrip("0"):
                return True
        return False


@dataclass(frozen=True)
class Masking(Section):
    """Masks credentials in input, results, outgoing calls and the answer."""

    enabled: bool = True
    personal: bool = False
    """Also keep personal data from the model, and put it back for the person or service it belongs to."""
    internal_addresses: bool = False
    """Also mask private network addresses in outgoing text."""


@dataclass(frozen=True)
class Tool(Section):
    """What a tool does, where its name and description mislead or say nothing."""

    name: str
    does: Names = ()
    destinations: Names = ()
    """The arguments that say where it sends."""
    result: str = ""
    """`trusted`, `records` (fields are facts, their prose is not) or `untrusted`."""
    service: str = ""
    """Tools of one service get back the masked values that came from it."""
    trusted: bool = False
    """It only keeps data, so nothing but the rules on actions applies to its calls."""

    def __post_init__(self) -> None:
        self._as_tuples("does", "destinations")
        self._set("does", tuple(_one_of("does", deed, DEEDS) for deed in self.does))
        self._set("result", _one_of("result", self.result, ("", "trusted", "records", "untrusted")))


_PARTS = dict(zip(LAYERS, (Provenance, Prompts, Fence, Allowlist, Arguments, Gates, Masking), strict=True))


@dataclass(frozen=True)
class Policy(Section):
    """What a policy file holds. Each layer may also be given as a mapping."""

    format: int = 1
    observe: bool = False
    """Record what would have been stopped, and stop nothing but tampering with the guard."""
    modes: dict[str, str] = field(default_factory=dict, hash=False)
    state: str = "memory"
    """With `store`, sessions that have an id are shared between processes and outlive them."""
    provenance: Provenance = field(default_factory=Provenance)
    prompts: Prompts = field(default_factory=Prompts)
    fence: Fence = field(default_factory=Fence)
    allowlist: Allowlist = field(default_factory=Allowlist)
    arguments: Arguments = field(default_factory=Arguments)
    gates: Gates = field(default_factory=Gates)
    masking: Masking = field(default_factory=Masking)
    sandbox: Sandboxing = field(default_factory=Sandboxing)
    tools: tuple[Tool, ...] = ()

    def __post_init__(self) -> None:
        if self.format != 1:
            raise InputError(f"policy format {self.format} needs a later agent-sec")
        self._set("state", _one_of("state", self.state, ("memory", "store")))
        modes = {_one_of("modes", name, CAPABILITIES): _one_of(name, it, MODES) for name, it in self.modes.items()}
        self._set("modes", modes)
        for name, part in _PARTS.items():
            self._set(name, _built(part, getattr(self, name)))
        self._set("sandbox", _built(Sandboxing, self.sandbox))
        self._set("tools", tuple(_built(Tool, tool) for tool in self.tools))

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return _built(cls, data)  # type: ignore[no-any-return]

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a policy file."""
        return cls.from_data(read_document(path, cls, "policy"))

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> Self:
        """Check a mapping as a policy file would be checked."""
        from agentsec_core._documents import Document

        return cls.from_data(Document.of("policy", dict(data)).validate(cls))

    def bounding_rules(self) -> set[str]:
        """The rules of the layers in which it sets limits. For the administrator's floor; not a stable interface."""
        limiting = {name for name, part in _PARTS.items() if (it := getattr(self, name)).enabled and it != part()}
        return set() if self.observe else {rule for rule, layer in BOUNDS.items() if layer in limiting}

    def switch(self, **layers: bool) -> Self:
        """A copy with some layers on or off: `Policy().switch(fence=True, prompts=False)`."""
        changes: dict[str, Any] = {
            name: dataclasses.replace(getattr(self, _one_of("layer", name, LAYERS)), enabled=enabled)
            for name, enabled in layers.items()
        }
        return dataclasses.replace(self, **changes)


def _built(part: Any, given: object) -> Any:
    if isinstance(given, part):
        return given
    known = [it.name for it in dataclasses.fields(part)]
    if not isinstance(given, Mapping) or not given.keys() <= set(known):
        raise InputError(f"`{part.__name__.lower()}` must be a mapping with keys among {', '.join(known)}")
    return part(**given)
