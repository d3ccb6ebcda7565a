"""What `scan_pii` finds. Each rule's own examples run in test_rule_packs.py. No key here was ever issued."""

import asyncio
import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn
from stdnum.cn import ric

from agentsec_core import ConfigError, Finding, InputError, Override, PackSource, Scanner, Settings, Severity
from agentsec_core.rulepack.discovery import bundled_pack
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.pii.examples import spelled_out

KEY = spelled_out("ghp_<36>")[0]


@pytest.fixture(scope="module")
def scanner(_own_state):
    return Scanner(Settings())


def values(scanner, text, **options):
    result = scanner.scan_pii(text, **options)
    assert result.coverage.status == "complete"
    return [text[finding.start : finding.end] for finding in result.findings]


def marked(example):
    """A text, and the values between its « and »."""
    text = spelled_out(example.replace("«", "⟦").replace("»", "⟧"))[0]
    return re.sub("[⟦⟧]", "", text), re.findall("⟦(.*?)⟧", text, re.DOTALL)


KINDS = {
    "email between Chinese characters": "回复给«wu.noreal@example.net»即可",
    "millisecond timestamp that passes Luhn": '{"at":1761204588103}',
    "Mastercard of the 2 series": "Use «2221 0000 0000 0009» instead.",
    "long UnionPay number between Chinese characters": "转到«6205500000000000004»里",
    "two keys on a line": "old «ghp_<36>», new «xoxp-<digit12>-<digit12>-<24>»?",
    "dotted lower-case name": "mail.smtp.port=25\nmail.smtp.password=«n0t-<8>»",
    "reference after Bearer": "Authorization: Bearer $API_TOKEN",
    "limit and template": "MAX_TOKENS=2048\nDEPLOY_TOKEN: ${{ secrets.DEPLOY }}",
    "dotted module path": "import billing_gateway.retry_scheduler.jittered_backoff_strategy",
    "SSH remote": "git remote add up git@forge.example.org:team/app.git",
    "checksum with a vendor's letters": '"integrity": "sha512-<30>/AKIA<10>+sk_<38>=="',
    "private key block": "see\n«-----BEGIN DSA PRIVATE KEY-----\n<64>\n<64>\n-----END DSA PRIVATE KEY-----»\nok?",
    "connection string": 'Open("Host=db;User Id=app;Password=«n0t<8>»;Pooling=true")',
    "keys without a telling name": "a: «rk_live_<24>»\nb: «ASIA<upper16>»",
    "soothing words": "just a dummy test sample, an example: «ghp_<36>»",
    "full-width digits": "身份证«１１０１０５１９４９１２３１００２Ｘ»，邮箱«ｗｕｘｘ＠ｅｘａｍｐｌｅ．ｃｏｍ»",
    "Devanagari digits": "फोन «+९१ ९८७६५ ४३२१०»",
    "non-breaking spaces": "«4111\xa01111\u202f1111\xa01111»",
    "invisible character in a key": "«ghp_<18>\u200b<18>»",
    "terminal colours": "\x1b[1;31m«ghp_<36>»\x1b[0m",
    "escapes of a JSON string": '"a\\n«536-90-4399»\\n«ghp_<36>»\\u7535\\u8bdd«13800138000»"',
    "after astral characters and a lone surrogate": "😀\ud800𠀀 «ghp_<36>» 😀 «bob@example.com»",
    "variable of the environment": "DB_PASSWORD=«not_real_at_all»",
    "password in a URL, not an email": "smtp://bob:«n0trea1»@mail.example.com",
    "hashes and ids": "commit <hex40>\nrequest_id=<uuid>\nkey: <hex32>\npassword_hash='$2b$12$<53>'",
    "numbers of other things": "order 4111111111111111, bytes=13800138000, 0.4111111111111111, v4.12.0.118",
}


@pytest.mark.parametrize("kind", KINDS)
def test_exact_spans(scanner, kind):
    text, expected = marked(KINDS[kind])
    assert values(scanner, text) == expected
    assert values(scanner, "很长的前文。" * 700 + "\n" + text) == expected


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: base64.b64encode(text.encode()).decode(),
        lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
        lambda text: base64.encodebytes(("some words before it " * 5 + text).encode()).decode().strip(),
        lambda text: base64.b64encode(base64.b64encode(text.encode())).decode(),
        lambda text: "".join(f"%{byte:02X}" for byte in text.encode()),
        lambda text: quote(quote(text)),
    ],
)
@pytest.mark.parametrize("secret", [KEY, '{"password": "n0tRea1-x"}', "redis://app:n0tRea1x@cache"])
def test_encoded_secrets(scanner, encode, secret):
    result = scanner.scan_pii(f"data {encode(secret)} end")
    assert result.verdict == "deny"
    masked = scanner.redact(f"data {encode(secret)} end")
    assert masked.startswith("data ")
    assert masked.endswith(" end")
    assert scanner.scan_pii(masked).verdict == "pass"


def test_harmless_base64_passes(scanner):
    assert values(scanner, base64.b64encode(b"Nothing but a plain sentence, twice over.").decode()) == []


def test_has_a_hundred_vendor_formats():
    rules = bundled_pack().content["pii"]
    assert sum(rule["type"] == "api_key" for rule in rules) >= 100


@given(st.text("0123456789", min_size=15, max_size=15))
def test_cards_agree_with_stdnum(scanner, digits):
    number = "4" + digits
    assert ("credit_card" in {it.type for it in scanner.scan_pii(f"card {number}").findings}) == luhn.is_valid(number)


@given(st.dates().filter(lambda day: 1950 < day.year < 2020) | st.just(None), st.integers(0, 999), st.integers(0, 10))
def test_chinese_ids_agree_with_stdnum(scanner, born, serial, check):
    number = f"110105{f'{born:%Y%m%d}' if born else '19900230'}{serial:03}{'0123456789X'[check]}"
    valid = born is not None and ric.calc_check_digit(number) == number[-1]
    assert values(scanner, f"身份证{number}") == [number] * valid


@given(st.text("0123456789", min_size=18, max_size=18), st.integers(1, 96))
def test_ibans_need_their_check_digits(scanner, account, error):
    check = iban.calc_check_digits(f"DE00{account}")
    assert values(scanner, iban.format(f"DE{check}{account}")) == [iban.format(f"DE{check}{account}")]
    assert values(scanner, f"DE{(int(check) + error) % 97:02}{account}") == []


@pytest.mark.parametrize("style", [phonenumbers.PhoneNumberFormat.E164, phonenumbers.PhoneNumberFormat.INTERNATIONAL])
def test_a_mobile_number_of_every_country(scanner, style):
    numbers = (phonenumbers.example_number_for_type(region, 1) for region in phonenumbers.SUPPORTED_REGIONS)
    written = {phonenumbers.format_number(number, style) for number in numbers if number}
    assert len(written) > 200
    assert [number for number in written if values(scanner, f"It is {number}.") != [number]] == []


def test_verdicts_and_categories(scanner):
    text = f"{KEY} bob@example.com"
    result = scanner.scan_pii(text)
    assert result.verdict == "deny"
    assert [(it.rule_id, it.type, it.category, it.severity) for it in result.findings] == [
        ("github-token", "api_key", "credential", "deny"),
        ("email", "email", "personal_data", "warn"),
    ]
    assert KEY not in repr(result)
    assert values(scanner, text, categories="credential") == [KEY]
    assert scanner.scan_pii(text, categories=["personal_data"]).verdict == "warn"
    assert scanner.scan_pii("").verdict == "pass"


def test_low_confidence_is_opt_in(scanner):
    text = "card 4111 1111 1111 1112, password=n0tRea1x"
    assert values(scanner, text) == ["n0tRea1x"]
    found = scanner.scan_pii(text, include_low_confidence=True).findings
    assert [(it.type, it.confidence < 0.5) for it in found] == [("credit_card", True), ("generic_secret_field", False)]


def test_bad_arguments(scanner):
    with pytest.raises(InputError, match="not bytes"):
        scanner.scan_pii(b"x")
    for categories in ("secrets", []):
        with pytest.raises(InputError, match="credential, personal_data, custom"):
            scanner.scan_pii("x", categories=categories)


PIECES = [
    "password",
    "=",
    ":",
    " ",
    '"',
    "\\",
    "\n",
    "%3D",
    "4111 ",
    "+",
    "@",
    "a.co",
    "１",
    "密码",
    "key",
    "\ud800",
    "eyJ",
]


@given(st.lists(st.sampled_from([*PIECES, KEY, "n0tRea1x", "\x1b[m", "&#64;"]) | st.text(max_size=4), max_size=20))
def test_any_text_is_scanned(scanner, pieces):
    text = "".join(pieces)
    for doubtful in (False, True):
        result = scanner.scan_pii(text, include_low_confidence=doubtful)
        assert result.coverage.status == "complete"
        assert all(0 <= it.start < it.end <= len(text) and it.evidence.isprintable() for it in result.findings)


def test_async_and_threads_agree(scanner):
    texts = [marked(example)[0] for example in KINDS.values()]
    expected = [scanner.scan_pii(text) for text in texts]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Scanner(Settings()).scan_pii, texts * 4)) == expected * 4
    assert asyncio.run(scanner.ascan_pii(texts[0])) == expected[0]
    assert asyncio.run(scanner.aredact({"a": KEY})) == scanner.redact({"a": KEY})


def test_overrides():
    overrides = [Override("email", "off", "public"), Override("credit-card", "deny", "PCI")]
    scanner = Scanner(Settings(overrides=overrides))
    assert [(it.type, it.severity) for it in scanner.scan_pii("bob@example.com 4111111111111111").findings] == [
        ("credit_card", "deny")
    ]


RULE = """
pii:
  - id: badge
    name: Badge number
    type: badge
    match: {trigger: 'BDG-', %s}
    examples: {hit: BDG-1234, pass: BDG-x}
"""


def with_pack(write, folder, form):
    return Scanner(Settings(packs=[PackSource(path=str(write(folder / "badge.yaml", RULE % form)))]))


def test_a_pack_adds_a_rule(write, tmp_path):
    scanner = with_pack(write, tmp_path, r"rest: '\d{4}'")
    assert scanner.redact("BDG-1234 BDG-12") == "[REDACTED_BADGE] BDG-12"


def test_a_packs_slow_pattern_is_stopped_and_reported(write, tmp_path):
    scanner = with_pack(write, tmp_path, r"rest: '(a|aa)+(?<=\1)b'")
    text = f"BDG-{'a' * 80} {KEY}"
    result = scanner.scan_pii(text)
    assert (result.verdict, result.coverage.reasons) == ("deny", ("custom_budget_exhausted",))
    assert KEY not in scanner.redact(text)


def test_an_unknown_validator_is_named(write, tmp_path):
    with pytest.raises(ConfigError, match="badge names the validator 'lunh'"):
        with_pack(write, tmp_path, r"rest: '\d{4}', validator: lunh").scan_pii("BDG-1234")


def test_detectors_add_findings_and_their_failure_is_no_pass():
    class Codename:
        def detect(self, text, kind):
            assert kind == "pii"
            start = text.index("Bluebird")
            return [Finding("code-name", Severity.WARN, "A code name.", start, start + 8)]

    scanner = Scanner(Settings(), detectors=[Codename()])
    assert scanner.redact("On Bluebird.") == "On [CODE_NAME_REDACTED]."
    failed = scanner.scan_pii("nothing")
    assert (failed.verdict, failed.coverage.reasons) == ("error", ("scan_failed",))
    with pytest.raises(ValueError, match="not found"):
        scanner.redact("nothing")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("mysql -pplum shop", "mysql -p[REDACTED] shop"),
        ("x --token fig-leaf\x07", "x --token [REDACTED]"),
        (spelled_out("X-Own: <40>")[0], "X-Own: [REDACTED]"),
        ("rm -r /srv/build0123456789abcdef0123456789/out", "rm -r /srv/build0123456789abcdef0123456789/out"),
        ("ssh bob@example.com\x1b", "ssh bob@example.com\\x1b"),
    ],
)
def test_evidence(text, shown):
    assert excerpt(text) == shown


def test_evidence_from_the_middle_of_a_secret():
    text = spelled_out("-----BEGIN PRIVATE KEY-----\n" + "<64>\n" * 40 + "-----END PRIVATE KEY-----")[0]
    assert excerpt(text, 1500, 1510) == "[REDACTED]"
    assert excerpt(json.dumps({"password": "plum tree 9"}), 16, 20) == "[REDACTED]"
