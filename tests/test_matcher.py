import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import hyperscan
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentsec_core import ConfigError
from agentsec_core.text.matcher import Matcher, Offsets, Pattern, encode, encode_with_offsets


def test_every_end_is_a_hit_in_order():
    matcher = Matcher([r"(?i)\bcat\b", "a+", "密码", Pattern("t", once=True)])
    assert matcher.hits(encode("CAT aa 密码 tt")) == [(0, 3), (1, 5), (1, 6), (2, 13), (3, 15)]
    assert Matcher([]).hits(b"cat") == []


def test_unicode_patterns_count_code_points():
    assert Matcher([Pattern("忽略.{2}指令", unicode=True)]).hits(encode("忽略所有指令")) == [(0, 18)]


@given(st.text(st.characters(), max_size=30), st.lists(st.integers(0, 30)))
def test_offsets_are_code_points_in_any_order(text, places):
    text += "\ud800é"
    offsets = Offsets(text, encode(text))
    for place in places:
        assert offsets(len(encode(text[:place]))) == min(place, len(text))


@given(st.text(st.characters(), min_size=1, max_size=30), st.lists(st.integers(0, 9000)))
def test_offsets_by_block_agree(piece, places):
    text = piece * 300
    data, offsets = encode_with_offsets(text)
    assert data == encode(text)
    for place in places:
        assert offsets(len(encode(text[:place]))) == min(place, len(text))


def test_a_bad_pattern_is_named():
    with pytest.raises(ConfigError, match=r"\(\?<=a\)b"):
        Matcher(["fine", "(?<=a)b"])


def test_compiles_once_and_survives_a_damaged_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT_SEC_DATA_DIR", str(tmp_path))
    Matcher(["needle"])
    with monkeypatch.context() as patch:
        patch.delattr(hyperscan, "dumpb")
        assert Matcher(["needle"]).hits(b"a needle") == [(0, 8)]
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert Matcher(["needle"]).hits(b"a needle") == [(0, 8)]


def test_threads_share_a_matcher():
    matcher, data = Matcher(["needle"]), (b"hay " * 5000 + b"needle") * 20
    with ThreadPoolExecutor(8) as pool:
        assert {len(hits) for hits in pool.map(matcher.hits, [data] * 64)} == {20}


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_works_after_a_fork():
    matcher, context = Matcher(["needle"]), multiprocessing.get_context("fork")
    matcher.hits(b"needle")
    answers = context.SimpleQueue()
    child = context.Process(target=lambda: answers.put(matcher.hits(b"needle")))
    child.start()
    child.join()
    assert child.exitcode == 0
    assert answers.get() == [(0, 6)]
