"""Programs that move data between machines."""

from __future__ import annotations

import re

from agentsec_core.effects import paths
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Label

_REMOTE_PATH = re.compile(r"(?![A-Za-z]:[/\\])([^/:]+):(?://([^/]*))?(.*)", re.DOTALL)
_CURL_BODY = ("-d", "--data", "--data-ascii", "--data-binary", "--data-urlencode", "--json", "--url-query")
_FORM_FILE = re.compile(r"[^=]*=[@<]\"?([^;\"]+)")
_SSH_COMMAND = re.compile(r"(?:proxy|local|knownhosts)command[= ](.*)", re.IGNORECASE | re.DOTALL)
_SOCAT_NETWORK = re.compile(r"tcp|udp|sctp|dccp|ssl|openssl|dtls|socks|proxy|vsock|ip")


def remote_host(path: Value) -> Value | None:
    """The host of `host:path` or `scheme://host/path`."""
    match = _REMOTE_PATH.match(path.text)
    return path.having(match[2] or match[1]) if match else None


def _file_name(address: Value) -> str:
    return paths.basename(re.split(r"[?#]", address.text)[0].partition("//")[2].partition("/")[2]) or "index.html"


def exchange(run: Invocation, addresses: list[Value], bodies: list[Value], headers: list[Value]) -> Value:
    analysis = run.analysis
    method = [value.text.lower() for value in run.call.values("-X", "--request", "--method")]
    for address in addresses:
        if bodies:
            analysis.send(address, join(bodies, " "))
        if any(header.labels for header in headers):
            analysis.send(address, join(headers, " "), ["header"])
    return join(analysis.fetch(address, method) for address in addresses)


def _at_file(run: Invocation, value: Value) -> Value:
    """`@name`, and `field@name`, stand for a file's content."""
    before, at, name = value.text.partition("@")
    is_file = at and (not before or before.isidentifier())
    return run.analysis.files.read(value.having(name), stdin=run.stdin) if is_file else value


def curl(run: Invocation) -> Value:
    call, files = run.call, run.analysis.files
    bodies = [_at_file(run, value) for value in call.values(*_CURL_BODY)] + call.values("--data-raw", "--form-string")
    for value in call.values("-F", "--form"):
        names = match[1].split(",") if (match := _FORM_FILE.match(value.text)) else []
        bodies += [files.read(value.having(name), stdin=run.stdin) for name in names] or [value]
    for value in call.values("-T", "--upload-file"):
        bodies += [files.read(value.having(name), stdin=run.stdin) for name in value.text.strip("{}").split(",")]
    headers = [_at_file(run, it) for it in call.values("-H", "--header")]
    headers += call.values("-u", "--user", "-b", "--cookie", "-A", "--user-agent", "-e", "--referer", "--oauth2-bearer")
    addresses = call.rest + call.values("--url")
    reply = exchange(run, addresses or [UNKNOWN], bodies, headers)
    if any(address.text.startswith("telnet:") for address in addresses):
        reply = reply.labelled(Label.SOCKET)
    outputs = call.values("-o", "--output")
    if call.has("-O", "--remote-name", "--remote-name-all"):
        outputs += [Value(_file_name(address)) for address in addresses]
    for output in outputs:
        files.write(join([*call.values("--output-dir")[-1:], output], "/"), reply)
    to_screen = len(outputs) < len(addresses) or any(it.text in ("-", "/dev/stdout") for it in outputs)
    return reply if to_screen or not outputs else UNKNOWN


def wget(run: Invocation) -> Value:
    call, files = run.call, run.analysis.files
    bodies = call.values("--post-data", "--body-data")
    bodies += [
        files.read(path, stdin=run.stdin) for path in call.values("--post-file", "--body-file", "-i", "--input-file")
    ]
    addresses = call.rest or [UNKNOWN]
    reply = exchange(run, addresses, bodies, call.values("--header", "-U", "--user-agent", "--password"))
    folder = call.values("-P", "--directory-prefix")[-1:]
    outputs = call.values("-O", "--output-document") or [
        join([*folder, Value(_file_name(it))], "/") for it in addresses
    ]
    for output in outputs:
        files.write(output, reply)
    return reply


def httpie(run: Invocation) -> Value:
    words = run.call.rest
    if words and words[0].text.upper() in ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"):
        run.call.add_option("--method", words[0])
        words = words[1:]
    items = [_at_file(run, word.having(word.text.replace("=@", "@"))) for word in words[1:]]
    headers = [item for item in items if re.match(r"[\w-]+:(?!=)", item.text)]
    bodies = [item for item in items if item not in headers] + ([] if run.stdin is NO_INPUT else [run.stdin])
    reply = exchange(run, words[:1], bodies, headers)
    for output in run.call.values("-o", "--output"):
        run.analysis.files.write(output, reply)
    return reply


def _local_commands(run: Invocation) -> None:
    for option in run.call.values("-o"):
        if match := _SSH_COMMAND.match(option.text):
            run.analysis.evaluate("bash", option.having(match[1]))


def ssh(run: Invocation) -> Value:
    analysis, words = run.analysis, run.call.rest
    _local_commands(run)
    if not words:
        return UNKNOWN
    command = join(words[1:], " ")
    sent = join([run.stdin, derived([command]) if command.labels else EMPTY])
    if sent.labels:
        analysis.send(words[0], sent, ["ssh"])
    with analysis.elsewhere():
        if command.text:
            output = analysis.evaluate("bash", command, stdin=run.stdin)
        else:
            output = analysis.evaluate("bash", run.stdin)
    return derived([output], Label.REMOTE)


def transfer(run: Invocation) -> Value:
    """`scp`, `rsync` and every copier that takes `host:path` or `scheme://` at either end."""
    call, analysis = run.call, run.analysis
    _local_commands(run)
    for command in call.values("-e", "--rsh", "--rsync-path") if call.name == "rsync" else ():
        analysis.evaluate("bash", command)
    if len(call.rest) < 2:
        return UNKNOWN
    *sources, destination = call.rest
    host = remote_host(destination)
    output = EMPTY
    for source in sources:
        if origin := remote_host(source):
            with analysis.elsewhere(analysis.home):
                theirs = analysis.files.read(_far_path(source), ["copy"])
            content = derived([analysis.fetch(origin), theirs])
        else:
            content = analysis.files.read(source, ["recursive", "copy"], run.stdin)
        if host:
            analysis.send(host, content, ["ssh"] if "://" not in destination.text else [])
        if host and "://" not in destination.text:
            with analysis.elsewhere(analysis.home):
                analysis.files.place(content, source.text, _far_path(destination), ["copy"])
        elif destination.text == "-":
            output = content
        elif not host:
            analysis.files.place(content, source.text.rstrip("/"), destination, ["copy"])
    if call.name == "rsync" and any(option.startswith("--del") for option in call.options):
        _mirror(run, sources[0], destination)
    return output


def _far_path(path: Value) -> Value:
    return path.having(path.text.partition(":")[2] or ".")


def _mirror(run: Invocation, source: Value, destination: Value) -> None:
    """`rsync --delete` removes whatever the destination has and the source lacks."""
    inside = "" if source.text.endswith(("/", ".")) else "/" + paths.basename(source.text)
    if remote_host(destination):
        with run.analysis.elsewhere(run.analysis.home):
            run.analysis.files.delete(Value(_far_path(destination).text + inside), ["recursive"])
    else:
        run.analysis.files.delete(destination.having(destination.text + inside), ["recursive"])


def netcat(run: Invocation) -> Value:
    """A raw connection, joined to standard input and output or to a program."""
    call, analysis = run.call, run.analysis
    peer = (call.values("-connect") or call.rest or [Value(HOLE)])[0]
    received = analysis.fetch(peer, ["socket"])
    for command in call.values("-e", "-c", "--exec", "--sh-exec", "--lua-exec") if call.name == "nc" else ():
        analysis.send(peer, analysis.evaluate("bash", command, stdin=received), ["socket"])
    if run.stdin is not NO_INPUT:
        analysis.send(peer, run.stdin, ["socket"])
    return received


def socat(run: Invocation) -> Value:
    """Joins two addresses: each is given what the other yields."""
    ends = run.call.rest[-2:]
    if len(ends) < 2:
        return UNKNOWN
    # A program needs its input before it has any output, so it goes second.
    first, second = sorted(ends, key=lambda end: end.text.lower().startswith(("exec", "system", "shell")))
    reply = _socat_end(run, second, _socat_end(run, first, None))
    _socat_end(run, first, reply)
    return derived([reply, run.data()])


def _socat_end(run: Invocation, address: Value, given: Value | None) -> Value:
    analysis = run.analysis
    kind, colon, rest = address.text.partition(":")
    kind = kind.partition(",")[0].lower()
    target = address.having((rest if colon else address.text).partition(",")[0].replace('\\"', '"').strip("'"))
    if _SOCAT_NETWORK.match(kind) and colon:
        if given:
            analysis.send(target, given, ["socket"])
        run.taken.append(analysis.fetch(target, ["socket"]))
        return run.taken[-1]
    if kind in ("exec", "system", "shell"):
        return analysis.evaluate("bash", target if colon else Value("sh"), stdin=given or NO_INPUT)
    if kind in ("-", "stdio", "stdin", "stdout") or (
        colon and kind not in ("open", "gopen", "file", "create", "creat")
    ):
        return run.stdin
    target = target.having(target.text.strip('"'))
    if given and given.labels and not (run.call.has("-u") and address is run.call.rest[-2]):
        analysis.files.write(target, given)
    return analysis.files.read(target) if kind not in ("create", "creat") else EMPTY
