"""Makes scanned text safe to show: credentials masked, control characters escaped."""

import functools
import re

MASK = "[REDACTED]"

_NAME = r"(?:pass(?:word|wd|phrase)?|pwd|secret|token|api[_-]?key|access[_-]?key|credential|auth|cookie)"
_VALUE = r"""(?:"[^"\n]*"?|'[^'\n]*'?|[^\s"'&;|,)]+)"""
# Each alternative captures the credential alone, in its only group.
_CREDENTIALS = (
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----([^-]*)",
    r"://[^\s/:@]{0,200}:([^\s/]{1,200})@",
    r"""\b(?:authorization|cookie)["']?\s?:\s?["']?([^"'\n]+)""",
    r"""\bbearer\s+([^\s"']+)""",
    rf"""{_NAME}(?:[_-][\w-]{{0,30}})?\\?["']?\]?\s?[=:]\s?(?!\$)({_VALUE})""",
    rf"\s-[\w-]{{0,30}}{_NAME}\s+(?![-$])({_VALUE})",
    rf"\s(?:-u|--user)[\s=]?[\"']?[^\s:]{{1,100}}:({_VALUE})",
    rf"\b(?:mysql|mariadb|mongo|sshpass|sqlcmd|docker login|az login)[^\n|;]{{0,200}}?\s-p\s?(?!-)({_VALUE})",
    rf"\b(?:redis|valkey)-cli[^\n|;]{{0,200}}?\s-a\s({_VALUE})",
    rf"\b(?:user(?:add|mod)[^\n|;]{{0,200}}?\s-p|net1?\s+user\s+\S+|identified\s+by)\s+(?!/)({_VALUE})",
    rf"\b(?:convertto-securestring(?:\s+-\w+){{0,3}}|(?:ch)?passwd\s*<<<|(?<![/\w])password)\s+(?!-)({_VALUE})",
    r"\b(?:echo|printf)\s+([^\n|]{1,200})\|\s*(?:sudo\s+)?(?:\w*passwd|\w*newusers|sudo\s+-S|[^\n|]{0,80}-stdin)",
    r"\b((?:AKIA|ASIA|LTAI)[A-Z0-9]{12,}|(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k[_-])[\w-]{16,})",
    # Any long run that mixes letters and digits could be a key.
    r"(?<![a-z0-9+_])(?=[a-z+_]{0,64}\d)(?=[\d+_]{0,64}[a-z])([a-z0-9+_]{24,}={0,2})",
)


@functools.cache
def _credentials() -> re.Pattern[str]:
    return re.compile("|".join(_CREDENTIALS), re.IGNORECASE)


def printable(text: str) -> str:
    """Spell out whatever a terminal would act on or hide."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def excerpt(text: str, start: int = 0, end: int | None = None, width: int = 240) -> str:
    """Part of a text, masked, printable and at most about `width` characters long.

    The text around the part is searched too, since that may be what gives a credential away.
    """
    end = len(text) if end is None else end
    stop = min(end, start + width)
    pieces, position = [], start
    for match in _credentials().finditer(text, max(0, start - width), stop + width):
        first, last = match.span(match.lastindex or 0)
        if first < stop and last > position:
            pieces += [text[position:first], MASK]
            position = last
    pieces.append(text[position:stop])
    return printable("".join(pieces)) + ("…" if stop < end else "")
