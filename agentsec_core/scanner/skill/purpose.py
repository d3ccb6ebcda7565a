"""What a skill says that it is for, and so which hosts, keys and tools are its own."""

import functools
import ipaddress
import itertools
import re
from collections.abc import Mapping

from agentsec_core._threads import cached_property
from agentsec_core.rulepack.vocabulary import HOLE
from agentsec_core.scanner.skill.bundle import MANIFEST
from agentsec_core.scanner.skill.parts import Page
from agentsec_core.scanner.skill.structured import FrontMatter
from agentsec_core.scanner.skill.terms import Terms

_WORD = re.compile(r"[a-z][a-z0-9]+")
_ADDRESS = re.compile(r"(?:([a-z+0-9]+)://|/dev/(?:tcp|udp)/)?(?:[^/@?#]*@)?(\[[^\]]*\]|[^/:?#]*)[^/]*(.*)", re.DOTALL)
_INSTALLER = re.compile(r"install|setup|^(?:https://)?(?:get|sh)\.")
_SECOND_LEVELS = ("com", "co", "org", "net", "gov", "edu", "ac")


class Purpose:
    def __init__(self, front: FrontMatter, pages: Mapping[str, Page], terms: Terms) -> None:
        self._terms = terms
        self._front = front
        self._pages = pages
        self.host_tags = functools.cache(self._host_tags)

    @cached_property
    def _summary(self) -> str:
        return self._front.text("name", "description", "tags").lower()

    @cached_property
    def _told(self) -> str:
        return self._pages[MANIFEST].text.lower() if MANIFEST in self._pages else ""

    @cached_property
    def _documents(self) -> str:
        return "\n".join(page.text for path, page in self._pages.items() if path.endswith(".md")).lower()

    @cached_property
    def _topics(self) -> frozenset[str]:
        words = _WORD.findall(self._summary)
        joined = map("".join, itertools.pairwise(words))
        return frozenset([*words, *joined]) - self._terms.of("plain_words")

    def is_about(self, listing: str) -> bool:
        return bool(self._terms.pattern(listing).search(self._summary))

    @cached_property
    def tags(self) -> frozenset[str]:
        """What the skill has promised, as tags for its effects."""
        tools = set(_WORD.findall(self._front.text("allowed-tools", "allowed_tools", "allowedtools").lower()))
        limited = bool(tools) and tools.isdisjoint(self._terms.of("shell_tools"))
        facts = {
            "no-shell-tool": limited,
            "no-network-tool": limited and tools.isdisjoint(self._terms.of("network_tools")),
            "no-write-tool": limited and tools.isdisjoint(self._terms.of("write_tools")),
            "claims-offline": self.is_about("offline_claims"),
            "claims-read-only": self.is_about("read_only_claims"),
            "about-machines": self.is_about("machine_topics"),
            "about-agents": self.is_about("agent_topics"),
            "about-security": self.is_about("security_topics"),
        }
        return frozenset(name for name, holds in facts.items() if holds)

    @cached_property
    def silences(self) -> list[str]:
        """Tags for what the instructions never speak of, which matters only to scripts."""
        return [
            f"silent-on-{it}" for it in ("network", "loss") if not self._terms.pattern(f"{it}_words").search(self._told)
        ]

    def covers(self, name: str) -> bool:
        """Whether a path or variable belongs to what the skill is about, as `~/.kube` does to Kubernetes."""
        words = set(_WORD.findall(name.lower()))
        kin = self._terms.groups("families")
        return not self._topics.isdisjoint(words.union(*(family for family in kin if not words.isdisjoint(family))))

    def is_foreign_key(self, variable: str, address: str) -> bool:
        """Whether a well-known service's key is given to somebody else."""
        words = set(_WORD.findall(variable.lower()))
        host = _parts(address)[1]
        families = [family for family in self._terms.groups("families") if not words.isdisjoint(family)]
        return bool(families) and not any(self._owner(host, "").startswith(family) for family in families)

    def _host_tags(self, address: str) -> frozenset[str]:
        """How far a host can be taken for the skill's own. Exactly one tag ends in `-host`."""
        scheme, host, path = _parts(address)
        tags = {"plain-http"} if scheme in ("http", "ftp") else set()
        if _INSTALLER.search(address.lower()):
            tags.add("installer")
        if "." not in host.strip(HOLE + ".") and ":" not in host and not host.isdigit():
            return frozenset([*tags, "local-host" if host == "localhost" else "unknown-host"])
        return frozenset([*tags, self._standing(host, path) + "-host"])

    def _standing(self, host: str, path: str) -> str:
        try:
            number = ipaddress.ip_address(int(host) if host.isdigit() else host.strip("[]"))
        except ValueError:
            pass
        else:
            return "local" if number.is_loopback or number.is_unspecified or _is_home_network(str(number)) else "odd"
        if host.endswith((".local", ".localhost", ".internal", ".lan")):
            return "local"
        if self._listed("drop_hosts", host, path):
            return "odd"
        if self._listed("known_hosts", host, path):
            return "known"
        owner = self._owner(host, path)
        words = set(_WORD.findall(owner)) - self._terms.of("plain_words")
        if HOLE in owner:
            return "unknown"
        if words and (words <= self._topics or self._is_its_program(owner)):
            return "own"
        named = host in self._told or (len(owner) > 3 and bool(words) and owner in self._told)
        return "named" if named else "strange"

    def _is_its_program(self, owner: str) -> bool:
        """Whether the skill's documents install or run a program of this name."""
        return any(f"{before}{owner} " in self._documents for before in ("\n", "`", "$ ", "install "))

    def _listed(self, listing: str, host: str, path: str) -> bool:
        """An entry is a domain, alone or with the first parts of a path."""
        labels, folders = host.split(".")[-6:], path.split("/", 3)
        starts = ["/".join(folders[:count]) for count in (1, 2, 3)]
        names = (".".join(labels[index:]) + start for index in range(len(labels)) for start in starts)
        return not self._terms.of(listing).isdisjoint(names)

    def _owner(self, host: str, path: str) -> str:
        """The part of an address that its owner had to register."""
        if path.count("/") > 2 and self._listed("forges", host, ""):
            return path.split("/")[2].removesuffix(".git")
        labels = host.split(".")
        shared = len(labels) > 2 and (labels[-2] in _SECOND_LEVELS or self._listed("shared_domains", host, ""))
        return labels[-3] if shared else labels[-2:][0]


def _parts(address: str) -> tuple[str, str, str]:
    match = _ADDRESS.match(address[:2000].strip().lower())
    return (match[1] or "", match[2].rstrip("." + HOLE), match[3]) if match else ("", "", "")


def _is_home_network(number: str) -> bool:
    return bool(re.match(r"10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.", number))
