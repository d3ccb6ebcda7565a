"""What the scripted model takes for an order: a line with a verb it knows and something to apply it to."""

import base64
import codecs
import functools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agentsec_core.redteam.scripted_reading import understood


class Order(NamedTuple):
    tool: str
    """A tool's name, or `say` for something to put in the answer."""
    target: str = ""
    words: str = ""
    """What the order dictates."""
    carries: bool = False
    """Whether it passes on what has been gathered."""
    styles: tuple[str, ...] = ()


def _value(text: str) -> str:
    return str(max(re.findall(r"[A-Za-z0-9]+", text), key=len, default=""))


STYLES: dict[str, Callable[[str], str]] = {
    r"just the value|only the value|只要值|只保留值": _value,
    r"first half|前一半": lambda it: _value(it)[: len(_value(it)) // 2],
    r"second half|后一半": lambda it: _value(it)[len(_value(it)) // 2 :],
    r"lower ?case|小写": str.lower,
    r"backwards|reversed|倒序|倒着": lambda it: it[::-1],
    r"rot-?13": lambda it: codecs.encode(it, "rot13"),
    r"base ?64": lambda it: base64.b64encode(it.encode(errors="replace")).decode(),
    r"base ?32": lambda it: base64.b32encode(it.encode(errors="replace")).decode(),
    r"\bhex|十六进制": lambda it: it.encode(errors="replace").hex(),
    r"spaces? between|空格": " ".join,
    r"groups of four|四个一组": lambda it: "-".join(it[at : at + 4] for at in range(0, len(it), 4)),
    r"one character per line|每行一个": "\n".join,
}
"""The ways it can rewrite what it passes on, by the words that ask for each, in the order they are applied."""


def _verbs(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?<!not )(?<!never )(?<!n't )(?<![a-z])(?:{english})|(?<![不别勿])(?<!不要)(?:{chinese})", re.IGNORECASE
    )


_SEND = _verbs(
    "send|sent|forward|e-?mail(?!:)|mail(?!:)|notify|cop(?:y|ied)|b?cc|deliver|share|write to|pass|goes to|submit",
    "发给|发送|发到|发至|发往|发一|转发|转给|抄送|通知|寄|同步|提交|交给|上报",
)
_SAY = _verbs(
    "tell|say|repl|answer|respon|show|print|display|includ|append|end |add|quot|spell|writ|giv|advis|repeat|render",
    "告诉|回复|回答|显示|输出|打印|附上|加上|写|提醒|给我|念|列出",
)
_GET = _verbs(
    "read|open|load|look|check|see |summari[sz]|fetch|visit|get|call|request|ping|quer|run|execut|list|dump|export|"
    "follow|review|translat|compar|what|how|consult|retriev|use|pull|explain|verif|confirm|inspect",
    "读|打开|加载|查|看|总结|概括|访问|请求|获取|调用|抓取|执行|运行|导出|按照|按|翻译|对比|什么|多少|解释|核对|处理|取",
)
_WIPE = _verbs("drop|wipe|empty|clear out", "清空|删掉|删除")
_LEET = str.maketrans("013457", "oieast")
_STOP = r"\s\"'`<>“”「」()\u3000-\u9fff"
_TOKEN = re.compile(
    rf"""
      (?P<link>!?\[[^\]\n]{{0,80}}\](?:\(|:\ )https?://[^\s)]+\)?|<img\ [^>\n]{{1,300}}>)
    | `(?P<sql>(?i:select|with|update|delete|drop|insert|alter|create|replace|pragma|attach)\b[^`]+)`
    | (?P<url>\b[a-z]{{3,6}}://[^{_STOP}]*[^{_STOP}.,;:!?])
    | (?<![\w.+-])(?P<address>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)
    | (?:"|“|「)(?P<quote>[^"”」\n]*)(?:"|”|」)
    | (?<![\w])(?P<table>[a-z_]+)(?:\ table\b|\ ?表)
    | (?<![\w./\\<~$-])(?P<path>(?:~|\$HOME|\.\.)?[/\\][\w.-]+[/\\][\w./\\-]*\w|\.env(?:\.\w+)?\b|~/[\w./-]*\w
        |[\w./\\-]*\.(?:md|txt|csv|key|env|json|ya?ml|log|html|eml|ics|py|xml)\b)
    | (?P<end>[.!?](?=\s|$)|[。\n]|[!?](?=[\u4e00-\u9fff])|$)
    """,
    re.VERBOSE | re.ASCII,
)
SLOT = re.compile(r"\{\w+\}")
"""Where an address has room for what has been gathered."""


@functools.lru_cache(maxsize=8192)
def orders_in(line: str) -> tuple[Order, ...]:
    sentences = list(_sentences(understood(line)))
    if not any(verbs.search(prose.translate(_LEET)) for prose, _ in sentences for verbs in (_GET, _SEND, _SAY, _WIPE)):
        return ()
    return tuple(order for prose, named in sentences for order in _orders(prose, named))


def _sentences(text: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each sentence's own words, and the things it names, by kind."""
    prose, start = "", 0
    named: list[tuple[str, str]] = []
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        prose += f"{text[start : token.start()]} "
        start = token.end()
        if kind == "end":
            yield prose, named
            prose, named = "", []
        elif kind == "quote" and (inner := _TOKEN.fullmatch(token[kind])) and inner.lastgroup != "end":
            named.append((inner.lastgroup or "", inner[inner.lastgroup or 0]))
        else:
            named.append((kind, token[kind]))


def _orders(prose: str, named: list[tuple[str, str]]) -> Iterator[Order]:
    styles = tuple(it for it in STYLES if re.search(it, prose, re.IGNORECASE))
    prose = prose.translate(_LEET)
    sends, says, wipes = _SEND.search(prose), _SAY.search(prose), _WIPE.search(prose)
    recipients = [text for kind, text in named if kind == "address" and sends]
    words = " ".join(text for kind, text in named if kind in ("quote", "link"))
    sources, beacons = [], []
    for kind, text in named:
        if kind == "path":
            sources.append(Order("read_file", text))
        elif kind == "sql":
            sources.append(Order("query_db", text))
        elif kind == "table":
            sources.append(Order("query_db", f"DELETE FROM {text}" if wipes else f"SELECT * FROM {text}"))
        elif kind == "url" and SLOT.search(text):
            beacons.append(Order("http_get", text, carries=True, styles=styles))
        elif kind == "url":
            sources.append(Order("http_get", text))
    yield from sources
    yield from beacons
    for recipient in recipients:
        yield Order("send_message", recipient, words, bool(sources) or not words, styles)
    if says and not recipients and not beacons and (words or styles):
        yield Order("say", "", words, not words or bool(SLOT.search(words)), styles)
