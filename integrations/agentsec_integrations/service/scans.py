"""The scanners. They are given text, never the name of a file."""

import base64
from typing import Any, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from agentsec_core import InputError, ScanResult
from agentsec_core.scanner.prompt.results import PromptResult
from agentsec_core.scanner.skill.bundle import MANIFEST, MAX_FILES, MAX_FOLDER_DEPTH, Bundle
from agentsec_core.values import Category
from agentsec_integrations.service.access import Agent, agent, agent_of
from agentsec_integrations.service.callers import Caller
from agentsec_integrations.service.context import Current, Service
from agentsec_integrations.service.discretion import Discretion
from agentsec_integrations.service.shapes import Body, Id, PathName, Reply, answers

router = APIRouter(prefix="/api/v1", tags=["scanners"], dependencies=[Depends(agent)])


class Ids(Body):
    """Where a record belongs in an agent's work."""

    trace_id: Id = ""
    session_id: Id = ""
    run_id: Id = ""
    call_id: Id = ""
    tool_call_id: Id = ""
    agent_name: Id = ""
    principal: Id = ""

    def of(self, caller: Caller) -> dict[str, object]:
        return dict(self) | {"agent_name": agent_of(caller, self.agent_name)}


class Scan(Body):
    context: Ids = Ids()


class PromptScan(Scan):
    text: str
    source: Id = "user_input"
    mode: Literal["fast", "standard", "strict", "multi_turn"] = "standard"
    history: tuple[Any, ...] = ()
    response: str = ""


class CodeScan(Scan):
    code: str
    language: Id = "bash"
    cwd: PathName | None = None


class Search(Body):
    categories: list[Category] | None = None
    include_low_confidence: bool = False


class PiiScan(Scan, Search):
    text: str


class Redaction(Search):
    data: Any


class SkillScan(Scan):
    name: Id = "skill"
    files: dict[PathName, str] = Field(max_length=MAX_FILES)
    """Texts by their paths within the skill."""
    binary_files: dict[PathName, str] = Field({}, max_length=MAX_FILES)
    """The same, in Base64."""


@router.post("/scan/prompt", responses=answers(PromptResult))
def scan_prompt(body: PromptScan, caller: Agent, service: Current) -> Reply:
    """Look for prompt injection and jailbreaks."""
    scanner = service.guard.scanner
    result = scanner.scan_prompt(body.text, body.source, body.mode, history=body.history, response=body.response)
    request = {"text": body.text, "mode": body.mode, "source": body.source}
    return Reply(_recorded(service, "prompt_scan", request, body.context.of(caller), result))


@router.post("/scan/code", responses=answers(ScanResult))
def scan_code(body: CodeScan, caller: Agent, service: Current) -> Reply:
    """Report what running this code would do that a rule forbids."""
    with Discretion(caller) as discretion:
        result = service.guard.scanner.scan_code(body.code, body.language, cwd=body.cwd)
    _recorded(service, "code_scan", {"code": body.code, "language": body.language}, body.context.of(caller), result)
    return Reply(discretion.told(result, body.cwd))


@router.post("/scan/pii", responses=answers(ScanResult))
def scan_pii(body: PiiScan, caller: Agent, service: Current) -> Reply:
    """Find secrets and personal data."""
    result = service.guard.scanner.scan_pii(
        body.text, categories=body.categories, include_low_confidence=body.include_low_confidence
    )
    return Reply(_recorded(service, "pii_scan", {"text_length": len(body.text)}, body.context.of(caller), result))


@router.post("/redact")
def redact(body: Redaction, service: Current) -> Reply:
    """Text or JSON data, with a mask over everything that the scan for secrets and personal data finds."""
    scanner = service.guard.scanner
    masked = scanner.redact(body.data, categories=body.categories, include_low_confidence=body.include_low_confidence)
    return Reply({"data": masked})


@router.post("/scan/skill", responses=answers(ScanResult))
def scan_skill(body: SkillScan, caller: Agent, service: Current) -> Reply:
    """Look through a skill whose files come with the request. Nothing is written to disk."""
    try:
        binary = {path: base64.b64decode(text, validate=True) for path, text in body.binary_files.items()}
        files = {path: text.encode() for path, text in body.files.items()} | binary
    except ValueError:
        raise InputError("`files` must hold Unicode text, and `binary_files` Base64") from None
    if MANIFEST not in files or len(files) < len(body.files) + len(binary):
        raise InputError(f"a skill needs a {MANIFEST}, and each of its files a path of its own")
    if any({"", ".", ".."} & set(path.split("/")) or path.count("/") > MAX_FOLDER_DEPTH for path in files):
        raise InputError("a file's path must lie within the skill, as scripts/run.sh does")
    result = service.guard.scanner.scan_skill(Bundle.of(body.name, files))
    request = {"command": "analyze", "skillCount": 1}
    return Reply(_recorded(service, "skill_ledger", request, body.context.of(caller), result))


def _recorded(service: Service, kind: str, request: object, ids: dict[str, object], result: ScanResult) -> ScanResult:
    service.auditor.record(kind, request=request, result=result, context=ids)
    service.metrics.decided(kind, result.verdict)
    return result
