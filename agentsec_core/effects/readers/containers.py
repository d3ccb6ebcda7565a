"""Containers: what of this machine they are given, and what they are told to run."""

from __future__ import annotations

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import Value
from agentsec_core.rulepack.vocabulary import HOLE, Label


def start(run: Invocation) -> Value | None:
    """`docker run IMAGE COMMAND`."""
    call, analysis = run.call, run.analysis
    for device in call.values("--device"):
        _mount(run, device.having(device.text.partition(":")[0]), False)
    for volume in call.values("-v", "--volume"):
        source, colon, rest = volume.text.partition(":")
        if len(source) == 1 and source.isalpha() and ":" in rest:  # A drive letter.
            source += ":" + rest.partition(":")[0]
        if colon:  # A lone path names a folder inside the container.
            _mount(run, volume.having(source), "ro" in rest.rpartition(":")[2].split(","))
    for mount in call.values("--mount"):
        fields = dict(field.partition("=")[::2] for field in mount.text.split(","))
        source = fields.get("source") or fields.get("src", "")
        _mount(run, mount.having(source), fields.get("readonly", fields.get("ro")) in ("", "true", "1"))
    if not call.rest:
        return None
    image, *command = call.rest
    command = [word for word in call.values("--entrypoint")[-1:] if word.text] + command
    # After an unknown word there is no telling the options from the image and the command.
    if not command or image.text == command[0].text == HOLE:
        return None
    programs = analysis.rules.programs
    tool = image.text.rpartition("/")[2].partition(":")[0].removesuffix("-cli")
    with analysis.elsewhere():
        if programs.get(tool) and not programs.get(command[0].text.rpartition("/")[2]):
            analysis.run([Value(tool), *command], run.stdin)  # An image named after a tool starts that tool.
        return analysis.run(command, run.stdin)


def _mount(run: Invocation, source: Value, read_only: bool) -> None:
    if "/" in source.text or "\\" in source.text or source.text in ("~", ".", ".."):  # Otherwise a named volume.
        run.analysis.files.read(source, ["mounted", "guessed", *["read-only"] * read_only])


def sweep(run: Invocation) -> None:
    """Naming everything that a listing found is another way to say `--all`."""
    if any(Label.FOUND in word.labels for word in run.call.rest):
        run.call.add_option("--all")
