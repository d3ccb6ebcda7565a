"""A Scanner crosses to other processes."""

import contextlib
import json
import pickle
import subprocess
import sys
import time
from pathlib import Path

import psutil

from agentsec_core import Scanner, Settings
from agentsec_core.settings import Override

EXAMPLE = Path(__file__).parents[1] / "examples/dask_corpus.py"


def test_a_used_scanner_pickles_with_its_settings_and_rules(state, tmp_path, write):
    rules = write(tmp_path / "rules.yaml", "- {type: ticket, regex: 'TCK-[0-9]{6}', severity: deny}\n")
    code = "git reset --hard"
    [rule] = {finding.rule_id for finding in Scanner(Settings()).scan_code(code).findings}
    scanner = Scanner(Settings(overrides=(Override(rule, "deny", "Ours."),)), profile="linux", pii_rules=rules)

    def results(scanner):
        return scanner.scan_code(code), scanner.scan_pii("See TCK-123456"), scanner.redact("kim@corp-mail.io")

    expected = results(scanner)
    assert [result.verdict for result in expected[:2]] == ["deny", "deny"]
    assert results(pickle.loads(pickle.dumps(scanner))) == expected
    assert pickle.loads(pickle.dumps(expected)) == expected
    assert len(pickle.dumps(scanner)) < 4096


def test_the_dask_example_scans_its_corpus_and_listens_on_loopback_alone(state, tmp_path):
    addresses = set()
    with subprocess.Popen([sys.executable, EXAMPLE], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                for process in (root := psutil.Process(run.pid), *root.children(recursive=True)):
                    addresses |= {it.laddr.ip for it in process.net_connections() if it.status == psutil.CONN_LISTEN}
            time.sleep(0.2)
        found = {Path(line["file"]).name: line for line in map(json.loads, run.stdout)}
    assert (run.returncode, addresses) == (1, {"127.0.0.1"})
    assert found.keys() == {"review.txt", "setup.md"}
    assert (found["review.txt"]["prompt"], found["setup.md"]["pii"]) == ("deny", "deny")
