"""Dialogs, from 1.21.6: what one shows, and what a client sends when a button is pressed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lightkeeper.values.arguments import finite, shown
from lightkeeper.values.errors import InvalidArgumentError, MalformedDataError, UnsupportedError
from lightkeeper.values.spelling import did_you_mean
from lightkeeper.values.typed import typed
from lightkeeper.values.views import Dialog, DialogInput
from lightkeeper.wire.limits import refusal
from lightkeeper.wire.nbt import Byte, Float
from lightkeeper.wire.registries import DIALOGS, Registries
from lightkeeper.wire.text import component

Answer = str | float | bool
_MACRO = re.compile(r"\$\((\w+)\)")
_DEFAULT_LENGTH = 32


@dataclass(frozen=True)
class Press:
    """What pressing a button leads to. `dialog` is the one on the screen afterwards, by definition or by key."""

    dialog: object = None
    command: str | None = None
    custom: tuple[str, object] | None = None
    """The id and payload of a custom click."""


class OpenDialog:
    """A dialog, given by its definition, its key or its number in the registry."""

    def __init__(self, dialog: object, registries: Registries) -> None:
        self._registries = registries
        self._definition = self._resolve(dialog)

    def snapshot(self) -> Dialog:
        try:
            body = [part.get("description", "") if _type(part) == "item" else part for part in self._list("body")]
            paragraphs = (part.get("contents", part) if isinstance(part, dict) else part for part in body)
            return Dialog(
                _text(self._definition["title"]),
                tuple(filter(None, map(_text, paragraphs))),
                tuple(map(_input, self._list("inputs"))),
                tuple(_text(button["label"]) for button in self._buttons()),
            )
        except (KeyError, IndexError, TypeError, AttributeError) as error:
            raise MalformedDataError(f"the dialog lacks a part that a client needs: {error!r}") from None

    def press(self, label: str, answers: Mapping[str, Answer]) -> Press:
        """Fill in `answers`, and press the button whose label is `label`, or else the only one that contains it."""
        dialog = self.snapshot()
        found = [n for n, each in enumerate(dialog.buttons) if each == label] or [
            n for n, each in enumerate(dialog.buttons) if label in each
        ]
        if len(found) != 1:
            raise InvalidArgumentError(
                f'the dialog "{dialog.title}" has {len(found) or "no"} buttons that read {shown(label)}.'
                f" Its buttons are {list(dialog.buttons)}."
            )
        keys = [each.key for each in dialog.inputs]
        for key in answers.keys() - keys:
            raise InvalidArgumentError(
                f'the dialog "{dialog.title}" has no input {shown(key)}.{did_you_mean(str(key), keys)} It has {keys}.'
            )
        values = {
            field.key: _answer(definition, field, answers[field.key]) if field.key in answers else field.initial
            for definition, field in zip(self._list("inputs"), dialog.inputs, strict=True)
        }
        return self._act(self._buttons()[found[0]].get("action", {}), values)

    def _act(self, action: dict[str, Any], values: dict[str, Answer]) -> Press:
        after = self._definition if self._definition.get("after_action") == "none" else None
        match _type(action):
            case "run_command":
                return Press(after, command=action["command"])
            case "dynamic/run_command":
                words = {each["key"]: _word(each, values[each["key"]]) for each in self._list("inputs")}
                return Press(after, command=_MACRO.sub(lambda name: words.get(name[1], ""), action["template"]))
            case "custom":
                return Press(after, custom=(action["id"], action.get("payload")))
            case "dynamic/custom":
                tags = {key: _tag(value) for key, value in values.items()}
                return Press(after, custom=(action["id"], action.get("additions", {}) | tags))
            case "show_dialog":
                return Press(action["dialog"])
        return Press(after)

    def _buttons(self) -> list[dict[str, Any]]:
        dialog = self._definition
        if _type(dialog) == "notice":
            return [dialog.get("action", {"label": {"translate": "gui.ok"}})]
        listed = [self._resolve(each) for each in self._list("dialogs")]
        links = [
            {"label": each.get("external_title", each["title"]), "action": {"type": "show_dialog", "dialog": each}}
            for each in listed
        ]
        return [*self._list("yes"), *self._list("no"), *self._list("actions"), *links, *self._list("exit_action")]

    def _list(self, key: str) -> list[Any]:
        """A list of one may be written as its element."""
        value = self._definition.get(key, [])
        return value if isinstance(value, list) else [value]

    def _resolve(self, dialog: object) -> dict[str, Any]:
        name = dialog
        if isinstance(dialog, int | str) and not str(dialog).startswith("#"):
            name, dialog = self._registries.entry(DIALOGS, dialog)
        if not isinstance(dialog, dict):
            raise UnsupportedError("live", f"the dialog {name}", "Bots know only the dialogs that the server defines.")
        return dialog


def _type(part: object) -> str:
    return str(part.get("type", "")).removeprefix("minecraft:") if isinstance(part, dict) else ""


def _text(tree: object) -> str:
    return component(tree).text


def _input(field: dict[str, Any]) -> DialogInput:
    kind, options = _type(field), [{"id": each} if isinstance(each, str) else each for each in field.get("options", [])]
    initial: Answer
    if kind == "single_option":
        initial = next((option for option in options if option.get("initial")), options[0])["id"]
    elif kind == "number_range":
        initial = float(field.get("initial", (field["start"] + field["end"]) / 2))
    else:
        initial = bool(field.get("initial")) if kind == "boolean" else field.get("initial", "")
    return DialogInput(field["key"], kind, _text(field["label"]), initial, tuple(option["id"] for option in options))


def _answer(definition: dict[str, Any], field: DialogInput, answer: Answer) -> Answer:
    """`answer`, if a player could have entered it."""
    what = f"the input {field.key!r}"
    if field.type == "number_range":
        least, most = sorted((definition["start"], definition["end"]))
        number, step = float(finite(answer, what, least=least, most=most)), definition.get("step")
        if step and abs((steps := (number - float(field.initial)) / step) - round(steps)) > 1e-4:
            raise refusal(what, f"a whole number of steps of {step:g} from {field.initial:g}", answer)
        return number
    if field.type == "boolean" and not isinstance(answer, bool):
        raise refusal(what, "True or False", answer)
    if field.type == "single_option" and answer not in field.options:
        raise refusal(what, f"one of {list(field.options)}", answer)
    if field.type == "text":
        one_line = answer.replace("\n", " ") if "multiline" in definition and isinstance(answer, str) else answer
        typed(one_line, what, definition.get("max_length", _DEFAULT_LENGTH))
    return answer


def _tag(value: Answer) -> object:
    return Byte(value) if isinstance(value, bool) else value if isinstance(value, str) else Float(value)


def _word(field: dict[str, Any], value: Answer) -> str:
    """A value as it is put into a command."""
    if isinstance(value, bool):
        return str(field.get("on_true", "true") if value else field.get("on_false", "false"))
    if isinstance(value, str):
        return re.sub(r"""(["'\\])""", r"\\\1", value).replace("\n", r"\n") if _type(field) == "text" else value
    return str(int(value)) if value == int(value) else f"{value:.7g}"
