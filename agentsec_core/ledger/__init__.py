"""The signed history of agent skills, and the gate that it keeps."""

import dataclasses
import functools
import os
import threading
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path
from typing import Self

from attrs import evolve

from agentsec_core._state import config_dir, data_dir
from agentsec_core._threads import off_loop, twin
from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.ledger import findings as reports
from agentsec_core.ledger import policy, views
from agentsec_core.ledger.book import Book, SkillPath, named_path, real_path
from agentsec_core.ledger.discovery import Discovery, Found, is_skill
from agentsec_core.ledger.manifest import Choice, Record, SkillStatus
from agentsec_core.ledger.results import SkillCheck, SkillLoad, SkillScan, describe, identity, key_report
from agentsec_core.ledger.snapshots import read_copy
from agentsec_core.ledger.writer import Writer, unscanned
from agentsec_core.scanner import Scanner
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.skill.bundle import SkillLimitError
from agentsec_core.settings import ADMIN_FOLDER, Settings, admin_settings, user_settings
from agentsec_core.settings.ledger import LedgerSettings
from agentsec_core.values import Outcome

__all__ = ["Choice", "Ledger", "SkillCheck", "SkillLoad", "SkillScan", "SkillStatus"]


class Ledger:
    """Scans skills, signs what it saw, and tells when they change. It serves any number of threads and processes.

    `settings` stand in for the user's settings file, and `folder` for the user's data folder. It records no events.
    """

    def __init__(
        self, settings: Settings | None = None, *, scanner: Scanner | None = None, folder: SkillPath | None = None
    ) -> None:
        own = (user_settings() if settings is None else settings).ledger or LedgerSettings()
        if settings is None:
            own = own.with_file(config_dir() / "skill-ledger" / "config.json")
        self.settings = own.with_file(ADMIN_FOLDER / "skillsec.json").above(admin_settings().ledger)
        self._book = Book(Path(folder).expanduser().absolute() if folder else data_dir(), self.settings)
        self._writer = Writer(self._book, functools.cache(lambda: scanner or Scanner(settings)))
        self._discovery = Discovery(self.settings)
        self.exposure_dir = self._book.exposure.folder
        """The folder of trusted snapshots, for a host to read in place of its own."""

    def check(self, path: SkillPath) -> SkillCheck:
        """Compare every byte of a skill with what was signed. It neither scans nor writes."""
        return self._book.check(path)

    def scan(self, path: SkillPath, *, scanners: Iterable[str] | None = None, force: bool = False) -> SkillScan:
        """Scan a skill and sign the result. Changed files, or a history that was tampered with, make a new version.

        Files that were scanned before are scanned again only with `force`.
        """
        return self._writer.record(self._adopt(path), reports.builtin_scanners(scanners), force=force)

    def certify(
        self, path: SkillPath, findings: object, *, scanner: str = reports.VETTER, scanner_version: str = "unknown"
    ) -> SkillScan:
        """Sign somebody's review of a skill, given as a list of findings or as the path of a JSON file of them.

        A review can make a status graver but never milder: the built-in scanners run too, and what an earlier review
        found in the same files stands.
        """
        if isinstance(findings, str | os.PathLike):
            findings = reports.read_findings(os.fspath(findings))
        review = reports.review_entry(scanner, scanner_version, findings)
        return self._writer.record(self._adopt(path), review=review)

    def _adopt(self, path: SkillPath) -> str:
        folder = real_path(path)
        if self._book.exposure.owner(folder):
            raise InputError(f"{path}: is the ledger's own copy of a skill; name the original")
        if os.path.islink(named := named_path(path)):
            self._writer.withdraw(named)
        return folder

    def locate(self, name: str, cwd: SkillPath | None = None, *, host: str | None = None) -> list[str]:
        """The folders that a host's skill tool could mean by `name`. Hosts differ in which wins, so `gate` them all.

        It takes `pdf`, `plugin:pdf`, `office/pdf`, `$pdf`, `/pdf`, a name from front matter, or a `SKILL.md`'s path.
        """
        found = self._discovery.locate(name, None if cwd is None else os.fspath(cwd), host)
        if isinstance(name, str) and name.strip() and os.sep not in name:
            known = [path for path in self._book.heads.managed() if os.path.basename(path) == name.strip()]
            exposed = self.exposure_dir / name.strip()
            # The host has been pointed at folders that no pattern names.
            found = found or [real_path(path) for path in map(str, (*known, exposed)) if is_skill(path)]
        return found

    def gate(self, path: SkillPath) -> SkillLoad:
        """Whether an agent may load this skill now. One that is new or has changed is scanned first.

        It never raises for a fault of the skill or the store, and writes into no skill that `scan` has not.
        """
        try:
            exposed = self._exposed(path)
            return policy.admit(self._current(path) if exposed is None else exposed)
        except (AgentSecError, OSError) as error:
            load = policy.admit(SkillCheck(str(path), SkillStatus.ERROR, reason=describe(error)))
            # A person may know a skill that is too large to read, but bulk must not undo a verdict.
            unjudged = isinstance(error, SkillLimitError) and not self._book.heads.head(real_path(path))
            return evolve(load, outcome=Outcome.ASK) if unjudged else load

    def _current(self, path: SkillPath) -> SkillCheck:
        check = self.check(path)
        if check.status is SkillStatus.TAMPERED:
            return check
        head = self._book.heads.head(check.path)
        if not head or not head.settled or check.status is SkillStatus.DRIFTED or unscanned(check.manifest):
            return self._writer.record(check.path, manage=False, recover=False).check
        return check

    def _exposed(self, path: SkillPath) -> SkillCheck | None:
        """For a copy behind the exposure folder: the state of the version that it should be."""
        copy = real_path(path)
        key = self._book.exposure.owner(copy)
        skill = self._book.heads.path_of(key) if key else None
        if skill is None:
            return None
        version = policy.active(self._book.chain(skill))
        if version is None or not self._book.exposure.link(skill):
            return SkillCheck(skill, SkillStatus.ERROR, reason="no version of it is exposed any more")
        # Running a skill can leave files in its copy. The link then gets a new one, and the old path is gone.
        intact = read_copy(Path(copy), version.listing)
        if not intact and (self._writer.activate(skill)["activationPending"] or os.path.exists(copy)):
            return SkillCheck(skill, SkillStatus.ERROR, reason="this copy is out of date; load it again")
        return SkillCheck(skill, version.status, version)

    def show(self, path: SkillPath) -> Record:
        """A skill's newest and exposed versions, its findings, and whether a person should look."""
        return views.show(self._book, self._book.resolve(path), self._discovery.covers(named_path(path)))

    def decide(
        self, path: SkillPath, action: str | None, *, version: str | None = None, reason: str | None = None
    ) -> Record:
        """Sign a person's decision: `allow`, `always_allow`, `block` or `rollback`. None takes a decision back."""
        try:
            choice = None if action is None else Choice(str(action).strip().lower().replace("-", "_"))
        except ValueError:
            raise InputError(f"unknown action '{excerpt(str(action))}'; use {', '.join(Choice)}") from None
        if choice is Choice.ROLLBACK:
            return self._writer.roll_back(self._book.resolve(path), version or "active", reason)
        if version is not None:
            raise InputError("only a rollback takes a version; other decisions are about the newest")
        return self._writer.decide(self._book.resolve(path), choice, reason)

    def export(self, path: SkillPath, output: SkillPath, *, version: str = "latest") -> Record:
        """Write a version's files, manifest and findings into an empty folder, for review."""
        return views.export(self._book, self._book.resolve(path), Path(output).expanduser().absolute(), version)

    def activate(self, path: SkillPath) -> Record:
        """Bring `activation.json` and the exposure folder up to date. Scans and decisions do so by themselves."""
        return self._writer.activate(self._book.resolve(path))

    def audit(self, path: SkillPath, *, verify_snapshots: bool = False) -> Record:
        """Verify every manifest of a skill and the links between them, and on request every snapshot."""
        return views.audit(self._book, self._book.resolve(path), verify_snapshots)

    def discover(self, cwd: SkillPath | None = None, *, more: Iterable[SkillPath] = ()) -> Found:
        """The skills of every host, of the settings, of the project at `cwd`, of `more` patterns and of past scans."""
        patterns = dataclasses.replace(self.settings, skill_dirs=_absolute(more)).skill_dirs
        found = self._discovery.find(None if cwd is None else os.fspath(cwd), patterns)
        scanned = filter(os.path.lexists, self._book.heads.managed())
        originals = (path for path in found.skills if not self._book.exposure.owner(path))
        return Found(sorted({*originals, *scanned}), found.errors)

    def check_all(self, paths: Iterable[SkillPath] | None = None) -> list[SkillCheck]:
        """Check these skills, or all that `discover` finds. Each failure, of discovery too, is an `error` result."""
        skills, results = self._targets(paths)
        for path in skills:
            try:
                results.append(self.check(path))
            except (AgentSecError, OSError) as error:
                results.append(_failed(path, error))
        return results

    def scan_all(
        self, paths: Iterable[SkillPath] | None = None, *, scanners: Iterable[str] | None = None, force: bool = False
    ) -> list[SkillScan]:
        """Scan as `check_all` checks. Skills whose folders are gone leave the exposure folder."""
        wanted = reports.builtin_scanners(scanners)
        skills, errors = self._targets(paths)
        results = list(map(SkillScan, errors))
        for path in skills:
            try:
                results.append(self.scan(path, scanners=wanted, force=force))
            except (AgentSecError, OSError) as error:
                results.append(SkillScan(_failed(path, error)))
        self._withdraw_missing()
        return results

    def _targets(self, paths: Iterable[SkillPath] | None) -> tuple[list[SkillPath], list[SkillCheck]]:
        if isinstance(paths, str | os.PathLike):
            raise InputError("expected a list of skills' folders")
        if paths is not None:
            return list(paths), []
        found = self.discover()
        return [*found.skills], [SkillCheck(it["path"], SkillStatus.ERROR, reason=it["error"]) for it in found.errors]

    def _withdraw_missing(self) -> None:
        for path in self._book.heads.managed():
            if not os.path.lexists(path):
                self._writer.withdraw(path)

    def status(self, cwd: SkillPath | None = None) -> Record:
        """The keys, the settings and the state of every skill."""
        found = self.discover(cwd)
        checks = self.check_all(found.skills)
        return {
            "keys": self.keys(),
            "config": {
                "managedSkillDirPatterns": len(self.settings.skill_dirs),
                "registeredScanners": [scanner["name"] for scanner in reports.registered_scanners()],
                "exposureDir": str(self.exposure_dir),
            },
            "skills": views.overview(checks, complete=not found.errors),
            "discoveryErrors": found.errors,
            "results": [check.as_json() for check in checks],
        }

    def keys(self) -> Record:
        """The signing key's fingerprint and public half, and how many keys came before it."""
        return self._book.keyring.describe()

    def init_keys(self, *, force: bool = False, passphrase: str = "") -> Record:
        """Make the signing key, as the first scan would. With `force`, replace one that exists."""
        with self._book.heads.locked():
            old = self._book.keyring.current()
            if old and passphrase and not force and not self.keys()["encrypted"]:
                raise InputError("the ledger has a key without a passphrase; force a new one to set it")
            key = old if old and not force else self._book.keyring.rotate(passphrase)
        return key_report(key.fingerprint, created=key is not old)

    def rotate_keys(self) -> Record:
        """Sign with a new key from now on. The old one's public half is kept, so every history still verifies."""
        new = self.init_keys(force=True)["keyFingerprint"]
        retained = self.keys()["keyringSize"] > 0
        return {"rotated": True, "keyFingerprint": new, "previousKeyRetained": retained, "trustRebuildRequired": False}

    def watch(
        self,
        cwd: SkillPath | None = None,
        *,
        more: Iterable[SkillPath] = (),
        stop: threading.Event | None = None,
        interval: float = 30,
    ) -> Iterator[Record]:
        """Scan what `discover` finds, then each skill that appears or changes, until `stop` is set.

        It yields each new state as `check` prints it. A skill that was tampered with is reported and left as it is.
        """
        from agentsec_core.ledger.watching import Watcher

        extra = _absolute(more)
        watcher = Watcher(
            lambda: self.discover(cwd, more=extra),
            lambda: [*self._discovery.patterns(None if cwd is None else os.fspath(cwd)), *extra],
            self.refresh,
        )
        self._withdraw_missing()
        return watcher.run(stop or threading.Event(), interval)

    async def awatch(
        self, cwd: SkillPath | None = None, *, more: Iterable[SkillPath] = (), interval: float = 30
    ) -> AsyncIterator[Record]:
        """`watch`, off the event loop, until it is cancelled or closed."""
        stop = threading.Event()
        try:
            states = await off_loop(self.watch, cwd, more=more, stop=stop, interval=interval)
            while state := await off_loop(lambda: next(states, None)):
                yield state
        finally:
            stop.set()

    def covers(self, path: SkillPath) -> bool:
        """Whether the settings or a host would look for a skill here. The folder need not exist."""
        return self._discovery.covers(named_path(path))

    def refresh(self, path: str) -> Record:
        """What `watch` does with a skill that has changed or gone."""
        try:
            if not os.path.lexists(path):
                self._writer.withdraw(path)
                return {"status": "removed", **identity(path)}
            if os.path.islink(path):
                self._writer.activate(path)
                return self.check(path).as_json()
            return self._writer.record(path, recover=False).check.as_json()
        except (AgentSecError, OSError) as error:
            return _failed(path, error).as_json()

    def close(self) -> None:
        """Release the files. Later use opens them again."""
        self._book.heads.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    acheck = twin(check)
    ascan = twin(scan)
    acertify = twin(certify)
    alocate = twin(locate)
    agate = twin(gate)
    ashow = twin(show)
    adecide = twin(decide)
    aexport = twin(export)
    aactivate = twin(activate)
    aaudit = twin(audit)
    adiscover = twin(discover)
    acheck_all = twin(check_all)
    ascan_all = twin(scan_all)
    astatus = twin(status)
    akeys = twin(keys)
    ainit_keys = twin(init_keys)
    arotate_keys = twin(rotate_keys)
    acovers = twin(covers)
    arefresh = twin(refresh)
    aclose = twin(close)


def _failed(path: SkillPath, error: Exception) -> SkillCheck:
    return SkillCheck(str(path), SkillStatus.ERROR, reason=describe(error))


def _absolute(patterns: Iterable[SkillPath]) -> tuple[str, ...]:
    listed = [patterns] if isinstance(patterns, str | os.PathLike) else patterns
    return tuple(os.path.abspath(os.path.expanduser(pattern)) for pattern in listed)
