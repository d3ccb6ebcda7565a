"""Values that stand apart from their label: in tables, in lists, or before it. None here is real."""

import csv
import io
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentsec_core import Scanner, Settings
from agentsec_core.scanner.pii import compiling, files
from agentsec_core.scanner.pii.examples import spelled_out

ROWS = range(12)
LAYOUTS = {
    "CSV": "id,ssn,total\n" + "".join(f"{row},«5369043{row + 10}»,536904399\n" for row in ROWS),
    "CSV with quotes and CRLF": '"note","Phone Number"\r\n"a, ""b""\nc","«4158672231»"\r\n"","«2127734410»"',
    "semicolons, a bad check digit": "nome;cpf\nAna;«39053344705»\nBia;39053344706\nCau;«39053344705»\n",
    "blank lines": "name,ssn\r\n\r\n" + "a long name,«536904399»\r\n\r\n" * 14,
    "two tables": "name,ssn\na,«536904399»\n\nssn,order\n«536904399»,536904398\n",
    "tabs": "user\tpassword\trole\n" + "a_long_user_name\t«sunflower»\tadmin\nbo\tNULL\tdev\n" * 8,
    "long header": "column_name," * 30 + "ssn\n" + ("536904399," * 30 + "«536904398»\n") * 2,
    "Markdown": "Keys:\n\n| service | **API key** |\n|---|---|\n" + "| billing | `«<32>»` |\n" * 8 + "\nDone, <32>\n",
    "Chinese titles": "姓名,护照号,备注\n某甲,«E12345678»,无\n某乙,«E22345678»,无\n",
    "SQL client": "+----+----------+\n| id | passport |\n+----+----------+\n|  1 | «5138015» |\n|  2 | «5138016» |\n",
    "aligned": "NAME    PASSWORD     AGE\nweb     «n0t!Rea1x»    12d\ndb      «n0t!Rea2x»    3d\n",
    "INSERT": "INSERT INTO t (`name`, password, at) VALUES\n"
    + "('O''Neil, A', '«n0t!Rea1»', now()),\n" * 9
    + "('b', NULL, 1);",
    "one column": "phone\n" + "«4158672231»\n" * 30,
    "YAML list": "api_keys:\n" + "  - «<32>»\n" * 10 + "build: <32>\n",
    "JSON list": '{"passwords": ["«n0t!Rea1»", "«n0t!Rea1!either»"], "etag0123": "<32>"}',
    "list in a sentence": "Their SSNs are «536904399», «536904398» and «536904397», 20 in all.",
    "label afterwards": "So «X1234567» is my passport number, and «n0t!Rea1» is the password for it.",
    "label in brackets": "Use «<32>» (that's the API key)",
    "number in groups, label afterwards": "Hi, «55 501 234» is my phone number",
    "columns about secrets": "user,password_length,token_count,phone_id\nann,12,1234567890,4158672231\n",
    "schema": "field,type,null\npassword,varchar(255),no\ntoken,char(64),yes\n",
    "table of options": "| Mode | Password | Since |\n|--|--|--|\n| ldap | prompted | v3 |\n",
    "arguments": "connect(\n    host, password, port,\n    retry2, sha256sum, base64url,\n)\n",
    "next field": 'f(token="«<32>»", "<12>")',
    "not a label": "SHA-256 is the password hashing default. Base64 is the key to it.",
}


@pytest.fixture(scope="module")
def scanner(_own_state):
    return Scanner(Settings())


def with_marks(scanner, text):
    for found in reversed(scanner.scan_pii(text).findings):
        text = f"{text[: found.start]}⟦{text[found.start : found.end]}⟧{text[found.end :]}"
    return text


def written(layout):
    """The text with its values in ⟦ and ⟧, and without."""
    marked = spelled_out(LAYOUTS[layout].replace("«", "⟦").replace("»", "⟧"))[0]
    return marked, re.sub("[⟦⟧]", "", marked)


@pytest.mark.parametrize("before", ["", "一些前文。\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_exact_spans(scanner, layout, before):
    marked, text = written(layout)
    assert with_marks(scanner, before + text) == before + marked


@pytest.mark.parametrize("size", [1, 7, 300])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stream_agrees(scanner, layout, size):
    text = written(layout)[1]
    pieces = (text[at : at + size] for at in range(0, len(text), size))
    assert "".join(scanner.redaction_stream().through(pieces)) == scanner.redact(text)


@given(st.lists(st.text('ab ,;|"\n\t', max_size=8), min_size=1, max_size=5), st.sampled_from(",;\t"), st.booleans())
def test_a_column_is_found_whatever_its_neighbours_hold(scanner, notes, delimiter, quote_all):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([("note", "ssn", "id"), *((note, "536904399", "536904398") for note in notes)])
    assert with_marks(scanner, file.getvalue()) == file.getvalue().replace("536904399", "⟦536904399⟧")


def test_every_part_of_a_file_knows_the_header(scanner, monkeypatch):
    monkeypatch.setattr(files, "PART_BYTES", 40_000)
    content = io.BytesIO(b"note,ssn\n" + (b"words " * 50 + b",536904399\n") * 600)
    parts = list(files.parts_of("a.csv", content.read))
    found = [it for part in parts for it in scanner.scan_pii(part.text).findings if part.start <= it.start < part.end]
    assert len(parts) > 3
    assert len(found) == 600


def test_a_cached_pattern_can_name_no_function(monkeypatch, capsys):
    class Planted:
        def __reduce__(self):
            return print, ("ran",)

    monkeypatch.setattr(compiling, "cached_bytes", lambda *_: pickle.dumps(Planted()))
    assert compiling.compiled("planted|" + "x" * 500).match("planted")
    assert capsys.readouterr().out == ""
