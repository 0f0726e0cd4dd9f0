"""Words in any script, including those that put no spaces between them."""

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
# A letter, mark or digit of a script whose words stand between spaces.
LETTER = rf"[^\W{UNSPACED}]"
# A number or a spaced word. Chinese text has only the few that it borrows.
WORD = regex.compile(rf"\d+(?:[.,:/]\d+)+|{LETTER}+")
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_LETTER = regex.compile(LETTER)


def is_spaced_letter(character: str) -> bool:
    return bool(_LETTER.match(character))


def has_unspaced(text: str) -> bool:
    return bool(_UNSPACED.search(text))


def without_unspaced(text: str) -> str:
    """With a dot for each such character, or a pattern would take a whole clause for a word."""
    return _UNSPACED.sub("·", text)


def spaced_out(text: str) -> str:
    """With each character of an unspaced script as a word of its own."""
    return _UNSPACED.sub(r" \g<0> ", text)
