"""Generated texts for the benchmarks of `scan_pii`: logs that hold nothing sensitive, near misses, hostile input."""

import datetime
import json
import random
import uuid

from stdnum import iban, luhn
from stdnum.cn import ric


def log(size, seed=0):
    """Number-heavy lines in six common layouts: times, ids, hashes, sizes and private addresses."""
    chance = random.Random(seed)
    moment = datetime.datetime(2025, 3, 1, tzinfo=datetime.UTC)

    def digits(count):
        return chance.randrange(10 ** (count - 1), 10**count)

    def hexes(count):
        return f"{chance.getrandbits(count * 4):0{count}x}"

    def address():
        return f"{chance.choice(['10.12', '172.18', '192.168'])}.{chance.randrange(256)}.{chance.randrange(1, 255)}"

    def event():
        fields = {"ts": int(moment.timestamp() * 1000), "level": "info", "trace_id": hexes(32), "order": digits(16)}
        return json.dumps(fields | {"latency_ms": round(chance.random() * 900, 3), "tokens": digits(4)})

    layouts = (
        lambda: (
            f'{address()} - - [{moment:%d/%b/%Y:%H:%M:%S} +0000] "GET /api/v2/items/{digits(8)}?page={digits(2)} '
            f'HTTP/1.1" 200 {digits(5)} "-" "Mozilla/5.0 Chrome/121.0.{digits(4)}.{digits(2)}"'
        ),
        lambda: (
            f"{moment.isoformat()} INFO worker-{digits(2)} request={uuid.UUID(hexes(32))} user_id={digits(9)} "
            f"bytes={digits(chance.randint(5, 12))} took={chance.random():.6f}"
        ),
        event,
        lambda: f"{moment:%b %d %H:%M:%S} node{digits(1)} kernel: [{digits(6)}.{digits(6)}] page 0x{hexes(16)} freed",
        lambda: f"{moment:%y%m%d %H%M%S} {digits(3)} INFO block blk_{digits(19)} size {digits(8)} from /{address()}",
        lambda: f"{moment:%Y-%m-%d %H:%M:%S,%f} step {digits(6)} loss {chance.random():.8f} commit {hexes(40)}",
    )
    lines, length = [], 0
    while length < size:
        moment += datetime.timedelta(microseconds=chance.randrange(900_000))
        lines.append(chance.choice(layouts)())
        length += len(lines[-1]) + 1
    return "\n".join(lines)


def near_misses(count, seed=0):
    """`(kind, text)` for values with a wrong check digit or length, bare and behind their usual label."""
    chance = random.Random(seed)

    def digits(length):
        return "".join(chance.choices("0123456789", k=length))

    def wrong(check):
        return chance.choice([digit for digit in "0123456789" if digit != check])

    def card():
        start = chance.choice(["4", "51", "55", "6011", "62"])
        body = start + digits(15 - len(start))
        number = chance.choice([body + wrong(luhn.calc_check_digit(body)), body[:-1], body + digits(5)])
        return chance.choice([number, " ".join(number[at : at + 4] for at in range(0, len(number), 4))])

    def account():
        country, length = chance.choice([("DE", 18), ("ES", 20), ("FR", 23), ("AT", 16)])
        body = digits(length)
        check = iban.calc_check_digits(f"{country}00{body}")
        number = chance.choice([f"{country}{check[0]}{wrong(check[1])}{body}", f"{country}{check}{body[:-1]}"])
        return chance.choice([number, iban.format(number)])

    def resident():
        body = f"110105{chance.randint(1950, 2005)}{chance.randint(1, 12):02}{chance.randint(1, 28):02}{digits(3)}"
        return chance.choice([body + wrong(ric.calc_check_digit(body + "0")), body])

    def letters(length):
        return "".join(chance.choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", k=length))

    kinds = {
        "card": (["My card is ", "银行卡号"], card),
        "IBAN": (["IBAN: ", "Pay into account "], account),
        "Chinese id": (["身份证号", "ID number "], resident),
        "US SSN": (["SSN: "], lambda: chance.choice(["000-12-", "666-34-", "536-00-", "536-90-1"]) + digits(4)),
        "Chinese phone": (["电话", "Phone: "], lambda: "138" + digits(chance.choice([7, 9]))),
        "phone": (["Phone: ", "Call "], lambda: chance.choice(["+1 415 555 ", "+44 20 7946 "]) + digits(3)),
        "IP address": (["IP address "], lambda: f"93.{chance.randint(256, 999)}.4.{chance.randint(1, 254)}"),
        "key": (["Found "], lambda: chance.choice(["AKIA" + letters(15), "ghp_" + letters(30), "AIza" + letters(31)])),
    }
    for kind, (labels, value) in kinds.items():
        for _ in range(count):
            yield kind, f"{chance.choice([*labels, 'It was '])}{value()}."


# Each is repeated to fill a text. They aim at the patterns with the longest reach and at the decoding.
HOSTILE = (
    *("password=", 'password="', "password is ", "key:a1", "token", "密码", "a@", "a@b.", "1", "1 ", "1-", "1.", "+1"),
    *("4111 ", "card 1", "phone ", "电话1", "sk-", "sk-a", "eyJ", "eyJhbGci.", "Bearer ", "://a:", "://a:b@", "echo "),
    *(
        "mysql ",
        "-----BEGIN PRIVATE KEY-----",
        '"kty":',
        "Cookie:",
        "AKIA",
        "DE89 ",
        "abcd:",
        "%41",
        "%25",
        "１",
        "\\n1",
    ),
    *("QUJD", "QUJDQUJDQUJDQUJD ", "PuTTY-User-Key-File-", "\x1b[m", "a\u200b", "bob@example.com ", " -u a:"),
    *("mnemonic abc ", "getConnection(a,", "jwt.sign({", "://a:b/", "DL ", "password you "),
    *("pw,", "pw,(", "(pw,", "pw,pw\n", "ssn\tid\n\n", "phone,tel\n1234567,1234567\n", '"pw","\n', "(pw) values "),
    *("|pw|" + " " * 200, "a1b2c3 is my ", "1 is the key ", "phone 555 0123, ", "a [at] ", "login: a / ", "a:5432:"),
)
