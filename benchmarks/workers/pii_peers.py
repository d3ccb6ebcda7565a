"""Runs one scanner, in its own environment, on the request on standard input.

For `rows` it prints the spans found in each text; for `timed`, the best processor time that masking each text takes.
"""

import contextlib
import json
import sys
import tempfile
import time
from difflib import SequenceMatcher
from pathlib import Path


def agent_sec():
    from agentsec_core import Scanner, Settings

    scanner = Scanner(Settings())
    return lambda text: [(it.start, it.end) for it in scanner.scan_pii(text).findings], scanner.redact


def hermes():
    from agent.redact import redact_sensitive_text

    def redact(text):
        return redact_sensitive_text(text, force=True)

    def spans(text):
        """It gives no spans, so they are what its masking changed."""
        masked = redact(text)
        changes = SequenceMatcher(None, text, masked, autojunk=False).get_opcodes() if masked != text else ()
        return [(start, end) for kind, start, end, _, _ in changes if kind != "equal" and start < end]

    return spans, redact


def presidio():
    import spacy
    import tldextract
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    language = SpacyNlpEngine()
    language.nlp = {"en": spacy.blank("en")}
    engine = AnalyzerEngine(nlp_engine=language)
    wanted = sorted(set(engine.get_supported_entities("en")) - {"URL", "DATE_TIME"})

    def spans(text):
        return [(it.start, it.end) for it in engine.analyze(text, "en", wanted, score_threshold=0.3)]

    return spans, spans


def detect_secrets():
    from detect_secrets.core.scan import scan_file
    from detect_secrets.settings import default_settings

    surroundings = contextlib.ExitStack()
    settings = surroundings.enter_context(default_settings())
    settings.disable_filters("detect_secrets.filters.common.is_ignored_due_to_verification_policies")
    file = Path(surroundings.enter_context(tempfile.TemporaryDirectory()), "text")

    def spans(text, _keep_open=surroundings):
        file.write_text(text, encoding="utf-8")
        values = {secret.secret_value for secret in scan_file(str(file))}
        return [(start, start + len(value)) for value in values if (start := text.find(value)) >= 0]

    return spans, spans


def best_time(work, text):
    times = []
    while len(times) < 200 and (len(times) < 2 or sum(times) < 0.002 + len(text) / 4e6):
        repeats = 1 if len(text) > 10_000 else 5
        started = time.process_time()
        for _ in range(repeats):
            work(text)
        times.append((time.process_time() - started) / repeats)
    return min(times)


def main():
    request = json.load(sys.stdin)
    scanners = {"agent-sec": agent_sec, "Hermes": hermes, "Presidio": presidio, "detect-secrets": detect_secrets}
    with contextlib.redirect_stdout(sys.stderr):
        spans, redact = scanners[sys.argv[1]]()
        answer = {
            "rows": [spans(text) for text in request["rows"]],
            "timed": [best_time(redact, text) for text in request["timed"]],
        }
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
