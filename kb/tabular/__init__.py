"""Results as rows: for `--csv`, for a notebook to draw, and for pandas."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from whybase.tabular.frames import data_frame
from whybase.tabular.notebook import Block, Heading, as_html
from whybase.tabular.rows import Rows

if TYPE_CHECKING:
    import pandas

__all__ = ["Block", "Heading", "Rows", "Tabular"]


class Tabular(ABC):
    """A result that gives its `rows`, and so draws itself in a notebook and converts to pandas."""

    @abstractmethod
    def rows(self) -> Rows:
        """The result as one flat table."""

    def to_pandas(self) -> "pandas.DataFrame":
        """The same table as a DataFrame. It needs pandas."""
        return data_frame(self.rows())

    def _blocks(self) -> Iterable[Block]:
        """What a notebook shows above the result's notes."""
        return [self.rows()]

    def _repr_html_(self) -> str:
        return as_html([*self._blocks(), *getattr(self, "notes", ())])
