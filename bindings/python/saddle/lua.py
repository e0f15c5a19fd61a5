"""A game in Lua, given as text."""

from .errors import InputError
from .source import Openable, Source
from .texts import encode, shown


class Lua(Openable):
    """A script, as a .lua file would hold it. Its rules are compiled, so this is the fast way.

    `name` stands for the file in messages, and for the game if the script gives it no name.
    """

    def __init__(self, text: str, name: str = "script") -> None:
        if not isinstance(text, str) or not isinstance(name, str):
            raise InputError(f"Lua takes a script's text and a name, not {shown((text, name))}")
        self.text = text
        self.name = name

    def _source(self) -> Source:
        return Source(encode(self.name), encode(self.text), "lua")
