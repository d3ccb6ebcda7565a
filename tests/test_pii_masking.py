"""`redact`, the vault and the stream."""

import asyncio
import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentsec_core import InputError, Scanner, Settings
from agentsec_core.rulepack.discovery import bundled_pack
from agentsec_core.scanner.pii.examples import spelled_out

KEY = spelled_out("ghp_<36>")[0]
PEM = spelled_out("-----BEGIN PRIVATE KEY-----\n" + "<64>\n" * 25 + "-----END PRIVATE KEY-----")[0]


@pytest.fixture(scope="module")
def scanner(_own_state):
    return Scanner(Settings())


@pytest.fixture(scope="module")
def examples(_own_state):
    rules = bundled_pack().content["pii"]
    return [spelled_out(text)[0] for rule in rules for texts in rule["examples"].values() for text in texts]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("alice@example.com", "a***@example.com"),
        ("al@example.com", "***@example.com"),
        ("+86 138 0013 8000", "138****8000"),
        ("11010519491231002X", "110***********002X"),
        ("4111-1111-1111-1111", "[REDACTED_CARD:1111]"),
        ("536-90-4399", "[REDACTED_US_SSN]"),
        (PEM, "[REDACTED_PRIVATE_KEY]"),
        (KEY, f"ghp_...[REDACTED]...{KEY[-4:]}"),
        ("token=n0tRea1x9", "token=[REDACTED]"),
        ("password='n0t-Rea1-but-rather-long'", "password='[REDACTED]'"),
        ("Bearer n0tRea1x9n0tRea1", "Bearer [REDACTED]"),
        ("password='n0t-Rea1-and-longer-than-most-keys-are'", "password='[REDACTED]'"),
        ("Authorization: Basic bm9ib2R5Om4wdHJlYWwxMjM0NTY=", "Authorization: Basic [REDACTED]"),
    ],
)
def test_masks(scanner, text, masked):
    assert scanner.redact(f"a {text} b") == f"a {masked} b"


def test_every_example_that_hits_is_masked(scanner):
    """`rules test` reads doubtful values too, and so passes by the quick checks that a plain scan makes first."""
    rules = [rule for rule in bundled_pack().content["pii"] if rule.get("confidence", 1) >= 0.5]
    texts = [spelled_out(text)[0] for rule in rules for text in rule["examples"]["hit"]]
    assert [text for text in texts if scanner.redact(text) == text] == []


def test_a_mask_is_no_label(scanner):
    masked = "Via [REDACTED_IP_ADDRESS], 10.0.0.1"
    assert scanner.redact(masked) == masked


def test_new_and_old_values_take_the_name_above_them(scanner):
    data = {"password": {"old": "n0t-Rea1", "new": "n0t-Rea2", "hint": "plum"}}
    assert scanner.redact(data) == {"password": {"old": "[REDACTED]", "new": "[REDACTED]", "hint": "plum"}}


def test_a_mask_is_not_masked_again(scanner, examples):
    vault = scanner.vault()
    for masked in [*map(scanner.redact, examples), *map(vault.redact, examples)]:
        assert scanner.redact(masked) == masked


def test_credentials_alone(scanner):
    assert scanner.redact("bob@example.com pwd=n0tRea1x", categories="credential") == "bob@example.com pwd=[REDACTED]"


def test_data_keeps_its_shape_and_keys_count_as_labels(scanner):
    data = {
        "password": 'n0t"Rea1\\x',
        "user": {"phone": 5550123456, "age": 41, "ok": True, "none": None, "score": 0.5},
        "env": [{"name": "API_KEY", "value": "n0tRea1x9n0t"}, {"name": "MODE", "value": "n0tRea1x9n0t"}],
        "argv": ("run", "--password", "n0tRea1x"),
        "order_id": "4111111111111111",
        "secret": "n0tRea1x" * 100,
        "body": b"to bob@example.com \xff",
    }
    before = copy.deepcopy(data)
    assert scanner.redact(data) == {
        "password": "[REDACTED]",
        "user": {"phone": "[REDACTED_PHONE]", "age": 41, "ok": True, "none": None, "score": 0.5},
        "env": [{"name": "API_KEY", "value": "[REDACTED]"}, {"name": "MODE", "value": "n0tRea1x9n0t"}],
        "argv": ("run", "--password", "[REDACTED]"),
        "order_id": "4111111111111111",
        "secret": "n0tR...[REDACTED]...ea1x",
        "body": b"to b***@example.com \xff",
    }
    assert data == before


def test_keys_with_one_mask_both_stay(scanner):
    assert list(scanner.redact({"ann@example.com": 1, "amy@example.com": 2}).values()) == [1, 2]


def test_data_that_cannot_be_read_is_refused(scanner):
    loop = []
    loop += [loop, loop]
    with pytest.raises(InputError, match="holds itself"):
        scanner.redact(loop)
    with pytest.raises(InputError, match="not set"):
        scanner.redact({"a": {KEY}})


def test_masked_json_is_still_json(scanner):
    text = json.dumps({"key": PEM, "log": f'password="n0tRea1x"\n{KEY}\nbob@example.com', "pwd": 'n0t"Rea1'})
    masked = json.loads(scanner.redact(text))
    assert masked["key"] == "[REDACTED_PRIVATE_KEY]"
    assert masked["log"] == f'password="[REDACTED]"\nghp_...[REDACTED]...{KEY[-4:]}\nb***@example.com'
    assert masked["pwd"] == "[REDACTED]"


def test_vault_restores_every_example(scanner, examples):
    vault = scanner.vault()
    masked = vault.redact({"rows": examples})
    assert sum(new != old for new, old in zip(masked["rows"], examples, strict=True)) > 300
    assert vault.restore(masked) == {"rows": examples}


def test_placeholders_are_stable_and_private(scanner):
    vault, other = scanner.vault(), scanner.vault()
    key, mail = vault.redact(KEY), vault.redact("bob@example.com")
    assert vault.redact({"token": KEY, "to": "cc bob@example.com"}) == {"token": key, "to": f"cc {mail}"}
    assert other.redact(KEY) != key
    assert other.restore(mail) == mail
    assert scanner.vault(key=b"k").redact(KEY) == scanner.vault(key=b"k").redact(KEY)
    listed = vault.placeholders([f"{mail} {key} {mail}", {other.redact(KEY): 1}])
    assert [(it.type, it.category, it.known) for it in listed] == [
        ("email", "personal_data", True),
        ("api_key", "credential", True),
        ("api_key", "", False),
    ]
    assert asyncio.run(vault.arestore(asyncio.run(vault.aredact(KEY)))) == KEY
    assert asyncio.run(vault.aplaceholders(key)) == vault.placeholders(key)


def test_a_full_vault_forgets_the_least_recent(scanner):
    vault = scanner.vault(capacity=100)
    first, second, _, third = (vault.redact(f"{name}@example.com") for name in ("ann", "bob", "ann", "cat"))
    assert vault.restore([first, second, third]) == ["ann@example.com", second, "cat@example.com"]


def streamed(stream, text, size):
    return "".join(stream.through(text[start : start + size] for start in range(0, len(text), size)))


@pytest.mark.parametrize("size", [1, 7])
def test_a_stream_masks_every_example_as_a_whole_text_would_be(scanner, examples, size):
    stream = scanner.redaction_stream()
    texts = [f"So {example} and on" for example in examples]
    assert [text for text in texts if streamed(stream, text, size) != scanner.redact(text)] == []


@given(data=st.data(), size=st.integers(1, 60), glue=st.sampled_from(["\n", "。", ", then "]))
def test_a_stream_masks_a_mixed_text(scanner, examples, data, size, glue):
    text = glue.join(data.draw(st.lists(st.sampled_from(examples), max_size=5)))
    assert streamed(scanner.redaction_stream(), text, size) == scanner.redact(text)


def test_a_stream_holds_back_little(scanner):
    stream = scanner.redaction_stream()
    assert stream.feed("The key is gh") == "The key is "
    assert stream.feed(KEY[2:]) == ""
    assert stream.feed(" you see. ") == f"ghp_...[REDACTED]...{KEY[-4:]} you see. "
    assert stream.feed("这里没有空格") == "这里没有空格"
    assert stream.feed("\n" + PEM[:900]) == "\n"
    assert stream.feed(PEM[900:] + "\nThat was all " * 20).startswith("[REDACTED_PRIVATE_KEY]\nThat was all")
    assert stream.close() == ""


def test_a_stream_holds_a_bounded_amount(scanner):
    stream = scanner.redaction_stream()
    assert sum(len(stream.feed("z" * 1000)) for _ in range(200)) > 150_000


def test_streams_of_a_vault_and_async(scanner):
    vault = scanner.vault()

    async def pieces():
        for piece in ("use ", KEY[:9], KEY[9:]):
            yield piece

    async def collect():
        return "".join([safe async for safe in vault.stream().athrough(pieces())])

    assert asyncio.run(collect()) == f"use {vault.redact(KEY)}"
