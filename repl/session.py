"""What lasts from one command to the next: the open file, and the last answer's evidence."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from rich.console import RenderableType

from whybase.answers.questions.command_lines import quoted
from whybase.errors import WhybaseError
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.output import terminal
from whybase.repl.output.result import Result

# Ten sentences with their sources fill a terminal of ordinary height.
PAGE_BLOCKS = 10
NO_SQL = (
    "--sql shows the queries of `choose` and `relate`. Other answers match words in Python, so no "
    "one query gives their rows. The views document_causes and causal_links hold what they count."
)


class Session:
    def __init__(self) -> None:
        self.path: Path | None = None  # None is the starter
        self.in_repl = False  # typed or piped
        self.at_prompt = False  # typed
        self.finished = False
        self._open: dict[Path | None, KnowledgeBase] = {}
        self._answer: Result | None = None
        self._row: int | None = None
        self._sql = False
        self._unseen: Iterator[RenderableType] | None = None

    def knowledge_base(self, path: Path | None = None) -> KnowledgeBase:
        """The file named by one command's -k, or else the session's."""
        path = path or self.path
        if path not in self._open:
            self._open[path] = KnowledgeBase.open(path)
        return self._open[path]

    def line_for(self, command: str, file: Path | None) -> str:
        """What to type, here, to run a command on a file."""
        named = f"-k {quoted(str(file))}" if file else ""
        if self.in_repl:
            return command if file == self.path else f"{command} {named}"
        return " ".join(filter(None, ["whybase", named, command]))

    def switch(self, path: Path | None) -> None:
        previous, self.path = self.path, path
        self.close()
        try:
            self.knowledge_base()
        except WhybaseError:
            # The rest of a script must fail too, not answer from the wrong file.
            if self.at_prompt:
                self.path = previous
            raise

    def close(self) -> None:
        self._answer = self._unseen = None
        while self._open:
            self._open.popitem()[1].close()

    def remember(self, answer: Result | None) -> None:
        self._answer, self._unseen = answer, None

    def why(
        self, row: int | None, *, sql: bool = False, everything: bool = False, stderr: bool = False
    ) -> None:
        """Show the evidence for the last answer. Asking for the same row again turns the page."""
        if self._answer is None or self._answer.why is None:
            raise WhybaseError(
                "There is no answer to explain. In the REPL, ask a question first; "
                "on the command line, add --why to the question."
            )
        explain = self._answer.sql if sql else self._answer.why
        if explain is None:
            raise WhybaseError(NO_SQL)
        if self._unseen is None or (row, sql) != (self._row, self._sql) or everything:
            self._row, self._sql, self._unseen = row, sql, iter(explain(row))
        blocks, self._unseen = self._unseen, None
        for block in islice(blocks, None if everything else PAGE_BLOCKS):
            terminal.show(block, stderr=stderr)
        if following := list(islice(blocks, 1)):
            self._unseen = chain(following, blocks)
            terminal.note("Type `more` for the next page.")

    def more(self) -> None:
        if self._unseen is None:
            raise WhybaseError("There is no more to show. `more` turns the pages of `why`.")
        self.why(self._row, sql=self._sql)
