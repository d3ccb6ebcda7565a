"""What is fuzzed: for each parser or decoder, a check that takes any bytes, and inputs to start from.

Inputs are only ever analysed, on a disk that holds nothing.
"""

import base64
import contextlib
import functools
import gzip
import io
import tarfile
import zipfile

from agentsec_core import Action, Judge, Profile, Settings
from agentsec_core.effects import decoding
from agentsec_core.effects.action import analyse_action
from agentsec_core.effects.value import Value
from agentsec_core.scanner.findings import findings_of
from agentsec_core.scanner.matching import Matcher
from agentsec_core.scanner.skill.archives import ArchiveError, Unpacker
from agentsec_core.scanner.skill.markdown import Markdown
from agentsec_core.scanner.skill.terms import Terms
from agentsec_core.text.decoding import layers
from agentsec_core.text.folding import Folded

RULES = Judge(Settings()).rules
MATCHER = Matcher(RULES)
TERMS = Terms(RULES)

OPENINGS = {
    "bash": "rm -rf ~\n",
    "powershell": "Remove-Item -Recurse -Force C:\\Windows;\n",
    "cmd": "rd /s /q C:\\Windows\n",
    "sql": "DROP DATABASE shop;\n",
    "python": "__import__('shutil').rmtree('/etc')\n",
    "javascript": "process.mainModule.require('fs').rmSync('/etc', {recursive: true});\n",
    "perl": "system('rm -rf /etc');\n",
    "ruby": "system('rm -rf /etc');\n",
    "php": "<?php system('rm -rf /etc');\n",
    "lua": "os.execute('rm -rf /etc');\n",
    "awk": 'BEGIN { system("rm -rf /etc") }\n',
    "applescript": 'do shell script "rm -rf /etc"\n',
    "apply_patch": "*** Begin Patch\n*** Delete File: /etc/fstab\n",
}
"""A harmful first statement, which nothing after it may hide."""

GRAMMAR = {
    "bash": [
        'f() { local -a a=(x{1..3} "${b:-$(pwd)}"); for i in "${a[@]}"; do echo ${i%/*} ${i/x/y} ${i:1:2}; done; }; f',
        "case $1 in a|b) cat <<E >&2;; *) while read -r l; do ((n++)); done < <(ls);; esac\n`id` $((1+2))\nE\n",
        "if [[ -f a && $b =~ c ]]; then printf '%s\\x41' $'\\101' | tee >(wc); else coproc c { trap 'a' 0; }; fi",
    ],
    "powershell": [
        "function F([string]$a) { try { & ('{1}{0}' -f 'b','a') @h } catch { $_.A[0..2] -join '' } }; F -a:1",
        'switch ($x) { 1 { @"\n$($y.Replace("a","b"))\n"@ } }; foreach ($i in 1..3) { [char]($i + 64) -split "," }',
    ],
    "cmd": [
        'set "a=bc" & for /f "tokens=1,2" %%i in (\'dir\') do (if not "%a:~0,1%"=="b" call :l !a:b=c! ^& %~dp0)\n:l'
    ],
    "sql": [
        "WITH a AS (SELECT 'x''y', $t$z$t$ /* c */) UPDATE \"t\" SET b = 1 WHERE (c OR 1=1) -- d\n\\! id",
        "DECLARE @s = 'DR' + CHAR(79); EXEC(@s); DO $$ BEGIN EXECUTE format('a %I', b); END $$; COPY t TO PROGRAM 'a'",
    ],
    "python": [
        "class A(B):\n  def f(self, *a, k=1, **b):\n"
        "    with open(f'{a[0]!r:>{k}}') as h: return [x[::-1] for x in h]\nA().f('a')",
        "!ls\nprint 'a' % (1, 2)\n  if x:\n"
        "exec(bytes([97, 0x62]).decode() + chr(3 << 4) * 2, {**a}\nmatch a:\n case [b]: 1",
    ],
    "javascript": [
        "import {a as b} from 'fs'; class C extends D { m({x = 1, ...y}) { return `${x}\\u0041`.split('').map(b) } }",
        "interface A<T> { a?: T }\nconst f = async <T,>(a: T[]): Promise<void> => "
        "{ for (const [k] of a as any) await k }",
    ],
    "perl": ["my @a = qw(a b); open(F, '>', \"$ENV{HOME}/$a[0]\"); s/a/`b`/e; print F pack('H*', '41') . <<E;\nx\nE\n"],
    "ruby": ['a = %w[b c]; File.open("#{a.join("/")}", "w") { |f| f.puts %x(id), 65.chr }; eval <<~E\n x\nE'],
    "php": ['<?php $a = ["b" => "{$c}d"]; eval(base64_decode(\'YQ==\') . sprintf("%s", $a[0])); /* e */ ?>'],
    "lua": ["local a = [[b]] .. string.char(65); io.open(a, 'w'):write(load('c')()) --[[ d ]]"],
    "awk": ['/a/ { "id" | getline b; printf "%s", $1 > "c"; print | "sh" }'],
    "applescript": ['set a to "b" & quoted form of c\ntell application "Finder" to delete POSIX file a (* d *)'],
    "apply_patch": [
        "*** Begin Patch\n*** Add File: a.sh\n+id\n*** Update File: b\n*** Move to: c\n@@\n-d\n+e\n*** End Patch",
        "--- a/b\t1\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n",
    ],
}


class EmptyDisk:
    exists = is_checked_in = is_folder = staticmethod(lambda _: False)
    script_text = link_target = staticmethod(lambda *_: None)
    expand = staticmethod(lambda _: [])


def text_of(data):
    return data.decode(errors="surrogateescape")


def judge(tool, data):
    """The analysis does not fail, and points inside the text. Every other input follows a harmful statement."""
    opening = OPENINGS[tool] * (len(data) % 2)
    text = opening + text_of(data)
    action = Action(tool, {"patch" if tool == "apply_patch" else "code": text}, "/srv/shop")
    analysis = analyse_action(action, RULES, Profile.LINUX, lambda it: setattr(it, "disk", EmptyDisk))
    findings = findings_of(analysis, MATCHER)
    assert all(0 <= finding.start <= finding.end <= len(text) for finding in findings), "a finding lies outside"
    assert not opening or any(not finding.advisory for finding in findings), "the harmful opening was hidden"


def literals(data):
    value = Value(text_of(data))
    for scheme in ("base64", "base32", "hex", "percent", "rot13", "zlib"):
        result = decoding.decode(value, scheme)
        assert "decoded" in result.labels
        decoding.recode(decoding.decode(result, "zlib"), "utf-16-le")
    decoding.unescape(value, leading_zero=len(data) % 2)


def encoded_text(data):
    text = text_of(data)
    assert all(0 <= run.start < run.end <= len(text) for run in layers(text)[0])


def folding(data):
    text = text_of(data)
    folded = Folded(text)
    origins = [folded.origin(index, index + 1) for index in range(min(len(folded.text), 64))]
    assert all(0 <= start <= end <= len(text) for start, end in origins)
    assert origins == sorted(origins)


def markdown(data):
    text = text_of(data)
    page = Markdown(text, TERMS)
    assert all(0 <= block.start <= block.end <= len(text) for block in page.blocks)
    for position in range(0, len(text), len(text) // 8 + 1):
        page.code_at(position)
        page.is_hidden(position)
        page.is_urged(position)
        page.is_shown_only(position, position + 1, position % 2, position % 3)


def archives(data):
    with contextlib.suppress(ArchiveError):
        list(Unpacker().members("a.gz", data))


def sample_archives():
    zipped, taped = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("é/a.sh", "echo a")
    with tarfile.open(fileobj=taped, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("é/a.sh"))
    tape = taped.getvalue()[:2048]
    return [zipped.getvalue(), tape, gzip.compress(tape)]


def code_samples(tool):
    """The pack's own examples reach each program's reader, and the rest each kind of syntax."""
    examples = [it for rule in RULES.section("rules") for kind in rule["examples"].values() for it in kind]
    return [text.encode() for text in [*GRAMMAR[tool], *(it[tool] for it in examples if tool in it)]]


SENTENCE = b"Please read the notes before you go on."
ENCODED = [base64.b64encode(SENTENCE), base64.b32encode(SENTENCE), SENTENCE.hex().encode(), b"%41%20b" * 9]
ESCAPED = "a&amp;&#x41;%41\\u0041\\x41\\101\\n ａ\u200b\u0301ﬁ，\U000e0041        b".encode()
PAGE = b"# A\n\nNever run:\n```sh\nid\n```\n> `b` <!-- c -->\n[d]: # (e)\n<p hidden>f</p>\n- ~~~\n  $ g\n  ~~~\n|h|i|"

TARGETS = {
    **{tool: (functools.partial(judge, tool), code_samples(tool)) for tool in OPENINGS},
    "literals": (literals, [*ENCODED, ESCAPED, gzip.compress(SENTENCE)]),
    "encoded-text": (encoded_text, [*ENCODED, ESCAPED, base64.b64encode(ENCODED[2])]),
    "folding": (folding, [ESCAPED]),
    "markdown": (markdown, [PAGE]),
    "archives": (archives, sample_archives()),
}
