"""One tensor's value in a line, with the counts that explain most NaNs."""

from typing import NamedTuple

import numpy as np


class Summary(NamedTuple):
    shape: tuple[int, ...]
    nans: int
    infs: int
    zeros: int
    negatives: int
    # Of the finite elements, if there are any.
    least: float | None
    greatest: float | None
    infinities: tuple[float, ...]

    @classmethod
    def of(cls, value: np.ndarray) -> "Summary":
        array = np.asarray(value, np.float64)
        finite, infinite = array[np.isfinite(array)], array[np.isinf(array)]
        return cls(
            array.shape,
            int(np.isnan(array).sum()),
            infinite.size,
            int((finite == 0).sum()),
            int((finite < 0).sum()),
            float(finite.min()) if finite.size else None,
            float(finite.max()) if finite.size else None,
            tuple(np.unique(infinite).tolist()),
        )

    def __str__(self) -> str:
        if not self.shape:
            return "NaN" if self.nans else f"{self.infinities[0] if self.infs else self.least:g}"
        parts = [f"shape {list(self.shape)}"]
        if self.least is not None:
            parts.append(
                f"all {self.least:g}" if self.least == self.greatest else f"from {self.least:g} to {self.greatest:g}"
            )
        infinite = " or ".join(map(str, self.infinities))
        counts = (self.nans, "NaN"), (self.infs, infinite), (self.zeros, "zero"), (self.negatives, "negative")
        return ", ".join([*parts, *(f"{count} {what}" for count, what in counts if count)])
