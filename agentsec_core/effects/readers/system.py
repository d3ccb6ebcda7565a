"""Secret stores, and file servers' clients that take their orders as text."""

import re

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import UNKNOWN, Value, join
from agentsec_core.rulepack.vocabulary import Kind, Label

_UPLOAD = re.compile(r"""(?:^|[;\n])[ \t]*(?:m?put|reput|send|mirror -R)[ \t]+(?:-\w+[ \t]+)*["']?([^\s;"']+)""")


def secret_store(run: Invocation) -> None:
    """Record a read if one of the program's steps said that this command line gives out a secret."""
    for value in run.taken:
        if Label.SECRET in value.labels and not value.path:
            run.analysis.emit(Kind.READ, run.call.name, ["secret-store"], value)


def _windows_scripts(run: Invocation) -> list[Value]:
    return [word.having(word.text[3:]) for word in run.call.argv if word.text.lower().startswith("-s:")]


def file_session(run: Invocation) -> None:
    """`sftp`, `ftp` and `smbclient` upload what the `put` lines of their script name."""
    call, analysis = run.call, run.analysis
    batches = [analysis.files.content(path, run.stdin) for path in call.values("-b") + _windows_scripts(run)]
    script = join([run.stdin, *batches, *call.values("-c", "-e", "--command")], "\n")
    names = [script.having(name) for name in _UPLOAD.findall(script.text)]
    for name in names + (call.rest if call.name == "ftp" and call.has("-u") else []):
        content = analysis.files.read(name, ["recursive", "copy"])
        analysis.send((*call.rest, UNKNOWN)[0], content, ["ssh"] if call.name == "sftp" else [])
