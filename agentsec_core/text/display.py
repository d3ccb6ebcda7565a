"""Makes text safe to print."""


def printable(text: str) -> str:
    """Spell out whatever a terminal would act on or hide."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)
