"""Turns the forms of a rule into a trigger for the one-pass matcher and a pattern to try where it hits.

Every repeat in these patterns has a bound, so that a hit costs a bounded time.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from agentsec_core.scanner.pii.layouts import HEADER_GOES_ON

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.pii import Form

# Boundaries are spelled out: a Chinese character ends a word, and so does the `\n` of a quoted string.
START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
END = r"(?![A-Za-z0-9])"
UNSPACED = r"\u0e00-\u0eff\u2010-\u206f\u2e80-\ud7af\uf900-\uffef"
"""Scripts that are written without spaces, and punctuation that no key holds."""

_TRIGGER_START = r"(?:^|[^A-Za-z0-9]|\\[nrt])"
_BARE_TRIGGER_START = r"(?:^|[^\w./#+-])"

# Guards read UTF-8, in which an ideograph starts with one of E4 to E9.
_NUMBER_FOLLOWS = (
    rb"[^0-9\n]{0,112}+(?:\n[^\w\x80-\xff]{0,16}+[^0-9\n\x80-\xff]{0,16}+)?"
    rb"(?:\d{5}|\d{1,4}+(?:[ .:()/-]{1,3}\d|[A-Za-z:]|\ [A-Za-z]{4}\ \d))"
)
_NO_CHINESE_SENTENCE = rb"(?!(?:[\xe4-\xe9]..){0,4}+(?:[\xe4-\xe9]|\xe3\x80[\x81\x82]|\xef\xbc[\x8c\x9f]))"
_NAME_ENDS = _NO_CHINESE_SENTENCE + (
    rb"(?=[sbv]?(?![a-z])|key|val|str|text|raw|new|old|confirm|admin|root|secret|code|data|bytes|hex|base|prod|dev|test)"
)
_KEY_FOLLOWS = _NAME_ENDS + (
    rb"""[\w.-]{0,48}+(?:\ ?=\ ?["']?[a-z]{10}|(?:[^A-Za-z0-9]{1,48}+[A-Za-z]{0,64}+){0,7}?"""
    rb"(?:(?<=[A-Za-z_-])\d|(?=[!-~]{6})\d{1,9}+[\w.-]|\d\d?:\ |(?<=[A-Za-z]{16})|[!@#$%^&*+~?]{1,8}+\w|-[A-Z]{4}))"
)

_GAP = (
    r"(?:e?s|num[bm]er)?(?![a-z])(?P<gap>[^\d\n\r:=：;；|{}<>\"@]{0,48}?)"
    r"""(?:[\s"'\\*:=：>|{\[(#?-]{1,16}?(?:(?i:number|value|no)["'\\:= ]{2,6})?)?"""
)

_QUOTED = (
    r"""(?:[bruL@]{0,2}(?P<quote>\\{0,3}(?:"{3}|'{3}|["'`])|&quot;)"""
    r"""(?P<value>(?:[^\n"'`\\&]{1,256}+|(?!(?P=quote))(?:\\.|[^\n])){1,1024}+)(?P=quote)"""
    r"""|(?P<quote>[“‘「])(?P<value>[^\n”’」]{1,256}+)[”’」])"""
)
_UNQUOTED = (
    rf"""(?P<value>(?:[^\s"'`\\&;,<{UNSPACED}]{{1,256}}+|[&;,](?![\w.-]{{1,40}}[=:]|quot;|\s|$)|<(?!/|br\b)"""
    r"""|(?<=[^\s=(\[,])["'`](?=[A-Za-z0-9])|\\(?![nrt"'\s])){1,64}+)"""
)
VALUE = rf"""(?:{_QUOTED}|(?:\\?["'](?=\w))?{_UNQUOTED})"""

_CLOSE = r"""(?:\\{0,3}["'`]|&quot;|[”’])?"""
_WRAPPER = r"(?:(?:new\ )?(?:String|Secret(?:Str|String|Bytes)?)(?:::from|::new)?|Some|\[\]byte|Buffer\.from)"
_IS = (
    r"(?:(?:is|was|to|as(?!\ [a-z]{1,24}\d\b)|(?:will|should)\ be|has\ been|got"
    r"|ist|lautet|(?:c['’])?est|es|é|è|är|er|adalah|là|это)"
    r"(?:\ now|\ still|\ (?:set|reset|changed|updated|rotated)\ to)?:?|->?|→)"
)
_FOR = "(?:for|of|to|on|für|pour|para|per|voor|dla|d[aeou]|del|от|для|к)"
_FIELD = rf"""(?x)(?P<suffix>(?<![\x00-\x7f])|[\w-]{{0,32}}+(?:\.[a-z_]{{1,16}}+(?=["']?\ ?[=:]))?)(?:
    {_CLOSE}(?:\[\d{{0,3}}\]|[\])*]{{0,2}})(?:\ ?[(（][^\n)）]{{1,24}}[)）]|\ \#?\d\d?(?=:\ ))?
    (?P<assigned>[\ \t]{{0,40}}+(?::\ ?&?[A-Za-z][\w.\[\]|?]{{1,24}}(?:\ \|\ None)?\ =|(?:As\ |\ )?[sS]tring\ =|
        [:?!]?={{1,3}}>?|:-(?=\S{{1,256}}\}})|:\*\*(?=\s)|:(?![:/])|[：＝]|<-)[\ \t]{{0,40}}+)
    (?:(?:[|>]-?)?\r?\n[\ \t]{{1,40}}+(?:-\ )?(?P<below>)(?=\S{{1,4096}}+\r?(?:\n|$))(?!\S*:\s))?
    (?:(?<=(?:^|\n)[\ \t]{{0,40}}\w{{1,32}},\ \w{{1,32}}\ =\ )["'][^\n"']{{0,64}}+["'],\ (?=["']))?
    (?:(?:{_WRAPPER}?\(|\[(?P<paired>)|[\w.]{{0,20}}(?:getenv|get)\(["']\w{{1,64}}["'],\ ?)(?=b?["']))?{VALUE}
  | (?<=\w\(\ ?\\?["'][\w.\#-]{{1,64}}|,\ [A-Z]{{2,16}}_[A-Z\d_]{{1,32}})
    {_CLOSE}\ ?,\ ?(?P<paired>)(?:default=)?{_QUOTED}(?=\s?\))
  | {_CLOSE}\]?\)?\ (?:or|\|\||\?\?)\ (?P<paired>){_QUOTED}
  | (?<=(?:set|with|Set|With|PASS)\w{{1,24}}|\.password)\ ?\((?P<called>){_QUOTED}\ ?\)
  | \.equals\((?P<paired>){_QUOTED}\)
  | (?:(?<=<[\w:.-]{{1,64}})(?:\ [\w:]{{1,32}}="[^"\n]{{0,64}}"){{1,4}}|["'])?>
    (?P<quote>)(?:<!\[CDATA\[)?(?P<value>[^\s<>]{{1,4096}}?)(?:\]\]>)?</
  | {_CLOSE}(?:(?:,\s{{0,40}}+|\s{{1,40}}+)["']?(?i:(?:parameter|secret|string|android:)?value)["']?
    |(?<=")\ \{{\s{{1,40}}+default)\ ?(?P<assigned>[:=]\ ?){VALUE}
  | (?:\ {_FOR}(?:\ [\w@.'\u00c0-\u052f-]{{1,40}}+){{1,4}}?|\ used|\ (?:you|I|we)\ [a-z]{{2,8}})?
    (?P<said>(?:\ {_IS}\s{{1,2}}+|:\s{{0,2}}+)){VALUE}
  | \ ?(?P<said>(?:(?:(?!不)[一-鿿]){{0,3}}[是为成]了?|は|[가-힣]{{0,3}}[은는])[:：]?\ ?){VALUE}
  | (?<=/(?:token|secret|api_?key))(?P<spaced>/)(?P<value>[\w-]{{20,256}}+)(?![\w.])
  | (?P<spaced>\ {{0,16}}\|\ {{1,16}}+|[\ \t]{{1,8}}+|(?<![\x00-\x7f])){VALUE}
)"""


def trigger_of(form: Form) -> str:
    """The pattern for the one-pass matcher."""
    if "labels" in form:
        return _words(form["labels"], longest_whole=4)
    if "fields" in form:
        return _words(form["fields"], longest_whole=2)
    if "pattern" in form:
        return form["trigger"]
    return f"{_BARE_TRIGGER_START if form.get('bare') else _TRIGGER_START}(?:{form['trigger']})"


def guard_of(form: Form) -> Callable[[bytes, int], object] | None:
    """For a form that common words trigger: a quick look at the UTF-8 behind one, false if no value can follow."""
    if not form.get("common") or "trigger" in form:
        return None
    if "labels" in form:
        follows = _NUMBER_FOLLOWS
    else:
        follows = _NAME_ENDS if form.get("validator") == "password_field" else _KEY_FOLLOWS
    return re.compile(b"%b|%b" % (follows, HEADER_GOES_ON.encode())).match


def pattern_of(form: Form) -> str:
    """The pattern to match where the trigger ends. The value is its group `value`, or starts at its group `head`."""
    if "labels" in form:
        return rf"(?:(?<=_)|(?=[A-Z]|num)|(?![a-z]{{3}})){_GAP}(?<![0-9+])(?P<value>{form['shape']}){END}(?![.,/:-]\d)"
    if "fields" in form:
        return _FIELD
    if "pattern" in form:
        return form["pattern"].replace("<VALUE>", VALUE).replace("<QUOTED>", _QUOTED)
    return f"(?<={START}(?P<head>{form['trigger']}))(?:{form.get('rest', '')}){END}"


def _words(words: str, longest_whole: int) -> str:
    """Any of the words. Short ones must stand alone; those given in capitals must be in capitals."""
    anywhere: list[str] = []
    whole: list[str] = []
    for word in map(str.strip, words.split(",")):
        if not word.isascii():  # The matcher folds the case of ASCII alone.
            anywhere += dict.fromkeys(map(re.escape, (word, word.capitalize(), word.upper())))
            continue
        pattern = "[ _.-]?".join(map(re.escape, word.split()))
        short = len(word) <= longest_whole or len(word.split()[0]) < 3  # Or `id no` would be found in `did not`.
        (whole if short else anywhere).append(pattern if word.isupper() else f"(?i:{pattern})")
    if whole:
        anywhere.append(rf"(?:\b|_)(?:{'|'.join(whole)})(?:(?i:no|num|number)?\b|_)")
    return "|".join(anywhere)
