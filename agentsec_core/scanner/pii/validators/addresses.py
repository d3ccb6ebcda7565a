"""Checks for email addresses, IP addresses and phone numbers."""

import functools
import re

from agentsec_core.scanner.pii.validators.candidate import Candidate, lazy, wordset

_DOUBTFUL = 0.4

_NOT_DOMAINS = wordset("""
    png jpg jpeg gif svg webp ico css scss js mjs cjs jsx ts tsx json yaml yml toml html htm txt pdf tgz gz whl jar
    service socket timer target mount slice scope device path conf cfg log lock patch diff dll exe rb php vue
    digest weight bias shape t x y z
""")
_REMOTE_LOGIN = lazy(r"\b(?:ssh|scp|sftp|ssh-copy-id)(?: +-\w+(?: +[\w./~=-]+)?)* +$")
_URL_PASSWORD = lazy(r"""://[^\s/:"']*:[^\s/"',;]*$""")
_ALGORITHM_DOMAINS = ("openssh.com", "libssh.org")


def email(it: Candidate) -> float:
    """Any domain will do, but not a file name, a package's version, a matrix product or a login to a host."""
    name, _, domain = it.value.rpartition("@")
    top = domain.rpartition(".")[2]
    if top in _NOT_DOMAINS or not (top.islower() or top.isupper() or top.istitle()) or ".." in name:
        return 0.0
    after = it.after(2)
    if name == "git" or domain in _ALGORITHM_DOMAINS or after[:1] == "(" or after in (":/", ":~"):
        return 0.0
    before = it.before()
    if before.endswith("***") and not after.startswith("*"):
        return 0.0
    if "://" in before and _URL_PASSWORD().search(before):
        return 0.0
    if before.endswith(("//", "-ID: <", "-Id: <", "In-Reply-To: <", "References: <")):
        return 0.0
    return not (("ssh" in before or "scp" in before or "sftp" in before) and _REMOTE_LOGIN().search(before))


def spelled_email(it: Candidate) -> float:
    """`name (at) host.org`, but not a call such as `find(at) other.name`."""
    return "dot" in it.value.lower() or " (at) " in it.value.lower() or " [at] " in it.value.lower()


_VERSION_WORDS = (
    "v ver version versions release build rev section sections chapter clause oid firmware kernel upgrade update"
)
# Matched against the reversed text before an address.
_VERSION_BEFORE = lazy(
    rf"\W{{0,5}}(?:(?:{_VERSION_WORDS[::-1].replace(' ', '|')})(?![a-z])|noisrev|\d+\ ?cfr)"
    r"|/[a-z)]|\ ?=[=~<>]|[-_][a-z]|\ ?§|[ :：]{0,2}号?本版"
)
_PREFIX_LENGTH = lazy(r"/\d{1,3}(?![\w/])")
_OBJECT_IDS = ("1.2.", "1.3.", "2.5.", "2.16.", "2.23.")
_FOR_MANUALS = ("192.0.2.", "198.51.100.", "203.0.113.", "2001:db8:", "2001:0db8:")
_IN_CODE = ('["', '= "', ', "', "`", '`"', '/ "', '  "', "/[", "@[")
_HOST_BEFORE = lazy(r"(?i)(?:\b(?:connect(?:ed|ing|ion)? (?:to|from)|login from|host|ping|ssh|addr|address):? |://|@)$")
_RESOLVERS = wordset("""
    8.8.8.8 8.8.4.4 1.1.1.1 1.0.0.1 9.9.9.9 114.114.114.114 223.5.5.5 208.67.222.222 208.67.220.220
    2001:4860:4860::8888 2001:4860:4860::8844 2606:4700:4700::1111 2606:4700:4700::1001
""")


def ip_address(it: Candidate) -> float:
    """A public address. One of a private network, or one that reads like a version, has to be labelled."""
    if ":" in it.value:
        return _ipv6(it)
    first, second, third, last = map(int, it.value.split("."))
    if max(first, second, third, last) > 255:
        return 0.0
    if first in (0, 127) or first >= 255 or it.value in _RESOLVERS:
        return _DOUBTFUL
    if it.labelled:
        return 1.0
    like_a_version = (first < 32 and max(second, third, last) < 32) or (first < 48 and second < 12 and third < 40)
    like_a_version = like_a_version or (first < 10 and second < 32 and last < 32)
    like_a_version = like_a_version and not (first > 10 and _HOST_BEFORE().search(it.before(24)))
    unrouted = first >= 224 or (first == 100 and 64 <= second < 128)
    made_up = first == second == third or it.value == "12.34.56.78"
    if unrouted or made_up or last == 0 or like_a_version or it.value.startswith(_OBJECT_IDS) or _is_illustration(it):
        return _DOUBTFUL
    return _DOUBTFUL if _VERSION_BEFORE().match(it.before(24)[::-1].lower()) else 1.0


def _is_illustration(it: Candidate) -> bool:
    """A network rather than a host, a function's argument, or an address that is reserved for manuals, in code."""
    if it.text.startswith("/", it.end) and _PREFIX_LENGTH().match(it.after(6)):
        return True
    before = it.before(3).replace("'", '"')
    return before.endswith('("') or (before.endswith(_IN_CODE) and it.value.lower().startswith(_FOR_MANUALS))


def _ipv6(it: Candidate) -> float:
    import ipaddress

    try:
        address = ipaddress.IPv6Address(it.value)
    except ValueError:
        return 0.0
    if it.value in _RESOLVERS or address.is_loopback or it.value.lower().startswith("dead:beef:"):
        return _DOUBTFUL
    groups = [group for group in it.value.split(":") if group]
    if it.labelled:
        return len(groups) > 1
    if all(len(group) <= 2 for group in groups):  # A fingerprint, or a time.
        return 0.0
    routed = 0x2000 <= int(address) >> 112 < 0x4000
    return 1.0 if len(groups) >= (3 if routed else 8) and not _is_illustration(it) else _DOUBTFUL


@functools.cache
def _plan(code: str) -> tuple[re.Pattern[str], frozenset[int], str] | None:
    """For a calling code: the numbers in use, the lengths of subscribers' numbers, and the prefix dialled at home."""
    import phonenumbers

    regions = phonenumbers.COUNTRY_CODE_TO_REGION_CODE.get(int(code), ())
    plans = [plan for region in regions if (plan := phonenumbers.PhoneMetadata.metadata_for_region(region))]
    if not plans:
        return None
    lines = [line for plan in plans for line in (plan.mobile, plan.fixed_line) if line]
    others = [line for plan in plans for line in (plan.toll_free, plan.voip, plan.uan, plan.personal_number) if line]
    patterns = dict.fromkeys(line.national_number_pattern for line in lines + others if line.national_number_pattern)
    lengths = frozenset(length for line in lines for length in line.possible_length)
    return re.compile("|".join(patterns)), lengths, plans[0].national_prefix or ""


_NOT_DIALLED = lazy(r"\(0\)|[xe].*|\D")
_SEPARATOR = lazy(r"[ .()/-]")
_DATE_OR_ADDRESS = lazy(
    r"(?:19|20)\d\d([-./ ])[01]?\d\1[0-3]?\d(?!\d).*|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d(?!\d).*|\d+\.\d+"
    r"|(?:19|20)\d\d ?- ?(?:19|20)\d\d|(?:[12]?\d?\d\.){3}[12]?\d?\d|\d{3}-\d\d-\d{4}|20[0-3]\d-?[01]\d[0-3]\d"
    r"|[1-9]\d? \d{3} 000"
)


def _dialled(value: str) -> str:
    return value if value.isdigit() else _NOT_DIALLED().sub("", value)


def phone(it: Candidate) -> float:
    """A number with its calling code: in use, or at least written in groups and of the right length."""
    if _DATE_OR_ADDRESS().fullmatch(it.value.lstrip("+")) and not it.value.startswith(("+1.", "+44.", "+86.")):
        return 0.0
    if it.value[0] == "(" and ")" not in it.value:  # The sentence's bracket.
        it.start, it.value = it.start + 1, it.value[1:]
    whole = _international(it.value)
    number, _, last = it.value.rpartition(" ")
    # The last group may be the next thing in the sentence, unless it is just one digit too long.
    if whole < 1 and len(last) > 1 and _international(number) == 1 != _international(it.value[:-1]):
        it.keep(len(number))
        return 1.0
    return whole if whole == 1 or it.labelled or _SEPARATOR().search(it.value) else 0.0


def _international(value: str) -> float:
    digits = _dialled(value).removeprefix("00")
    for size in (1, 2, 3):
        if digits[:1] != "0" and len(digits) > 6 and (plan := _plan(digits[:size])):
            in_use, lengths, trunk = plan
            number = digits[size:]
            if in_use.fullmatch(number) or (trunk == "0" == number[0] and in_use.fullmatch(number[1:])):
                return 1.0
            mistyped = in_use.fullmatch(number[:-1]) or in_use.fullmatch(number + "0")
            return 0.7 * (len(number) in lengths and not mistyped)
    return 0.0


_TRUNK_ZERO_CODES = ("44", "33", "49", "81", "82", "86", "61", "91", "90", "31", "41", "27", "62", "63", "84", "886")
_NORTH_AMERICAN = lazy(r"(?:1[ .-]?)?(?:\([2-9]\d\d\)\ ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}(?!\d).*")
_MISTYPED = lazy(r"1[3-9](?:\d{8}|\d{10})|(?:\(\d{3}\)\ ?\d{3}-(?:\d{3}|\d{5})|\d{3}-\d{3}-\d{5})")


def national_phone(it: Candidate) -> float:
    """A number without a calling code. A label vouches for it; without one, some country's plan has to."""
    value = it.value
    if value.startswith(("+", "(+")):
        return phone(it)
    digits = _dialled(value)
    if not 7 <= len(digits) <= 14 or len(set(digits)) < 3 or _DATE_OR_ADDRESS().fullmatch(value):
        return 0.0
    if value.count("(") != value.count(")"):
        return 0.0
    if it.labelled:
        if value.isdigit() and len(value) > 12 and value[0] != "0":
            return 0.0
        return not _MISTYPED().fullmatch(value) and not (value[0] == "1" and _MISTYPED().fullmatch(digits))
    if value.startswith("1.") and " " in value:  # Decimals in groups.
        return 0.0
    if value.startswith(("8 (", "8(")):
        return _international("7" + digits[1:]) == 1
    if _NORTH_AMERICAN().fullmatch(value):
        return 1.0 if " " not in value or "(" in value or _international("1" + digits[-10:]) == 1 else 0.0
    if digits.startswith("00"):
        return _international(digits) > 0
    codes = _TRUNK_ZERO_CODES if digits[0] == "0" else ("55", "7")
    return len(digits) > 9 and any(_international(code + digits.lstrip("0")) == 1 for code in codes)


def labelled_phone(it: Candidate) -> float:
    """For a pattern that finds the label itself."""
    it.labelled = True
    return national_phone(it)


def cn_mobile(it: Candidate) -> float:
    """Prefixes are handed out faster than lists follow, so a label makes up for one that is not known."""
    if it.labelled or not it.value.isdigit() or not (it.before(4) + it.after(4)).isascii():
        return 1.0
    if int(it.value) in (2**34 - 1, 2**34):  # 16 GiB.
        return _DOUBTFUL
    in_code = it.before(4).rstrip(" ").endswith(("(", "[", "{", "-")) or it.before(2) in ("= ", ", ", "  ")
    in_code = in_code or it.after(1) in (")", "]", "}", "*", "/") or it.after(2) in (",\n", " +", " -", " *")
    return _DOUBTFUL if in_code and not it.before(3).endswith("\n- ") else _international("86" + it.value[-11:]) == 1
