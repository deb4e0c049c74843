"""Says early on that a build will be long, while another extractor can still be chosen."""

import logging
from dataclasses import dataclass

from whybase.ingest.links.extractors import EXTRACTORS

LONG_SECONDS = 3600


@dataclass
class Forecast:
    extractor: str
    workers: int
    _words: int = 0
    _is_told: bool = False

    def add(self, words: int, fraction: float | None) -> None:
        """Count words to extract from. They end at this fraction of the input, if that is known."""
        self._words += words
        total = self._words / (fraction or 1)
        if self._is_told or self._hours(self.extractor, total) * 3600 <= LONG_SECONDS:
            return
        self._is_told = True
        hours, fast_hours = self._hours(self.extractor, total), self._hours("fast", total)
        bound = "about" if fraction else "over"
        message = f"Reading the links will take {bound} {hours:,.1f} hours."
        if fast_hours < hours:
            message += f" --extractor fast finds a little less, in {bound} {fast_hours:,.1f}."
        logging.getLogger("whybase").warning(f"{message} It is safe to stop now and resume later.")

    def _hours(self, extractor: str, words: float) -> float:
        return words / EXTRACTORS[extractor].words_per_second / self.workers / 3600
