"""French's function words, and its constructions as patterns over `word/TAG `.

D determiner, R pronoun, P preposition, C subordinator, J other link, W question word, E a form of
être, H one of avoir, N a name or number, _ any other word, K shown as it is.
"""

import re

from parashape._lang.grammar import ASKS, MASK, NO_COMMA, NOUN, TELLS, Grammar, tagged_as
from parashape._lang.lemmas import lemma

_TAGS = tagged_as(
    D="le la les l' un une des du cet cette ces mon ma mes ton ta tes son sa ses notre nos votre "
    "vos leur leurs",
    R="je j' tu elle nous vous ils elles me m' te t' t se s' lui moi toi eux y ça cela ne n'",
    P="à au aux de d' en malgré",
    C="si quand lorsque lorsqu' comme puisque puisqu' parce quoique",
    J="et mais donc car alors pourtant cependant",
    E="suis es est sommes êtes sont étais était étions étiez étaient serai seras sera serons serez "
    "seront serais serait seraient sois soit soient fut furent été être étant",
    H="ai as a avons avez ont avais avait avions aviez avaient aurai aura aurons aurez auront "
    "aurais aurait aurions auriez auraient aie ait aient avoir ayant",
    K="il on ce c' que qu' qui dont par",
)
_PREPOSITIONS = set(
    "après avant avec chez contre dans depuis dès devant derrière entre grâce jusqu' pendant pour "
    "sans selon sous sur vers".split()
)
_ASKING = set("où comment pourquoi combien quoi quel quelle quels quelles".split())


def _open_tag(word: str, is_first: bool) -> str:
    lower = word.lower()
    if lower in _PREPOSITIONS or lower in _ASKING:
        return "P" if lower in _PREPOSITIONS else "W"
    base = lemma(lower, "fr")
    if is_first and base and base != lower and base.endswith(("er", "ir", "re")):
        return "V"
    return NOUN if word[0].isupper() and not (is_first and base) else MASK


def _typeset(source: str, text: str) -> str:
    """A space before a double mark, unless the source does without."""
    return (
        text if re.search(r"\w[?!;]", source) else re.sub(r"(?<=\w)(?=[?!;:](?:\s|$))", " ", text)
    )


_START = r"^(?:(?:et|mais)/J )?"
_IT_IS = r"c(?:e|')/K (?:n'/R )?\S+/E "
_SUBJECT = r"(?:je|j'|tu|ils?|elles?|on|nous|vous)/\w "
_WITH_ETRE = (
    "all|arriv|[rd]?e?venu|r?e?parti|rest|tomb|sorti|r?entr|né|mont|descend|retourn|pass|décéd"
    "|fatigu|désol|ici|aussi|plus|très|pas|tout|petit|ravi|parce|bleu|peu|midi"
)
_PATTERNS = {
    "quote": r'[«"“]/K .*[»"”]/K',
    "split": r"[.?!]/K \w",
    "indirect": r"\b(?:savoir|sai[st]|savez|dire|dis|dites|demand\w+|expliqu\w+|indiqu\w+"
    r"|ignore)/\w "
    r"(?:-/K \S+ |\S+/[RN] |à/P (?:\S+ ){1,2})?(?:\S+/P )?(?:si/|s'/|quand/|qui/|\S+/W|ce/K qu)",
    "pseudo-cleft": rf"^(?:ce/K (?:qu|dont)|cel\w+/_ qu|si/C |s'/R ){NO_COMMA}+,/K {_IT_IS}",
    "cleft": rf"(?:^|,/K ){_IT_IS}{NO_COMMA}+(?<!parce/C )qu[ie']/",
    "tag": r",/K (?:non/\w |hein/\w |n'/R est/E -/K ce/K pas/\w )\?/K $",
    "request": r"^(?:(?:peux|pouvez|pourr\w+|veux|voulez|voudr\w+)/\w -/K (?:tu|vous)/"
    rf"|{ASKS}(?:est/E -/K ce/K que/K )?(?:tu|vous)/R (?:peux|pouvez|pourr\w+)/)",
    "est-ce": r"\best/E -/K ce/K qu",
    "inverted": rf"^{ASKS}.*-/K {_SUBJECT}",
    "in place": rf"^{ASKS}{_SUBJECT}(?!.*(?:savoir|dire|sais|savez)/).*(?:/W|quand/C)",
    "question": rf"^{ASKS}",
    "command": rf"^{TELLS}(?:(?:ne/R |n'/R )?(?:\S+/V |\w+ez/|\S+/_ -/K \S+/[RD] )"
    rf"(?!.*,/K {_SUBJECT})|merci/_ d|\w+ez/\w -/K |(?!tout|presque|même)\w+e/_ \S+/D )",
    "extraposed": r"^il/K (?:\S+/R )*(?:\S+/E |sembl\S+ |para\S+ )(?:\S+/_ )*(?:de/|d'/|qu[e']/)",
    "gerund first": r"^(?:en/P )?(?:\S+/R )?\w+ant/(?!P)",
    "clause first": rf"{_START}(?:\S+/C |s'/R ils?/|(?:bien|dès|même|alors|avant|après|pendant|pour"
    r"|afin|depuis|sans|tant|une/D fois)/\w (?:qu[e']/|si/|s'/|de/|d'/|avoir/|être/"
    r"|(?!quatre)\w+(?:er|ir|re)/_)).*,/K",
    "dislocated": rf"^(?:(?:\S+/D|ce/K) {NO_COMMA}+|\S+/[NR] ),/K "
    rf"(?:(?:{_SUBJECT}|\S+/N |\S+/D \S+/_ )"
    r"(?:\S+/R )*(?:l(?:es?|a|')/D|lui/|en/|y/)|(?:ils?|elles?|c'|ça)/)"
    r"|^(?:\S+ ){0,3}(?:ils?|elles?|l(?:es?|a|'))/.* ,/K (?:\S+/D (?:\S+/_ ){1,2}|\S+/N )[.?!]/K $"
    r"(?<!fois/_ \./K )",
    "passive": r"(?<!se/R )(?<!s'/R )(?<!me/R )\b\w+/E (?:-/K \S+ )*"
    r"(?:(?:pas|déjà|bien|\w+ment)/_ )?"
    rf"(?!(?:{_WITH_ETRE})é?e?s?/)\w+(?:é|i|u|is|it|ert|int)e?s?/_",
    "on": r"\bon/K",
    "must": r"\bil/K (?:\S+/R )*fa(?:ut|llait|udra\w*)/",
    "exists": r"\bil/K (?:n'/R )?y/R \S+/H (?:un|des|du|de|d'|\S+/_ (?!ans|jours|mois))",
    "phrase first": rf"{_START}(?!\S+/C)(?!\S+ (?:\w+ant/|qu[e']/|si/|avoir/"
    r"|(?!soir|hiver)\w+(?:er|ir)/_))"
    rf"(?:(?:\S+/P |par/K |le/D \d\S+ ){NO_COMMA}+|\w+ment/\w |(?:\S+/_ (?:de/P )?){{1,3}}"
    r"|(?:ce|cet\w*|chaque|tous|la|le|l')/\w (?:\S+/D )?"
    r"(?:\S+/_ )?(?:matin|soir|semaine|année|an|mois|jour|été|hiver|nuit|week|après|\w+di)s?/\w "
    rf"{NO_COMMA}*),/K",
    "because": r"\b(?:parce|puisqu[e']|^comme)/",
    "for": r"\bcar/",
    "so": r"\bdonc/|,/K alors/|pourquoi/W (?!.*\?)",
    "due": r"\b(?:cause|raison)/_ d|\bgrâce/",
    "although": r"\bbien/\w qu[e']/|\bquoique/|\bmême/\w s[i']/",
    "but": r"\s(?:mais|pourtant|cependant)/",
    "despite": r"\bmalgré/",
    "relative": r"/[_N] (?:,/K )?(?:qui|dont)/",
}
_SPEECH = "pouvoir vouloir aimer dire savoir demande demander indiquer expliquer bien"
_PLEASE = "plaît plaire merci"

GRAMMAR = Grammar(
    "fr",
    "French",
    _TAGS,
    _open_tag,
    _PATTERNS,
    [{"because", "for", "so", "due"}, {"although", "but", "despite"}, {"relative"}],
    {
        "indirect": _SPEECH, "request": f"pouvoir vouloir {_PLEASE}", "tag": "non pas hein",
        "command": f"vouloir {_PLEASE}", "must": "falloir fallu devoir dû",
        "due": "cause raison grâce", "although": "bien même", "so": "pourquoi",
        "in place": "quoi", "inverted": "quoi", "est-ce": "quoi",
        "quote": "demander",
    },
    [(r"D (?:[_N] )*", "N "), (r"P (?:[_N] )*", "P "), (r"(?:H|V|_) ", "V "), ("E ", "est ")],
    _typeset,
)  # fmt: skip
