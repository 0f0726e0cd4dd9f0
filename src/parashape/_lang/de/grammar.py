"""German's function words, and its constructions as patterns over `word/TAG `.

D determiner, R pronoun, N noun, P preposition, C subordinator, J other link, W question word,
X auxiliary, V verb, Q participle, A adjective or adverb, K shown as it is.
"""

import re

from parashape._lang.grammar import ASKS, NO_COMMA, NOUN, TELLS, Grammar, tagged_as
from parashape._lang.lemmas import lemma

_OWNERS = "ein mein dein sein ihr unser eur dies".split()
_TAGS = tagged_as(
    D="der die das den dem des dessen deren denen euer "
    + " ".join(x + end for x in _OWNERS for end in ("", "e", "en", "em", "er", "es")),
    R="ich du er sie wir mich dich ihn uns euch mir dir ihm ihnen sich",
    P="durch wegen aufgrund trotz bei beim nach in im an am zum zur",
    C="weil da obwohl obgleich wenn falls als nachdem bevor während sobald damit sodass seitdem",
    J="und aber doch denn deshalb deswegen daher darum also trotzdem dennoch jedoch zwar dann so",
    X="bin bist ist sind seid war warst waren sei seien wäre wären wärst gewesen habe hab hast hat "
    "haben habt hatte hattest hatten hätte hättest hätten werde wirst wird werden werdet wurde "
    "wurdest wurden worden würde würdest würden",
    K="es man dass ob von vom zu um bitte",
)
_PREPOSITIONS = set(
    "ab auf aus außer bis für gegen hinter ins mit neben ohne seit statt über unter vor "
    "zwischen".split()
)
_ASKING = set("wer wen wem wessen was wann wo wie warum wieso weshalb woher wohin".split())
_NO_VERBS = set("morgen gestern oben unten eben selten offen draußen hinten gern".split())
_PARTICIPLE = re.compile(
    r"\w*ge\w{2,}(?:t|en)|\w+iert|(?:be|[vz]?er|ent|emp|über|unter)\w+(?:t|en)"
)


def _open_tag(word: str, is_first: bool) -> str:
    lower = word.lower()
    base = lemma(lower, "de") or ""
    if word[0].isupper() and not is_first:
        return NOUN
    if lower in _PREPOSITIONS:
        return "P"
    if lower in _ASKING or re.fullmatch(r"welche\w?|wor?(?:an|auf|über|mit|für|zu|von)", lower):
        return "W"
    if re.search("(?:e|el|er|tu)n$", base) and lower not in _NO_VERBS:
        is_infinitive = base == lower and not re.match(r"\w*ge|verl|beko|erha|empf", lower)
        return "Q" if _PARTICIPLE.fullmatch(lower) and not is_infinitive else "V"
    if base == lower and lower.endswith("t") and _PARTICIPLE.fullmatch(lower):
        return "Q"  # the dictionary takes many a participle for an adjective
    return NOUN if word[0].isupper() and not _is_adverb(lower) else "A"


def _is_adverb(word: str) -> bool:
    """A capital that opens a sentence hides the difference from a name."""
    endings = "lich|ig|isch|s|weise|mal|lang|sam|bar|end"
    common = "heute hier dort jetzt nun bald oft nie immer leider vielleicht später früher zuerst "
    common += "danach schon erst nur noch gerade sofort zuletzt inzwischen endlich kaum nächste"
    is_listed = (
        word in _NO_VERBS or word in common.split() or word.startswith(("letzte", "nächste"))
    )
    return is_listed or bool(re.search(f"\\w{{3}}(?:{endings})$", word) and lemma(word, "de"))


def _typeset(source: str, text: str) -> str:
    return re.sub(r'„([^„“"]*)"', r"„\1“", text)


_VERB = r"\S+/[XVQ] "
_START = r"^(?:(?:und|aber|doch)/J )?"
_WERDEN = r"\b(?:werde[nt]?|wirst|wird|wurde(?:st|n)?|worden)/"
_PATTERNS = {
    "quote": r'[„"«»]/K .*[“"«»]/K',
    "split": r"(?<!\d/N )[.?!]/K \w",
    "indirect": r"\b(?:wiss|weiß|ahnung|wüsst|sag|frag|erklär|verrat|interessier|mitteil|erkundig)"
    rf"\S+ {NO_COMMA}*,/K (?:\S+/P )?(?:ob/|\S+/W)",
    "pseudo-cleft": rf"^{TELLS}\S+/W {NO_COMMA}+,/K (?:das/D )?(?:ist|war|sind|wäre)",
    "cleft": rf"(?:^es/K (?:ist|war|sind|waren)/X {NO_COMMA}+"
    r"|\b(?:ist|war|bin|sind|waren)/X es/K )"
    r",/K (?:\S+/P )?d(?:e[rnm]|ie|as|enen)/",
    "tag": r",/K (?:(?:oder|richtig|stimmt'?)/\w (?:s/\w )?|nicht/\w (?:wahr/\w )?)\?/K $",
    "request": rf"^{ASKS}(?:kannst|könnt?e?(?:n|st)?|würde(?:n|st|t)|wär\w+)/\w (?:du|sie|ihr)/",
    "condition": rf"^{TELLS}(?:\S+/X|sollte\S+|\S+/V (?:\S+/[RD]|es/K)) {NO_COMMA}+,/K "
    rf"(?:dann/J |so/J )?{_VERB}",
    "question": rf"^{ASKS}",
    "command": rf"^{TELLS}(?!.*,/K (?:dann/J )?{_VERB})"
    rf"(?:bitte/K |\S+/[VQ] (?![^/]+/[XVQ])|\S+/N (?:\S+/[RD] |bitte/K )(?!.*/[XV]))",
    "extraposed": rf"^es/K {NO_COMMA}+,/K (?:dass/|ob/|{NO_COMMA}*(?:zu/K|\w+zu\w+/[VQ]))",
    "clause first": rf"{_START}(?:\S+/C|dass/K|ob/K|um/K|seit/P|bis/P|auch/\w wenn/C) "
    rf"{NO_COMMA}*{_VERB},/K",
    "passive": rf"{_WERDEN}\w {NO_COMMA}*\S+/Q (?!haben/|sein/)|\S+/Q (?:zu/K )?{_WERDEN}"
    r"|\bworden/",
    "man": r"\bman/K",
    "lassen": r"\b(?:lässt|lassen|ließ\w*)/\w (?:\S+ ){0,3}sich/",
    "exists": r"\bes/K (?:gibt|gab)/|\b(?:gibt|gab)/\w es/",
    "object first": rf"{_START}(?:(?:de[nm]|\w+e[nm])/D |(?:mi|di)(?:r|ch)/|ih[nm]/|uns/|euch/"
    rf"|(?:\S+/[DA] )*(?:\S+/N )+{_VERB}(?:(?:ich|du|er|wir|man)/|der/D (?:\S+/A )?\S+/N ))",
    "phrase first": rf"{_START}(?:(?:\S+/A )?(?:\S+/P |(?:von|vom|zu|um)/K )"
    rf"|(?:\S+/A )+(?:\S+/N )?{_VERB}"
    r"(?:\S+/[RDN]|es/|man/)|jede\S+ \S+/N " + rf"{_VERB}\S+/R)(?!{NO_COMMA}*{_VERB},/K {_VERB})",
    "because": r"\b(?:weil|da)/C",
    "for": r",/K denn/",
    "so": r"\b(?:deshalb|deswegen|daher|darum|also|sodass)/",
    "due": r"\b(?:wegen|aufgrund)/",
    "although": r"\b(?:obwohl|obgleich)/",
    "still": r"\b(?:trotzdem|dennoch)/",
    "but": r",/K (?:aber|doch)/",
    "despite": r"\btrotz/",
    "relative": r"/N ,/K (?:\S+/P )?d(?:e[rnm]|ie|as|enen|essen|eren)/",
    "participle": r"/D (?:\S+ ){1,5}\S*(?:ge\w+te|ende|ierte)[nmrs]?/\w \S+/N",
}
_SPEECH = "können mögen möchte wollen sagen wissen weißt gern gerne fragen verraten mal"

GRAMMAR = Grammar(
    "de",
    "German",
    _TAGS,
    _open_tag,
    _PATTERNS,
    [{"because", "for", "so", "due"}, {"although", "still", "but", "despite"},
     {"relative", "participle"}],
    {
        "indirect": _SPEECH, "request": "können", "tag": "oder nicht wahr richtig stimmen",
        "quote": "sollen",
        "pseudo-cleft": "was wer", "condition": "sollen", "lassen": "lassen können",
        "exists": "geben", "passive": "jemand",
    },
    [
        (r"(?:D )?(?:A )*N (?:N )*", "N "), (r"[DR] ", "N "), (r"P (?:N )?", "P "),
        (r"[XQ] ", "V "), (r"- ", ""), (r"(?<=\S )A ", ""),
    ],
    _typeset,
)  # fmt: skip
