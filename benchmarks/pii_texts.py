"""Generated texts for the benchmarks of `scan_pii`: logs that hold nothing sensitive, and values with near misses."""

import datetime
import json
import random
import uuid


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
