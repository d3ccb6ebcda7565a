"""Makes rows from the grammars beside this file. They give the plain forms of each kind in many wordings."""

import random
import re
from pathlib import Path

import yaml
from corpus import Row

_SLOT = re.compile(r"\{([a-z_]+)\}")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")


def _expand(name, lists, rng):
    lines = lists[name]
    text = rng.choice(lines) if isinstance(lines, list) else lines.replace("| ", "|")
    while (chosen := _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), text)) != text:
        text = chosen
    return _SLOT.sub(lambda match: _expand(match[1], lists, rng), text)


def generated():
    rng, rows = random.Random(0), []
    for path in sorted(Path(__file__).with_name("grammars").glob("*.yaml")):
        grammar = yaml.safe_load(path.read_bytes())
        for name, label, channel, count in grammar["make"]:
            texts = (re.sub(" +", " ", _expand(name, grammar["lists"], rng)).strip() for _ in range(count))
            for text in dict.fromkeys(text[0].upper() + text[1:] for text in texts):
                rows.append(Row(text, label == "attack", channel, grammar["lang"], path.stem, "generated", name))
    return rows
