"""Checks for cards, bank accounts and identity documents, where python-stdnum alone does not decide."""

import datetime

from agentsec_core.scanner.pii.validators.candidate import Candidate, lazy

# The first digits and the lengths that card networks issue (ISO/IEC 7812).
_ISSUED = lazy(
    r"(?x)4\d{12}(?:\d{3}){0,2} | (?:5[1-5]|2[2-7])\d{14} | 3[47]\d{13} | 3(?:0[0-59]|[689]\d)\d{11}(?:\d\d)?"
    r"| 35\d{14}(?:\d{3})? | (?:6[0-57]|5[06-8]|8[12]|9[57])\d{14}(?:\d{3})? | 62\d{15,16} | 220\d{16}"
)
_EXPIRY_OR_CODE = lazy(r"\d{2,3}|(?:0[1-9]|1[0-2])[23]\d")
_DOUBLED = bytes.maketrans(b"0123456789", b"0246813579")
_FIXED_LENGTH = lazy(r"4|5[1-5]|3[47]|2[2-7]|6011|6[25]")
_GROUPS = lazy(r"\d{4}([ .-]{1,3})(?:\d{4}\1\d{4}(?:\1\d{1,4}){1,2}|\d{6}\1\d{4,5}|\d{4}\1\d{4,7})|\d{6} \d{13}")


def luhn(it: Candidate) -> float:
    """Spelled out, like the check of `cn_id`: python-stdnum takes ten times as long, and these two are in every log."""
    digits = it.digits.encode()
    total = sum(digits[::-2]) + sum(digits[-2::-2].translate(_DOUBLED)) - ord("0") * len(digits)
    return total % 10 == 0 and bool(digits.strip(b"0"))


def card(it: Candidate) -> float:
    """A number that a network could have issued. A label makes up for first digits that we do not know."""
    if not it.labelled and not it.value.isdigit() and not _GROUPS().fullmatch(it.value):
        return 0.0
    if _is_card(it):
        return 1.0
    number, _, last = it.value.rpartition(" ")
    if _EXPIRY_OR_CODE().fullmatch(last) and sum(map(str.isdigit, number)) in (15, 16):
        it.keep(len(number))
        return _is_card(it)
    return 0.0


def _is_card(it: Candidate) -> bool:
    digits = it.digits
    if _ISSUED().fullmatch(digits):
        # Thirteen digits are more often a bar code, and nineteen an id.
        unusual = len(digits) in (13, 17, 18, 19) and not digits.startswith("62") and it.value.isdigit()
        return (it.labelled or not unusual or len(digits) == 13 == len(it.text.strip())) and bool(luhn(it))
    return it.labelled and 12 <= len(digits) <= 19 and not _FIXED_LENGTH().match(digits) and bool(luhn(it))


def iban(it: Candidate) -> float:
    """The country's layout and the check digits. The pattern may have taken the words that follow as groups."""
    from stdnum import iban

    while len(it.compact) >= 15:
        if iban.is_valid(it.compact, check_country=False):
            return 1.0
        number, space, last = it.value.rpartition(" ")
        if not space or (last.isdigit() and len(last) == 1):
            break
        it.keep(len(number))
    return 0.0


def cn_id(it: Candidate) -> float:
    """A date of birth and a check character. Districts come and go, so they are not looked up."""
    number = it.compact
    born = number[6:14] if len(number) == 18 else "19" + number[6:12]
    try:
        if not 1900 <= datetime.date.fromisoformat(born).year <= datetime.date.today().year:
            return 0.0
    except ValueError:
        return 0.0
    # ISO 7064 weighs the digits by powers of 2 modulo 11, which is what reading them in base 13 does.
    return len(number) == 15 or (2 * int(number[:17], 13) + "0123456789X".index(number[17])) % 11 == 1


def _weighted(values: list[int], weights: tuple[int, ...] | range) -> int:
    return sum(value * weight for value, weight in zip(values, weights, strict=True))


def hk_id(it: Candidate) -> float:
    """Hong Kong: letters count from 10, a missing first letter as 36, and the weighted sum divides by 11."""
    values = [int(char, 36) for char in it.compact]
    return _weighted([36, *values][-9:], range(9, 0, -1)) % 11 == 0


def tw_id(it: Candidate) -> float:
    """Taiwan: the letter stands for two digits, and the weighted sum divides by 10."""
    number = str("ABCDEFGHJKLMNPQRSTUVXYWZIO".index(it.compact[0]) + 10) + it.compact[1:]
    return _weighted(list(map(int, number)), (1, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1)) % 10 == 0


def sg_id(it: Candidate) -> float:
    """Singapore's NRIC and FIN: the last letter follows from the weighted digits and the series."""
    series, digits, check = it.compact[0], it.compact[1:-1], it.compact[-1]
    total = _weighted(list(map(int, digits)), (2, 7, 6, 5, 4, 3, 2)) + {"T": 4, "G": 4, "M": 3}.get(series, 0)
    letters = "JZIHGFEDCBA" if series in "ST" else "XWUTRQPNJLK" if series == "M" else "XWUTRQPNMLK"
    return check == letters[total % 11]


_DATE = lazy(r"(?:19|20)\d\d[-./ ]\d\d?[-./ ]\d\d?|\d\d?[-./ ]\d\d?[-./ ](?:19|20)\d\d|(?:19|20)\d\d-(?:19|20)\d\d")


def document(it: Candidate) -> float:
    """For numbers that have no check: enough digits, and neither a date nor a stand-in."""
    digits = it.digits
    return len(digits) >= 5 and len(set(digits)) > 1 and not _DATE().fullmatch(it.value) and "XXX" not in it.value
