"""The classifier's file: a line of JSON, then the arrays that it lists. They are used where they lie, with no copy."""

import json
import math
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from agentsec_core.errors import ConfigError
from agentsec_core.limits import MAX_ASSET_BYTES
from agentsec_core.scanner.prompt.meanings import MeaningWeights
from agentsec_core.scanner.prompt.slots import BITMAP_BYTES
from agentsec_core.scanner.prompt.wording import WordingWeights

FORMAT = 2
_ALIGNMENT = 16


class Model(NamedTuple):
    concepts: Sequence[str]
    warn: Sequence[float]
    deny: Sequence[float]
    """With `warn`, a threshold for each head."""
    wording: WordingWeights
    meanings: MeaningWeights | None

    def pack(self) -> bytes:
        weights: list[Any] = [*self.wording, *(self.meanings or ())]
        arrays = [it.astype(it.dtype.newbyteorder("<")) for it in weights]
        header = {"format": FORMAT, "concepts": self.concepts, "warn": self.warn, "deny": self.deny}
        line = json.dumps(header | {"arrays": [(it.dtype.str, it.shape) for it in arrays]}).encode()
        parts = [line.ljust(_padded(len(line) + 1) - 1) + b"\n"]
        return b"".join(parts + [it.tobytes().ljust(_padded(it.nbytes), b"\0") for it in arrays])

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        """Raises `ValueError`, `KeyError` or `TypeError` if this is no model."""
        offset = data.index(b"\n") + 1
        header = json.loads(data[:offset])
        if header["format"] == 1:
            return cls(header["concepts"], header["warn"], header["deny"], _first_format(header, data[offset:]), None)
        if header["format"] != FORMAT:
            raise ConfigError(f"the prompt classifier has format {header['format']}, and needs another agent-sec")
        arrays: list[NDArray[Any]] = []
        for kind, shape in header["arrays"]:
            arrays.append(np.frombuffer(data, kind, math.prod(shape), offset).reshape(shape))
            offset += _padded(arrays[-1].nbytes)
        split = len(WordingWeights._fields)
        meanings = MeaningWeights(*arrays[split:]) if arrays[split:] else None
        return cls(header["concepts"], header["warn"], header["deny"], WordingWeights(*arrays[:split]), meanings)


def _padded(size: int) -> int:
    return size + -size % _ALIGNMENT


def _first_format(header: dict[str, Any], packed: bytes) -> WordingWeights:
    """It has one network, whose bitmap and vectors are deflated and whose other weights are in the header."""
    try:
        body = zlib.decompressobj().decompress(packed, 4 * MAX_ASSET_BYTES)
    except zlib.error as error:
        raise ValueError(error) from None
    present = np.packbits(np.unpackbits(np.frombuffer(body, np.uint8, BITMAP_BYTES)), bitorder="little")
    width = len(header["bias"])
    vectors = np.frombuffer(bytes(width) + body[BITMAP_BYTES:], np.int8).reshape(-1, width)
    rest = (np.array(header[name], np.float32) for name in ("scale", "bias", "heads", "offsets"))
    return WordingWeights(present, vectors, *rest)
