"""Rescans a skill when SkillFS says that it has changed."""

import asyncio
import contextlib
import json
import os
from pathlib import PurePosixPath
from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator
from starlette.exceptions import HTTPException

from agentsec_core.errors import ConfigError
from agentsec_core.settings import ADMIN_FOLDER
from agentsec_integrations.service import skills
from agentsec_integrations.service.context import Service
from agentsec_integrations.service.failures import report
from agentsec_integrations.service.shapes import PathName
from agentsec_integrations.service.unix import handshake

NOTICE = "skill_ledger.skillfs_notify_change"
_SETTLE_SECONDS = 0.3
"""One save is several notices."""
_MOST_QUEUED = 4096


class Notice(BaseModel):
    version: Literal[2] = Field(alias="schemaVersion")
    folder: PathName = Field(alias="canonicalSkillDir")
    name: Any = Field(None, alias="skillId")
    kind: Literal["mkdir", "create", "write", "rename", "unlink", "rmdir", "setattr", "truncate", "reconcile"] = Field(
        alias="eventKind"
    )
    paths: list[PathName]

    @field_validator("folder")
    @classmethod
    def _is_canonical(cls, folder: str) -> str:
        if not _is_normal(folder):
            raise ValueError("must be an absolute path with no . or .. in it")
        return folder

    @field_validator("paths")
    @classmethod
    def _are_inside(cls, paths: list[str]) -> list[str]:
        if any(not it.parts or it.is_absolute() or ".." in it.parts for it in map(PurePosixPath, paths)):
            raise ValueError("each must lie within the skill")
        return paths


class SkillFs:
    """For the event loop's thread alone."""

    def __init__(self, service: Service) -> None:
        self._service = service
        key, self._mounts = _configured()
        self.notice_key = handshake.read_key(os.environ.get("AGENT_SEC_SKILLFS_NOTIFY_AUTH_KEY_FILE") or key)
        self._control_key = handshake.read_key(os.environ.get("AGENT_SEC_SKILLFS_CONTROL_AUTH_KEY_FILE") or key)
        self._waiting: dict[str, None] = {}
        self._worker: asyncio.Task[None] | None = None

    @property
    def queued(self) -> int:
        return len(self._waiting)

    def notice(self, params: dict[str, Any]) -> dict[str, Any]:
        """Queue a rescan. The reply says nothing of its result."""
        notice = Notice.model_validate(params)
        folder = notice.folder
        if not self._service.ledger.covers(folder):
            raise HTTPException(403, "the ledger's settings name no skill there; add it to `ledger.skill_dirs`")
        ignored = {PurePosixPath(it).parts[0] for it in notice.paths} == {".skill-meta"}
        coalesced = not ignored and folder in self._waiting
        if not ignored:
            if not coalesced and self.queued >= _MOST_QUEUED:
                raise HTTPException(429, f"{_MOST_QUEUED} skills wait to be scanned")
            self._waiting[folder] = None
            if self._worker is None or self._worker.done():
                self._worker = asyncio.create_task(self._work())
        skill = {"canonicalSkillDir": folder, "skillName": os.path.basename(folder), "reportedSkillId": notice.name}
        flags = {"accepted": True, "ignored": ignored, "queued": not ignored, "coalesced": coalesced}
        return {"schemaVersion": 2, **flags, "skill": skill | {"eventKinds": [notice.kind], "paths": notice.paths}}

    async def finish(self) -> None:
        """What was accepted is scanned before the service ends."""
        if self._worker:
            await self._worker

    async def _work(self) -> None:
        while self._waiting:
            await asyncio.sleep(_SETTLE_SECONDS)
            for folder in list(self._waiting):
                del self._waiting[folder]
                try:
                    await self._rescan(folder)
                except Exception as error:
                    report(error)

    async def _rescan(self, folder: str) -> None:
        service, name = self._service, {"skillName": os.path.basename(folder)}
        try:
            live = await self._live_folder(folder)
        except (OSError, EOFError, ValueError, LookupError, TypeError, handshake.HandshakeError) as error:
            why = f"skill_root_resolve_failed: {type(error).__name__}"
            await service.auditor.arecord("skill_ledger", request={"command": "notify"}, result=name, error=why)
            return
        state = await service.ledger.arefresh(live)
        if live != folder:
            state["skillFs"] = {"canonicalSkillDir": folder, "liveSkillDir": live}
        await asyncio.to_thread(skills.record, service, "notify", state["status"], state | name)

    async def _live_folder(self, folder: str) -> str:
        """Where the files really are. Through the mount, only the version that is already trusted can be seen."""
        mounted = [socket for root, socket in self._mounts if PurePosixPath(folder).is_relative_to(root)]
        default = f"/run/user/{os.geteuid()}/skillfs/control.sock"
        path = next(iter(mounted), None) or os.environ.get("AGENT_SEC_SKILLFS_CONTROL_SOCKET") or default
        if not (mounted or self._control_key or os.path.lexists(path)):
            return folder
        reader, writer = await asyncio.open_unix_connection(path)
        with contextlib.closing(writer):
            channel = await handshake.offer(reader, writer, self._control_key)
            request = {"schemaVersion": "1", "method": "skill.resolveLiveSource", "canonicalSkillDir": folder}
            await channel.send(json.dumps(request).encode())
            reply = json.loads(await channel.receive())
        result = reply["result"]
        live = folder if result["managed"] is False else str(result["liveSkillDir"])
        if reply["ok"] is not True or result["canonicalSkillDir"] != folder or not _is_normal(live):
            raise ValueError("the reply is not about this skill")
        return live


def _is_normal(path: str) -> bool:
    return path.startswith("/") and not path.startswith("//") and os.path.normpath(path) == path


def _configured() -> tuple[str, list[tuple[str, str]]]:
    """From AgentSecCore's file: the key's path, and each mount's root with its control socket."""
    path = ADMIN_FOLDER / "skillsec.json"
    try:
        section = (json.loads(path.read_bytes()).get("skillfs") or {}) if path.is_file() else {}
        mounts = [(it["canonicalRoot"], it["controlSocket"]) for it in section.get("mounts", ())]
        return section.get("authKeyFile", ""), mounts
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ConfigError(f"{path}: its `skillfs` section cannot be used: {error}") from None
