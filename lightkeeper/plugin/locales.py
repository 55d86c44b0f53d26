"""Messages that each reader gets in their own language."""

from collections.abc import Mapping
from string import Formatter

from lightkeeper.plugin.players import DEFAULT_LOCALE
from lightkeeper.plugin.port import Sender
from lightkeeper.values.errors import InvalidArgumentError


class LocaleMessage:
    """One message, by locale, with `{name}` fields as in `str.format`.

    A reader gets their own locale, or else another of the same language, or else `default`.
    """

    def __init__(self, key: str, texts: Mapping[str, str], *, default: str = DEFAULT_LOCALE) -> None:
        self.key = key
        self._texts = {_canonical(locale): text for locale, text in texts.items()}
        self._default = _canonical(default)
        if self._default not in self._texts:
            raise InvalidArgumentError(f"the message {key!r} has no text in its default locale, {default}")
        # Checked now, or a translator's mistake would show only when a reader of that language joins.
        self._fields = self._fields_of(self._default)
        for locale in self._texts:
            if unknown := self._fields_of(locale) - self._fields:
                raise InvalidArgumentError(
                    f"the message {key!r} has {sorted(unknown)} in {locale}, but not in {default}"
                )

    def text_for(self, reader: Sender, /, **values: object) -> str:
        """The text in the reader's language. A value is never read as a template."""
        if missing := self._fields - values.keys():
            raise InvalidArgumentError(f"the message {self.key!r} needs a value for {', '.join(sorted(missing))}")
        locale = _canonical(reader.locale())
        related = [each for each in self._texts if each.partition("_")[0] == locale.partition("_")[0]]
        best = next((each for each in (locale, self._default, *related) if each in related), self._default)
        return self._texts[best].format(**values)

    def send(self, reader: Sender, /, **values: object) -> None:
        """Send the message to `reader` in their language, with `values` filled into its fields."""
        reader.send_message(self.text_for(reader, **values))

    def _fields_of(self, locale: str) -> set[str]:
        problem = f"the {locale} text of the message {self.key!r} must write fields as {{name}}, and a brace twice"
        try:
            fields = {name for _, name, _, _ in Formatter().parse(self._texts[locale]) if name is not None}
        except ValueError as error:
            raise InvalidArgumentError(f"{problem}: {error}") from None
        if not all(name.isidentifier() for name in fields):
            raise InvalidArgumentError(problem)
        return fields


def _canonical(locale: str) -> str:
    return locale.lower().replace("-", "_")
