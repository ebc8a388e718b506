"""How a script speaks to its listener. Each function gives the places of the words that count."""

import re
from collections.abc import Sequence

from modeling.sentiment.words import Word, tokens

YOU = re.compile(r"you(?:'\w+|rs?|rself|rselves)?")
ACTION = re.compile(
    r"(?:apply|ask|book|browse|buy|call|check|claim|click|come|contact|dial|discover|donate"
    r"|download|email|find|follow|get|grab|hurry|join|order|phone|register|reserve|ring|search"
    r"|shop|start|subscribe|switch|text|try|visit|vote)\b"
    r"|(?:go|head) (?:to|online|down|over)\b|(?:stop|drop|pop) (?:by|in|into)\b|pick up\b"
    r"|sign up\b|log on\b|tune in\b|learn more\b|save now\b|don't miss\b"
)
LEAD_INS = {"so", "and", "or", "then", "now", "just", "simply", "please"}


def questions(words: Sequence[Word]) -> list[int]:
    return [at for at, word in enumerate(words) if "?" in word.text]


def direct_address(words: Sequence[Word]) -> list[int]:
    return [at for at, word in enumerate(words) if any(map(YOU.fullmatch, tokens(word.text)))]


def calls_to_action(words: Sequence[Word]) -> list[int]:
    """Verbs of action with no subject before them, which makes them commands."""
    found, opening = [], True
    for at, word in enumerate(words):
        # A recogniser may leave out a full stop, and still give the next word its capital.
        opening |= word.text.istitle()
        if opening and ACTION.match(" ".join(each.text for each in words[at : at + 2]).lower()):
            found.append(at)
        leads_in = word.text.lower() in LEAD_INS and (opening or word.text in ("so", "or"))
        opening = leads_in or word.text[-1] in ",.;:!?"
    return found
