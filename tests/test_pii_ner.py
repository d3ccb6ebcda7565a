"""The detector for names, on the real model."""

import sys

import pytest

from agentsec_core import ConfigError, NerDetector, Scanner, Settings


@pytest.mark.filterwarnings("ignore")
def test_names_and_addresses_are_masked_wherever_they_stand():
    pytest.importorskip("transformers", reason="needs the `ner` extra")
    scanner = Scanner(Settings(), detectors=[NerDetector()])
    filler = "and so on, " * 400  # Past the model's window, and into a second piece.
    masked = scanner.redact(f"Ask Maria Garcia, who lives at 12 Baker Street. {filler}\nThen write to Tom Becker.")
    assert (
        masked == f"Ask [REDACTED_PERSON], who lives at [REDACTED_ADDRESS]. {filler}\nThen write to [REDACTED_PERSON]."
    )


def test_a_missing_extra_is_named_and_other_scans_do_not_need_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    scanner = Scanner(Settings(), detectors=[NerDetector()])
    assert scanner.scan_pii("Ask Maria Garcia", categories="credential").verdict == "pass"
    assert scanner.scan_code("ls").verdict == "pass"
    with pytest.raises(ConfigError, match=r"pip install .*\[ner\]"):
        scanner.scan_pii("Ask Maria Garcia")
