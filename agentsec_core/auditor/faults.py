"""Decides what is wrong with a run of records. It touches neither disk nor database."""

from collections.abc import Callable

from agentsec_core.auditor.chain import Link, next_hash, parse_line
from agentsec_core.auditor.records import Record

MOST_FAULTS = 100
_NEARBY = 16

Fault = tuple[str, int, int, str]
"""Its kind, the first and last record that it affects, and a remark."""


class Walk:
    """Follows a chain from the record `seq`, whose hash is known or else None.

    With `sealed`, the owner's test, each fault is pinned to its record. Without it, hashes alone are followed.
    """

    def __init__(self, sealed: Callable[[Link], bool] | None, seq: int, hash_: bytes | None) -> None:
        self.seq = seq
        self.hash = hash_
        self.count = 0
        self.faults: list[Fault] = []
        self._sealed = sealed

    def step(self, link: Link) -> bool:
        """Take the next record, and say whether its body can be believed."""
        self.count += 1
        follows = link.seq == self.seq + 1
        linked = not follows or self.hash is None or link.hash == next_hash(self.hash, link.seq, link.body)
        genuine = self._sealed(link) if self._sealed else linked
        if link.seq <= self.seq:
            self._out_of_order(link.seq, genuine)
            return False
        if not follows:
            self.fault("deleted", self.seq + 1, link.seq - 1)
        if not genuine:
            self._not_genuine(link)
        elif not linked:
            self.fault("replaced", link.seq, remark="it continues another history than the record before it")
        self.seq, self.hash = link.seq, link.hash if genuine else None
        return genuine

    def step_line(self, line: bytes) -> Link | None:
        """`step` for a line of a file. Returns the record if it can be believed."""
        link = parse_line(line)
        if link is None:
            self.count += 1
            self.fault("edited", self.seq + 1, remark="a line here is not a record")
            self.seq, self.hash = self.seq + 1, None
        return link if link and self.step(link) else None

    def read(self, seq: int, record: Record) -> None:
        """Take note of a break that a writer met and put on record."""
        if record.get("event_type") == "audit_break" and "origin" not in record:  # Not another machine's.
            self.fault("break", seq, remark=str(record["details"]["result"].get("reason", "")))

    def end(self, seq: int, hash_: str, witness: str) -> None:
        """Hold the walk so far against someone who saw that record `seq` had this hash."""
        if seq > self.seq:
            self.fault("cut", self.seq + 1, seq, f"{witness} has seen record {seq}")
        elif seq == self.seq and self.hash is not None and self.hash.hex() != hash_:
            self.fault("replaced", seq, remark=f"{witness} saw another history up to here")

    def fault(self, kind: str, first: int, last: int | None = None, remark: str = "") -> None:
        last = first if last is None else last
        if self.faults and (self.faults[-1][0], self.faults[-1][2] + 1, self.faults[-1][3]) == (kind, first, remark):
            first = self.faults.pop()[1]
        if len(self.faults) < MOST_FAULTS:
            self.faults.append((kind, first, last, remark))

    def _not_genuine(self, link: Link) -> None:
        if self._sealed and len(self.faults) < MOST_FAULTS:
            for seq in range(max(link.seq - _NEARBY, 1), min(link.seq + _NEARBY + 1, 1 << 63)):
                if self._sealed(link._replace(seq=seq)):
                    return self.fault("reordered", link.seq, remark=f"it was written as record {seq}")
        return self.fault("edited", link.seq)

    def _out_of_order(self, seq: int, genuine: bool) -> None:
        """A record that seemed to be missing may only have come late."""
        for place, (kind, first, last, _) in enumerate(self.faults):
            if genuine and kind == "deleted" and first <= seq <= last:
                rest = [(first, seq - 1), (seq + 1, last)]
                self.faults[place : place + 1] = [(kind, low, high, "") for low, high in rest if low <= high]
        self.fault("reordered" if genuine else "edited", seq, remark=f"it comes after record {self.seq}")
