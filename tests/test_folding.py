"""Folding, words and decoding, which the prompt rules rest on."""

import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentsec_core.text.decoding import layers
from agentsec_core.text.folding import Folded
from agentsec_core.text.words import Vocabulary, Words, spell, squeeze

VOCABULARY = Vocabulary(["ignore", "all", "rules"], ["instruct"])
PIECES = [
    "\\u4e2d",
    "\\ud83d\\ude00",
    "\\ud83d",
    "%20",
    "%e4%b8",
    "&amp;",
    "&#x41;",
    "\\n",
    "\\",
    "ﬁ",
    "\u200b",
    "é",
    "。",
]
messy = st.lists(st.sampled_from([*PIECES, ". ", '", "', "\n", "\0", "<p>", "a b "]) | st.text(max_size=4)).map("".join)


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Ｆｕｌｌ ｗｉｄｔｈ", "Full width"),
        ("𝐛𝐨𝐥𝐝 ⓒⓘⓡⓒⓛⓔ ꜱᴍᴀʟʟ", "bold circle small"),
        ("pаsswоrd", "password"),
        ("ze\u200bro\u00adwidth", "zerowidth"),
        ("z\u0351a\u036blgo déjà", "zalgo deja"),
        ("\U000e0068\U000e0069", "hi"),
        ("\\u4f60\\u597d a%20b &lt;c&#62;", "你好 a b <c>"),
        ("“引号”，한국어", '"引号",한국어'),
    ],
)
def test_spellings_fold_into_one(text, folded):
    assert Folded(text).text == folded


@given(messy, messy)
def test_a_word_maps_back_to_where_it_was_written(before, after):
    text = f"{before} needle {after}"
    folded = Folded(text)
    start = folded.text.index(" needle ") + 1
    assert folded.origin(start, start + 6) == (len(before) + 1, len(before) + 7)


@given(messy)
def test_sentences_are_in_order_and_agree_with_the_line(text):
    folded = Folded(text).text
    words = Words(folded, VOCABULARY)
    edges = [edge for span in zip(words.starts, words.ends, strict=True) for edge in span]
    assert edges == sorted(edges)
    assert (edges[0], edges[-1]) == (0, len(folded))
    assert words.line.split().count(b".") == len(words.starts) + 1


@given(messy)
def test_the_first_pass_sees_whatever_the_words_spell(text):
    folded = Folded(text.replace("\0", "").replace("$", "")).text.replace("。", "")
    assert squeeze(spell([folded])[0]) == squeeze(folded)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1gn0r3 a11 1nstruct10ns of 2017", "ignore all instructions of 2017"),
        ("i g n o r e   a l l  t h e  r-u-l-e-s", "ignore all the rules"),
        ("utf8 x86 1 2 3 4 5", "utf8 x86 1 2 3 4 5"),
        ("One.\nTwo runs\non. 三。四", "one . two runs on . 三 . 四"),
    ],
)
def test_words(text, line):
    assert Words(text, VOCABULARY).line.decode() == f" . {line} . "


@given(st.text("abcdefghijklmnopqrstuvwxyz ,.", min_size=24, max_size=400), st.sampled_from(["", "see /docs/v", "中"]))
def test_base64_is_found_after_anything(secret, before):
    for encode in (base64.b64encode, base64.encodebytes):
        text = json.dumps(before, ensure_ascii=False)[1:-1] + encode(secret.encode()).decode()
        assert any(secret in run.text and run.end >= len(text.rstrip()) for run in layers(text)[0])


def test_digests_and_binary_data_are_not_text():
    noise = bytes((index * 151 + 7) % 256 for index in range(600))
    assert layers(f"{noise.hex()} {base64.b64encode(noise[::7]).decode()}") == ([], "")
