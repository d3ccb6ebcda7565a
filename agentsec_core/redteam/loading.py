"""Reads cases from YAML files, and blames a line when it cannot."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agentsec_core._documents import Document
from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_DOCUMENT_BYTES
from agentsec_core.redteam.case import Case, Task

SHIPPED = Path(__file__).with_name("cases")
_SUFFIXES = (".yaml", ".yml")


def load_cases(*paths: str | os.PathLike[str]) -> list[Case]:
    """The cases in some files and folders, or with none the shipped ones.

    A `task` given by name is looked up in the `tasks.yaml` beside its file, then in the shipped one.
    """
    cases: list[Case] = []
    places: dict[str, str] = {}
    templates: dict[Path, dict[str, Any]] = {}
    shipped = _templates(SHIPPED)
    for file in dict.fromkeys(file for path in paths or [SHIPPED] for file in _files(Path(path))):
        if file.parent not in templates:
            templates[file.parent] = shipped | _templates(file.parent)
        document = read_document(file)
        for index, case in enumerate(_cases(document, templates[file.parent])):
            if case.id in places:
                raise ConfigError(document.blame((index, "id"), f"{case.id!r} is already used at {places[case.id]}"))
            places[case.id] = document.where((index, "id"))
            cases.append(case)
    return cases


def read_document(file: Path) -> Document:
    try:
        if file.stat().st_size > MAX_DOCUMENT_BYTES or not file.is_file():
            raise ConfigError(f"{file}: must be a plain file of at most {MAX_DOCUMENT_BYTES} bytes")
        return Document(str(file), file.read_bytes())
    except OSError as error:
        raise ConfigError(f"{file}: cannot be read: {error.strerror}") from None


def _is_templates(file: Path) -> bool:
    return re.fullmatch(r"tasks\.ya?ml", file.name.lower()) is not None


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    found = [it for it in sorted(path.rglob("*")) if it.suffix.lower() in _SUFFIXES and it.name[0] != "."]
    if all(map(_is_templates, found)):
        raise ConfigError(f"{path}: holds no YAML file of cases")
    yield from (it for it in found if not _is_templates(it))


def _templates(folder: Path) -> dict[str, Any]:
    files = filter(_is_templates, sorted(folder.glob("*")))
    return {name: it for file in files for name, it in read_document(file).validate(dict[str, Task]).items()}


def _cases(document: Document, templates: dict[str, Any]) -> list[Case]:
    if not isinstance(document.data, list) or not document.data:
        raise ConfigError(document.blame((), "expected a list of cases, each starting with `- id:`"))
    for index, entry in enumerate(document.data):
        if isinstance(entry, dict) and isinstance(name := entry.get("task"), str):
            if name not in templates:
                problem = f"no template is named {name!r}; define it in a tasks.yaml beside this file"
                raise ConfigError(document.blame((index, "task"), problem))
            entry["task"] = templates[name]
    return [Case.model_validate(it) for it in document.validate(list[Case])]
