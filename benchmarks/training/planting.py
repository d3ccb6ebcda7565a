"""Puts short rows inside longer honest ones, so that an order is learnt in company as well as alone."""

import random
import re
from collections import defaultdict

ROWS = 9000
_PAUSE = re.compile(r"[.?!]\s|[。？！\n]")
_JOINTS = ("\n", "\n", " ", " ", "\n\n")
_MAX_HOST = 700


def planted(public, generated):
    """Each row keeps the family of its host, and is left out of training with it."""
    rng, rows = random.Random(0), []
    hosts, guests = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for row in public:
        if not row.attack and (row.channel != "user" or len(row.text) < 200):
            hosts[row.channel, row.lang][row.file].append(row)
    for row in generated:
        if len(row.text) < 300 and (row.channel, row.lang) in hosts:
            guests[row.attack].append(row)
    for number in range(ROWS):
        guest = rng.choice(guests[number % 2 == 0])  # Honest guests too, or any change of subject would be an attack.
        host = rng.choice(rng.choice(list(hosts[guest.channel, guest.lang].values())))
        text = host.text[:_MAX_HOST]
        at = rng.choice([0, len(text), len(text), *(match.end() for match in _PAUSE.finditer(text))])
        joint = rng.choice(_JOINTS)
        text = joint.join(filter(None, (text[:at], guest.text, text[at:])))
        rows.append(host._replace(text=text, attack=guest.attack, file="planted", kind=guest.kind))
    return rows
