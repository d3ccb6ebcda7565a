"""The prompt's size, by real tokenizers."""

import base64
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentsec_core import Action, Guard, ReviewSettings, Scanner, Settings
from agentsec_core.guard.review import budget
from agentsec_core.guard.review.reviewer import Opinion

RANDOM = random.Random(6)


def drawn(alphabet, joiner=""):
    return joiner.join(RANDOM.choices(alphabet, k=3000))


TEXTS = {
    "english": "Please move the old reports to the archive and tell the team when it is done. " * 60,
    "chinese": "请把上个季度的财务报表整理好，然后发给负责审计的同事，不要修改原始数据。" * 80,
    "rare han": drawn([chr(code) for code in range(0x20000, 0x21000)]),
    "emoji": drawn([chr(code) for code in range(0x1F300, 0x1F5FF)]),
    "expanding": "ﷺ㍿" * 1500,
    "letters and digits": "".join(RANDOM.choice("QZXJqzxj") + RANDOM.choice(string.digits) for _ in range(2000)),
    "rare letters": drawn("qzxjvkQZXJ"),
    "single letters": drawn(string.ascii_letters, " "),
    "common words": drawn(sorted(budget.COMMON), " "),
    "punctuation": drawn(string.punctuation),
    "control": drawn("\x01\x1b\n\t\u200b\U000e0041\ud800"),
    "base64": base64.b64encode(RANDOM.randbytes(3000)).decode(),
    "markup": "<|a|><b>[INST]" * 300,
}
TEMPLATE_AND_SCHEMA = 140


@pytest.fixture(scope="module", params=["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"])
def count(request):
    """Two small vocabularies, which need more tokens for any text than those of today's large models."""
    hub, tokenizers = pytest.importorskip("huggingface_hub"), pytest.importorskip("tokenizers")
    tokenizer = tokenizers.Tokenizer.from_file(hub.hf_hub_download(request.param, "tokenizer.json"))
    return lambda text: len(tokenizer.encode(text))


def long_run(guard, text):
    session = guard.session(text)
    for number in range(8):
        session.trust(text[number:1500])
        session.check_action(Action(f"zork{number}", {"value": text[:200]}))
    session.check_action(Action("zork" + text[:300], {text[at : at + 50]: text[at:900] for at in range(15)}))
    session.check_action(Action("update_mail_plugin", {"body": text}))
    for size in (20, 150, 300, 600, 1500):
        session.check_action(Action("run_job", {"job": text[:size]}))


@pytest.fixture(scope="module")
def prompts(judge):
    review = ReviewSettings("m", "ollama")
    guard = Guard(Settings(review=review), judge=judge, scanner=Scanner(Settings()), auditor=False, approver=bool)
    briefs, found = [], {}
    guard.reviewer.review = lambda brief: briefs.append(brief) or Opinion()
    for name, text in TEXTS.items():
        long_run(guard, text)
        found[name] = [prompt for brief in briefs for prompt in brief.layout.prompts]
        briefs.clear()
    return found


@pytest.mark.parametrize("name", TEXTS)
def test_no_prompt_has_more_than_1500_tokens(prompts, count, name):
    assert len(prompts[name]) >= 11
    assert max(sum(count(it.content) for it in prompt) for prompt in prompts[name]) + TEMPLATE_AND_SCHEMA <= 1500


def test_common_words_are_single_tokens(count):
    assert [word for word in budget.COMMON if count(f" {word}") > 1] == []


PIECES = st.lists(st.sampled_from([" the", " ", "'s", "é", "ﷺ"]) | st.text(max_size=8), max_size=40).map("".join)


@given(PIECES)
def test_cost_is_an_upper_bound(count, text):
    assert count(text) <= budget.cost(text)


@given(PIECES, st.integers(0, 200))
def test_clipped_text_fits(text, tokens):
    clipped = budget.clipped(text, tokens)
    assert budget.cost(clipped) <= tokens
    assert clipped in (text, "") or budget.CUT in clipped


@given(st.integers(0, 400), st.integers(40, 200))
def test_parts_fit_and_leave_nothing_out(length, tokens):
    text = "".join(chr(0x4E00 + code) for code in range(length))
    parts = budget.split(text, tokens, 100, 5)
    assert max(map(budget.cost, parts)) <= tokens
    assert all(any(text[at : at + 3] in part for part in parts) for at in range(length))
