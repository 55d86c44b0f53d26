"""Which of the tests that were found will run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .catalog import Entry
from .loading import UsageError, is_stand_in


class Shard(NamedTuple):
    number: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Selection:
    """A test must pass every kind of condition. Within a kind, any one value is enough to keep it, or to drop it."""

    files: Sequence[re.Pattern[str]] = ()
    no_files: Sequence[re.Pattern[str]] = ()
    filters: Sequence[re.Pattern[str]] = ()
    no_filters: Sequence[re.Pattern[str]] = ()
    tags: Sequence[str] = ()
    no_tags: Sequence[str] = ()
    shard: Shard | None = None

    def apply(self, entries: Sequence[Entry]) -> list[Entry]:
        """Raises UsageError for a tag that no test has.

        A module that did not load may hold any name or tag, so only its path can leave it out.
        """
        self._check_tags(entries)
        in_files = [entry for entry in entries if _passes(entry.file, self.files, self.no_files)]
        modules = [entry for entry in in_files if is_stand_in(entry.test)]
        tests = [entry for entry in in_files if not is_stand_in(entry.test) and self._wants(entry)]
        return modules + (tests[self.shard.number - 1 :: self.shard.total] if self.shard else tests)

    def _wants(self, entry: Entry) -> bool:
        tagged = not self.tags or not entry.tags.isdisjoint(self.tags)
        return tagged and entry.tags.isdisjoint(self.no_tags) and _passes(entry.name, self.filters, self.no_filters)

    def _check_tags(self, entries: Sequence[Entry]) -> None:
        known = {tag for entry in entries for tag in entry.tags}
        for tag in (*self.tags, *self.no_tags):
            if tag not in known:
                advice = f"The tags are: {', '.join(sorted(known))}." if known else "No test here has a tag."
                if unloaded := [entry.name for entry in entries if is_stand_in(entry.test)]:
                    advice += f" These modules did not load: {', '.join(unloaded)}."
                raise UsageError(f"unknown tag {tag!r}. {advice}")


def _passes(text: str, wanted: Sequence[re.Pattern[str]], unwanted: Sequence[re.Pattern[str]]) -> bool:
    return (not wanted or any(each.search(text) for each in wanted)) and not any(each.search(text) for each in unwanted)
