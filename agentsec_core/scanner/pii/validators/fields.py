"""Decides whether the value under a secret-sounding name is a secret, or code, prose, a reference or a stand-in.

The weaker the name, the more the value has to look like a key: almost any literal under `password`, a random one
under `token`, and a long random one under `key`.
"""

from agentsec_core.scanner.pii.validators.candidate import OTHER_THINGS, Candidate, lazy, words_of, wordset
from agentsec_core.scanner.pii.validators.keys import is_identifier, looks_random, wordiness

_DOUBTFUL = 0.4
_FAINT = 0.2
"""Any literal under a telling name. It is not reported, but evidence does not show it."""

_VARIABLE = r"\$[A-Za-z_]+\d?$|\$[A-Z_][A-Z0-9_]*\b|\$\w+(?:[.:\[]|->)|\$[({\d@*]|%\w+%|[:?@*&][a-z_]+$"
_TEMPLATE = r"[%#@]\{|%\(|%[-\d.]*[a-z]\b|<[^<>]*>$|[BCI]<.*>$|<[%?]|<\w+$|\[[^\]]*\]$|__\w+__$|@\w+@$"
_SYNTAX = r"""\{[\w.:!\[\]'"() -]*\}|[{\[]\\?["']|--?[a-z-]+$|\\[xu0sdwb]|\(\?|/?\^[\[(\\]|&\#"""
_TAG = r"os\.environ/|[,}]+\w+:(?:\{\w+:)?$|!(?:[A-Z][A-Za-z]+|vault|secret|env|include)$|\\&\w+$"
_ELSEWHERE = r"ENC[(\[]|(?i:vault|env|arn|secretref|ref\+\w+|file|classpath|urn):|\w+://"
_OWN_FIELD = r"[A-Z][A-Z\d_]*_(?:PASSWORD|SECRET|TOKEN|KEY)="
_PATH = r"(?:~|\.\.?|[A-Za-z]:)[/\\]|/[a-z.][\w.-]*(?:/[\w.-]*)*$"
_HASH = r"\$(?:2[abxy]?|argon2\w*|scrypt|pbkdf2[\w-]*|y|apr1)\$|(?i:sha\d+|md5|pbkdf2\w*)[:$]|\{[A-Z0-9]+\}"
_PUBLIC_KEY = r"MFkwEwYH|MHYwEAYH|MCowBQYD|MIGfMA0G|MI[IG]\w{3}ANBgkq|AAAA[BCE]\w{3}(?:aC1|ZHNh)"
_STARTS_A_REFERENCE = lazy(
    "|".join((_VARIABLE, _TEMPLATE, _SYNTAX, _TAG, _ELSEWHERE, _OWN_FIELD, _PATH, _HASH, _PUBLIC_KEY))
)
_HOLE = lazy(
    r"\$\{|\{\{|\{[a-z_]*\}|\\[xu][0-9a-f]{2}|a-zA-Z|A-Za-z|%[sr](?![\w!@#$^&*(+=])|REDACTED|\*\*\*|\.\.\.|…|•••|xxxx|XXXX"
)
_FILES = (".pem", ".key", ".crt", ".json", ".txt", ".yaml", ".yml", ".p12", ".jks", ".py", ".js", ".html")
_EXPRESSION = lazy(
    r"[!*&@(\[{+-]{0,2}(?:(?P<head>[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$#][\w$]*)*)"
    r"(?P<tail>[(\[].*|<[A-Za-z][\w,<>\[\]]*|[!?:]?[)\]}]*)|[\d.]+[)\]}]+)"
)
_TYPE = lazy(r"(?:[a-z][a-z\d_]*\.)+[A-Z]\w*[A-Za-z][a-z]{2}|[A-Z]\w*(?:(?:Private|Public)Key|Types?)")
_URI_PART = lazy(r"[a-z-]{4,16}[:=]\w")
_LINE_START = lazy(r"(?:^|\n|\\n)[ \t]*(?:- |export |ENV |ARG |set |# ?)?[\"']?[\w.-]*$")
_NUMBER = lazy(
    r"[-+]?(?:0[xX][0-9a-fA-F]{1,16}[uUlL]*|[\d_]+(?:\.\d+)*(?:e-?\d+)?[a-zA-Z%]{0,2})|\d{4}-\d\d-\d\d.*|\d+[:/]\d+.*|\d+\.\d+\.\d.*"
)
_ENVIRONMENT = lazy(r"(?:process|os|self|this|config|settings|env|import)\.|[A-Z_]+$")
_OPERATION = lazy(
    r"^[a-z]\w{0,8}[-+]\d$|[!=]=\W|\);|&&\w+\.|\]\)"
    r"|^(?:null|undefined|true|false|this|![01]|0x[\dA-Fa-f]{1,8})[,;)}]|^[a-z]\w{0,2}(?:\.\w+)+[+?,;(]"
    r"|^\w\w?(?:&&[\w(]{1,3}(?:&&|\?)|[-+*]Math\.)|,\w\(\)"
)
_LICENCE = lazy(r"(?:[A-Z0-9]{4,6}-){3,}[A-Z0-9]{4,6}")
_VARIABLE_NAME = lazy(r"[A-Z]{1,12}\d?(?:_[A-Z]{1,12}\d?){2,}")
_NAMESPACE = lazy(r"[a-z]+(?::[a-z*]+)+")
_TOLD = lazy(r" is| \w+ \w+ to")
_FIRST_CHOICE = lazy(r'\?"[\w.]*$')
_MEMBER_NAME = lazy(r"[,{][\w$]*$")
_SHORT_EXPRESSION = lazy(r"!{1,2}[\w$]{1,2}\W|[A-Za-z_$][\w$]?(?:[?}),=]|&&|\.[a-z_]{3})")
_TERM = lazy(r"(?i)oauth2|base64|sha-?(?:256|512)|utf-?8|ipv[46]|x\.?509")
_TEST_NAME = lazy(r"(?:Test|Example|Benchmark|Fuzz)[A-Z_]|tests?[_/-]")
_RESOURCE_NAME = lazy(r"[a-z]+(?:[_-][a-z]*\d{0,4})+")
_MADE_UP = lazy(r"(?:some|bad|wrong|your|proxy|fake|dummy|example|invalid|the)(?:pass(?:word|wd)?|pwd?|secret|token)")
_OTHER_FIELD = lazy(r"""(?<![\w-])(?![\w-]*(?i:value)|s:)[\w-]+["']?(?:=|:\ ?["'])["']?$|["']:\ $""")
_DESCRIPTION = lazy(r"\d+-[a-z]{3,}|[a-z-]*\b(?:creds|credentials|tls|cert)-[a-z\d-]{1,12}")
_HEX = lazy(r"[0-9a-fA-F-]+")
_SYMBOL = lazy(r"[!@#$%^&*+=?~]")
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}

# What may follow the telling word without changing what the name means, and what does change it.
_SAME = wordset("""
    s word phrase code key value val str string text plain plaintext raw base b hex data bytes prod production dev test
    development staging live local default new old current confirm confirmation again admin root user db secret token v
""")
_ABOUT = wordset("""
    id ids name names file filename path dir url uri endpoint host type kind length len size count limit min max hash
    hashed digest policy field label prompt hint header prefix suffix pattern regex format method mode env var arn ref
    expiry expires expiration ttl timeout at time date version error message msg index required enabled input class
    less izer ize ization ized provider manager store param description title placeholder reset changed salt usage
    fingerprint thumbprint algorithm alg address sha checksum ary board frame map stroke bind ing ed ive enger port
    agent
""")
_NOT_SECRET = wordset("""
    public pub cache primary foreign sort partition row range idempotency object page next prev continuation sync
    pagination cursor cancel cancellation lock routing message dedup hot short translation lookup hashed hash bucket
    site publishable host group shard unique index trace request blob storage item node start end first second render
    compiler tests should num max total resume recaptcha socket websocket
""")
_STAND_INS = wordset("""
    a an the my your our some any this is here goes to be in of or not no new old own real actual valid invalid wrong
    bad good correct incorrect insert enter put add set replace change me changeme changeit with todo tbd fixme example
    sample dummy fake mock test testing demo placeholder foo bar baz spam eggs abc xyz xxx api access auth client app
    secret key token password passwd pass pwd pw phrase passphrase user username name value string str text id bearer
    none null nil undefined true false yes on off empty unset default required optional hidden masked removed private
    mypassword yourpassword mypass mysecret mytoken apikey newpassword oldpassword db database strong secure long
""")
_PROSE = wordset("""
    bytes bool boolean int integer number object unknown char varchar array callable function input self prompt
    expired missing disabled enabled changed updated reset accepted denied failed failure success error ignored
    supplied provided given specified needed used stored saved sent encrypted protected unchanged always never
    requisite sufficient include substack compat files systemd shadow please should must will that which when then
    leave keep make minimum maximum forgot authentication same also only passwort contraseña mot senha
""")
_ACCOUNTS = wordset("db database mysql pg postgres redis mongo smtp mail email ftp ssh ldap proxy wifi root store key")
_OWNERS = _ACCOUNTS | wordset("user admin my new old the app api web sql login auth bind sudo trust master")
_LOGIN = lazy(r"user|login|admin|account|\bhost|\bid\W{1,2}pass")
_SENTENCE = wordset("a an the your is to be of or not no for in password passphrase enter new invalid wrong de la le")
_NO_FIELDS = ("etc/passwd", "$(pwd", "[REDACTED_PASSWORD", "[REDACTED_PASS")
_SHORT_NAMES = (["pass"], ["pw"], ["pwd"])
_COMMON_PASSWORDS = wordset("admin root toor guest qwerty letmein welcome postgres mysql oracle redis")


def password_field(it: Candidate) -> float:
    return _field(it, 3)


def secret_field(it: Candidate) -> float:
    return _field(it, 2)


def token_field(it: Candidate) -> float:
    return _field(it, 1)


def key_field(it: Candidate) -> float:
    return _field(it, 0)


def password(it: Candidate) -> float:
    """For a place where only a password can stand, such as in a URL or after `mysql -p`."""
    if _is_reference(it.value):
        return 0.0
    return _DOUBTFUL if _is_stand_in(it.value) else 1.0


def chosen_password(it: Candidate) -> float:
    """For a place where a word, a path or a name could stand as well."""
    if it.match.groupdict().get("quote") is None:
        _trim(it)
    named = it.value.islower() and not _SYMBOL().search(it.value) and any(mark in it.value for mark in "._-/")
    return len(it.value) >= 8 and _is_unlike_a_word(it.value) and not named and password(it)


def nearby_secret(it: Candidate) -> float:
    """Nothing ties the value to the telling word, so it must look made to be secret and have no label of its own."""
    value, gap = it.value, it.text[it.match.start() : it.start]
    if _is_reference(value) or not any(map(str.islower, value)) or _OTHER_FIELD().search(gap):
        return 0.0
    if not (OTHER_THINGS | _NOT_SECRET | _ABOUT).isdisjoint(words_of(gap)[-1:]) and gap[-1] == " ":
        return 0.0
    if _SYMBOL().search(value.rstrip("=")):
        return not it.after(2).startswith(".") or "@" not in value
    return not is_identifier(value) and wordiness(value) < 0.5 and (len(value) >= 12 or not value.isalnum())


def _field(it: Candidate, strength: int) -> float:
    if len(it.value) < (3 if strength else 16):
        return 0.0
    quoted = it.match["quote"] is not None
    if not quoted:
        _trim(it)
    value = it.value
    if len(value) < 3 or _is_reference(value):
        return 0.0
    label = it.match.start()
    lead = it.text[max(0, label - 64) : label]
    strength = _strength_of_name(lead, it.match["suffix"], strength)
    if strength == 3 and _only_ends_in_pass(lead):
        strength = 1 if it.match["assigned"] else -1
    if strength < 0 or (strength < 2 and it.match["assigned"] == ":" and not quoted and _URI_PART().match(value)):
        return 0.0
    if _is_minified(it, lead, quoted):
        return 0.0
    if _names_something(it, lead):
        return _FAINT
    if lead.endswith(value):  # It spells its own name.
        return _FAINT
    if it.match["said"] is not None or it.match["spaced"] is not None:
        return _in_prose(it, lead, strength, quoted)
    if not quoted and _is_code(it, lead):
        return _FAINT * (strength > 1 and it.match["assigned"] == "=" and value.isidentifier())
    if _is_stand_in(value):
        return _FAINT * (strength > 0)
    if strength == 3:
        return _password(it, lead, quoted) or _FAINT
    if strength == 2 and _is_chosen_word(it, lead):
        return 0.7
    return _generated(value, lead, strength, it.match["assigned"] == " = ") or _FAINT * (strength > 0)


def _is_minified(it: Candidate, lead: str, quoted: bool) -> bool:
    """Code without spaces, in which an expression reads as one long word with symbols in it."""
    sign = it.match["assigned"]
    if quoted:
        return sign == ":" and _FIRST_CHOICE().search(lead) is not None
    member = sign == ":" and _MEMBER_NAME().search(lead) is not None
    return sign == "===" or (member and _SHORT_EXPRESSION().match(it.text, it.start) is not None)


def _names_something(it: Candidate, lead: str) -> bool:
    """A test that passed, an error's code, a template's filter, or the name under which a secret is kept."""
    if lead.endswith("PASS"):
        return lead[-5:-4] != "_" and it.match["assigned"] == ": " and _TEST_NAME().match(it.value) is not None
    if lead.endswith(":secret"):
        return it.match["assigned"] == ":"
    name = _name(lead)
    if name[:1] in (["err"], ["error"], ["existing"]) and " " not in lead[-12:]:
        return True
    if _DESCRIPTION().fullmatch(it.value) or (it.match["spaced"] and it.after(3) == " }}"):
        return True
    if name == ["pw"] and it.match["assigned"] == ":" and _NAMESPACE().fullmatch(it.value):
        return True
    listed = it.match["suffix"] == "s" and lead.lower().endswith("secret")
    return listed and _RESOURCE_NAME().fullmatch(it.value) is not None and wordiness(it.value) > 0.4


def _is_chosen_word(it: Candidate, lead: str) -> bool:
    """Words run together as a secret, as in `JWT_SECRET=keyboardcat`."""
    value, sign = it.value, it.match["assigned"]
    plain = len(value) >= 10 and value.isascii() and value.isalpha() and value.islower() and value not in _PROSE
    if not plain or value in _SAME or "".join(_name(lead) + words_of(it.match["suffix"])).endswith(value):
        return False
    if it.match["quote"] is not None:
        return sign in ("=", " = ") and lead[-6:].lower() == "secret" and not it.match["suffix"].islower()
    return sign == "=" and (lead[-3:].isupper() or lead.endswith(".secret")) and _is_setting(it, lead)


def _only_ends_in_pass(lead: str) -> bool:
    """Whether the name is a word such as `lowpass` or `askpass`, rather than `dbpass`."""
    if lead[-4:].lower() != "pass":
        return False
    start = "".join(_name(lead)[-1:]).removesuffix("pass")
    return bool(start) and not start.endswith(tuple(_OWNERS))


def _is_reference(value: str) -> bool:
    """Whether it stands for a value that is somewhere else, or has been masked already."""
    if _STARTS_A_REFERENCE().match(value) or _HOLE().search(value):
        return True
    return value.endswith(_FILES) or not any(map(str.isalnum, value))


def _trim(it: Candidate) -> None:
    """Leave out the punctuation and brackets of the sentence or code around an unquoted value."""
    value = it.value.rstrip(",;")
    while value and value[-1] in ".,:)]}>":
        last = value[-1]
        if (last in _OPENERS and value.count(_OPENERS[last]) >= value.count(last)) or value.endswith("..."):
            break
        if len(it.value) - len(value) > 8:
            break
        value = value[:-1]
    it.keep(len(value))


def _strength_of_name(lead: str, suffix: str, strength: int) -> int:
    """Lower the strength if the rest of the name says that the field is only about a secret; -1 rules it out."""
    if not lead[-1].isascii():
        return strength
    after = [word for word in words_of(suffix) if word not in _SAME] if suffix else []
    if not _ABOUT.isdisjoint(after):
        return -1
    name = _name(lead)
    last = name[-1] if name else ""
    if last.endswith(("bypass", "compass", "surpass", "trespass", "overpass", "underpass")) or lead.endswith(
        _NO_FIELDS
    ):
        return -1
    if (strength < 2 or last == "pass") and not _NOT_SECRET.isdisjoint(name[-3:-1]):
        return -1
    if after and last == "pw":
        return -1
    if after:
        return -1 if strength == 0 or suffix[0].islower() else min(strength, 1)
    return strength


def _name(lead: str) -> list[str]:
    return words_of(lead[max(lead.rfind(mark) for mark in "\n\"'=:,;(&?/") + 1 :])


def _is_stand_in(value: str) -> bool:
    words = words_of(value)
    if not words or len(value) > 64:
        return len(set(value)) < 2
    if words[0] in ("your", "insert", "replace", "enter") or words[-1] == "here" or "placeholder" in words:
        return wordiness(value) > 0.6
    if _MADE_UP().fullmatch(value) or value in ("string?", "str?"):
        return True
    return _STAND_INS.issuperset(words) and sum(map(str.isdigit, value)) < 2 and not _SYMBOL().search(value)


def _is_code(it: Candidate, lead: str) -> bool:
    expression = _EXPRESSION().fullmatch(it.value)
    if expression is None:
        return (
            it.value[0] in "([{"
            or _OPERATION().search(it.value) is not None
            or (it.value[-1] in "([{" and wordiness(it.value) > 0.6)
        )
    head, tail = expression["head"], expression["tail"]
    if head is None:
        return True
    if _TYPE().fullmatch(head) and (wordiness(head) > 0.3 or head.endswith("Key")) and len(head) < 48:
        return True
    if len(head) >= 16 and wordiness(head) < 0.4 and any(map(str.isdigit, head)):
        return False
    if tail[:1] in ("(", "[", "<"):
        return wordiness(head) > 0.5 or len(head) < 6 or head.islower() or head.isupper()
    if it.match["assigned"] == "=" and lead[-2:].isupper() and not _ENVIRONMENT().match(head) and it.after(1) != ",":
        return False  # A variable of the environment.
    digits = sum(map(str.isdigit, head))
    if any(mark in head for mark in (".", "->", "::")):
        return not digits or (wordiness(head) > 0.6 and not head[-2:].isdigit())
    spaced = (it.match["assigned"] or "").startswith(" ") or it.after(1) in (",", ")", ";")
    return ("_" in head or head[0] == "$") and (not digits or (spaced and wordiness(head) > 0.6))


def _is_unlike_a_word(value: str) -> bool:
    """Whether it mixes letters with digits or symbols, as a chosen password does."""
    if len(value) < 48:
        value = _TERM().sub("", value)
    has_letter = any(map(str.isalpha, value))
    return has_letter and (any(map(str.isdigit, value)) or _SYMBOL().search(value.rstrip("!?")) is not None)


def _in_prose(it: Candidate, lead: str, strength: int, quoted: bool) -> float:
    """After `password is` or just `password`, the next word is mostly not one."""
    value = it.value
    name = lead[max(lead.rfind(" "), lead.rfind("\n")) + 1 :]
    option = name.startswith("-") and not value.startswith("-")
    declared = lead[: -len(name) or None].endswith(("ENV ", "define ", "global ", "setx ", "setenv "))
    faint = _FAINT * ((option or declared) and strength > 0)
    if not quoted and lead[: -len(name) or None].endswith("#define "):  # Then it is a number or another macro.
        return 0.0
    if _is_stand_in(value) or (not quoted and (value[0] == "(" or _is_code(it, lead))):
        return faint
    if strength < 3:
        plain = len(value) >= 12 and value[0].isalnum() and "#" not in value and looks_random(value)
        return (_generated(value, lead, strength) if option or plain else 0.0) or faint
    if (option and not value.isupper()) or declared:
        return (_password(it, lead, quoted) if quoted or _is_unlike_a_word(value) else _DOUBTFUL) or faint
    if " " in value or (words_of(name)[-1:] in _SHORT_NAMES and not _TOLD().match(it.match["said"] or "")):
        return 0.0
    told = it.match["said"] is not None or not name.isascii()
    if value.isdigit():
        return told and len(value) >= 4
    if quoted and (told or name.isupper()):
        return len(value) >= 4 and value.lower() not in _PROSE
    if value.lower() in _COMMON_PASSWORDS:
        return told
    named = "-" in value and wordiness(value) > 0.4 and value.islower()  # As in `8-character` and `base64-encoded`.
    return len(value) >= 6 and _is_unlike_a_word(value) and not named and not _NUMBER().fullmatch(value)


def _password(it: Candidate, lead: str, quoted: bool) -> float:
    value, name = it.value, _name(lead)
    short_name = name in _SHORT_NAMES
    if name[-1:] == ["pass"] and not _is_short_for_password(it, name):
        return _DOUBTFUL
    if len(value) < 4 or (not value.isascii() and not _is_unlike_a_word(value)):
        return _DOUBTFUL
    if " " in value:
        words = words_of(value)
        phrase = value.islower() and _SENTENCE.isdisjoint(words) and _PROSE.isdisjoint(words) and 2 < len(words) < 9
        phrase = phrase and not short_name and value.replace(" ", "").isalnum()
        return 0.8 * (
            phrase or (len(words) < 8 and any(map(_is_unlike_a_word, value.split())) and wordiness(value) < 0.8)
        )
    if _NUMBER().fullmatch(value):
        return value.isdigit() and len(value) >= (6 if short_name else 4)
    if _is_unlike_a_word(value) or (len(value) >= 8 and looks_random(value) and not value.isupper()):
        return 1.0
    words = words_of(value)
    if _PROSE.issuperset(words) or (len(words) > 1 and not {"password", "pass", "pwd"}.isdisjoint(words)):
        return 0.0
    if it.match["paired"] is not None and not lead[-1].isupper():
        return 0.0
    if quoted:
        return _DOUBTFUL if value.isupper() and "_" in value else 0.8
    return 0.7 if _is_setting(it, lead) else _DOUBTFUL


def _is_short_for_password(it: Candidate, name: list[str]) -> bool:
    """`pass` is also a test's result and a step of a computation."""
    if it.match["assigned"] == " :":
        return False
    if (
        not _ACCOUNTS.isdisjoint(name)
        or name[-2:-1] in (["become"], ["sudo"], ["bind"])
        or _LOGIN().search(it.before(96).lower() + it.after(64).lower())
    ):
        return True
    generated = len(it.value) >= 8 and it.value.isalnum() and looks_random(it.value)
    chosen = _is_unlike_a_word(it.value) and (generated or not (it.value.islower() or it.value.isupper()))
    return chosen and not any(mark in it.value for mark in "_ ") and ("/" not in it.value or "@" in it.value)


def _is_setting(it: Candidate, lead: str) -> bool:
    """Whether an unquoted word is a setting's value, where it could also be a variable, a type or a sentence."""
    sign, following = it.match["assigned"] or "", it.after(2)
    ends = following[:1] in ("", "\n", "\r") or following in ("\\n", " #")
    if sign == "=":
        return ends or following[0] in ";&\"' "
    if it.value.lower() in _COMMON_PASSWORDS or it.value[-1] == "!" or not lead[-1].isascii():
        return True
    return ends and sign[0] == ":" and it.value.islower() and _LINE_START().search(lead) is not None


def _generated(value: str, lead: str, strength: int, in_code: bool = False) -> float:
    """Whether the value looks like something a service issued."""
    if " " in value or not value.isascii() or len(value) < (16, 8, 6)[strength]:
        return 0.0
    if _NUMBER().fullmatch(value) and not (strength == 2 and value.isdigit() and len(value) >= 10):
        return 0.0
    mixed = _is_unlike_a_word(value)
    random = (mixed or (len(value) >= 16 and value.isalnum())) and looks_random(value)
    random = random and (len(value) >= 16 or not (value.isupper() and "-" in value))  # Not `CRAM-MD5`.
    if _VARIABLE_NAME().fullmatch(value):
        return _DOUBTFUL
    if strength == 2:
        return 1.0 if random else 0.8 if (mixed and len(value) >= 8) or _LICENCE().fullmatch(value) else _DOUBTFUL
    if strength == 1:
        return 1.0 if random else 0.7 * (mixed and sum(map(str.isdigit, value)) >= 3 and not is_identifier(value))
    name = _name(lead)
    if _HEX().fullmatch(value):  # Under a plain `key`, that is an id or a hash.
        variable = len(name) > 1 and (lead[-4:].isupper() or (in_code and "_" in lead[-4:]))
        return 0.8 * (random and (variable or lead[-4:] in ("?key", "&key")))
    return 0.8 * (random and mixed and wordiness(value) < 0.5 and not any(mark in value for mark in ":,|"))
