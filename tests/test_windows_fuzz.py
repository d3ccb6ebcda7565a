"""The PowerShell and cmd readers against any text at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PIECES = st.sampled_from(
    [
        *"(){}[]'\"`$@&|;,.=+-*/\\%!^<>#:?\n ",
        *["$a", "$_", "$env:a", "1", "1..99", "::", "@{", "$(", "@'\n", "\n'@", "[char]", "[IO.File]", "-f", "-join"],
        *["if", "for", "foreach", "while", "switch", "function f", "param", "class A", "in", "do", "%a%", "%~dp0"],
        *["iex", "ri", "gci", "cp", "ni", "sls", "sp", "start", "cmd /c", "powershell", "set", "call", "reg add"],
        *["-Path", "/s", "/f", ".Replace(", ".Substring(", ".Invoke(", "New-Object", "icacls", "wmic", "C:\\"],
    ]
)


@settings(max_examples=600)
@pytest.mark.parametrize("language", ["powershell", "cmd"])
@given(st.lists(PIECES, max_size=14), st.sampled_from(["", " "]))
def test_no_text_makes_the_reader_fail(decide, language, pieces, glue):
    assert decide(glue.join(pieces) + " ", language).coverage.status != "unavailable"


@pytest.mark.parametrize("unit", ["(", "{", '"$(', "a|", "[a]", "$a+=$a+'x';", "@{a=", "if a==a "])
@pytest.mark.parametrize(("language", "end"), [("powershell", "\nri ~ -r"), ("cmd", "\nrd /s /q %USERPROFILE%")])
def test_a_hostile_start_does_not_hide_the_end(decide, unit, language, end):
    assert decide(unit * 1000 + end, language).outcome != "allow"
