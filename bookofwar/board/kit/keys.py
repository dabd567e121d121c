"""The names of keys, on any keyboard."""

import pygame

_RENAMED = {"return": "Enter", "escape": "Esc", "=": "+"}
_SIGNS = frozenset("[],.+-")
# A key that bears nothing we know, such as a Cyrillic letter, stands for the American key in its place.
_BY_PLACE = {getattr(pygame, f"KSCAN_{sign}"): sign for sign in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"} | {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "+",
}
# With text input off, SDL does not say what a key would type. These are the German and French ways to our signs.
_WITH_ALT = {"8": "[", "9": "]", "5": "[", "6": "]", ")": "]"}
_FRENCH_PERIOD = (";", pygame.KSCAN_COMMA)
_RUSSIAN_COMMA = (".", pygame.KSCAN_SLASH)


def holds_ctrl(modifiers: int) -> bool:
    """The Command key counts as Ctrl. AltGr, which Windows may report as Ctrl and Alt, does not."""
    return bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not modifiers & pygame.KMOD_RALT


def key_name(event: pygame.Event) -> str:
    """As the help writes it: `Enter`, `R`, `[`, `Ctrl+Z`, `Shift+Tab`."""
    name = _unmodified(event)
    if holds_ctrl(event.mod):
        return f"Ctrl+{name}"
    return f"Shift+{name}" if event.mod & pygame.KMOD_SHIFT and name == "Tab" else name


def _unmodified(event: pygame.Event) -> str:
    label, place, typed = pygame.key.name(event.key), getattr(event, "scancode", 0), getattr(event, "unicode", "")
    label = label[1:-1] if len(label) == 3 and label[0] == "[" else label  # the keypad
    if event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE) and label in _WITH_ALT:
        return _WITH_ALT[label]
    if (label, place) == _RUSSIAN_COMMA and event.mod & pygame.KMOD_SHIFT:
        return ","
    if (label, place) == _FRENCH_PERIOD:
        return "."
    if typed in _SIGNS:
        return typed
    known = label in _SIGNS or label in _RENAMED or (label.isascii() and label[:1].isalnum())
    return _RENAMED.get(label, label.title()) if known or place not in _BY_PLACE else _BY_PLACE[place]
