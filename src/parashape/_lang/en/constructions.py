"""The constructions of English that a rewrite can gain or lose, and how to find them in a parse.

Most tests read words and tags rather than brackets, which the parser gets wrong more often.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache

from parashape._lang.en.forms.phrases import is_time, lower
from parashape._syntax.tree import Tree

BE = "is|are|was|were|be|been|being|am|'s|'re|'m"
SUBORDINATORS = set(
    "because when while although though after before until unless since once whenever if as "
    "whereas provided even now so".split()
)
CONNECTIVES = set(
    "and but so however then also still yet well now ok okay oh yes no please hi hello hey sorry "
    "actually anyway besides therefore thus finally meanwhile moreover thanks sure".split()
)
_OPENER = rf"^(?:(?:{'|'.join(sorted(CONNECTIVES))}) (?:, )?)*"
_SAYS = "said|says|added|adds|told|explained|asked|noted|wrote|warned|argued|reported|replied|think"
_ASKS = r"know|tell \w+|wonder\w*|ask\w*(?: \w+){0,2}|explain|idea|sure|understand|check|out"
_AUXILIARY = "had|has|have|did|does|do|is|was|are|were|will|would|can|could|should|may|must|shall"
_NOUN_START = r"\S+/(?:PRP|DT|NN|EX|JJ|CD)"


class Parsed:
    """A parse, in the forms that the tests read."""

    def __init__(self, root: Tree) -> None:
        self.root, self.words = root, lower(root)
        self.text = " ".join(self.words)
        self.tags = [leaf.label for leaf in root.leaves()]
        self.tagged = " ".join(map("/".join, zip(self.words, self.tags, strict=False)))
        self.phrases = [node for node in root.nodes() if node.children]
        self.asks = "?" in self.words[-2:] or root.labels()[:1] in (["SBARQ"], ["SQ"])

    @cached_property
    def opening(self) -> tuple[list[Tree], Tree | None]:
        """What precedes the main clause's subject, and that subject."""
        node = self.root.children[0]
        while not {"VP", "SQ"} & set(node.labels()) and (inner := _first(node, "S", "SBARQ")):
            node = inner
        end = next((n for n, x in enumerate(node.labels()) if _opens_predicate(x)), 0)
        parts = [x for x in node.children[:end] if not _is_connective(x)]
        while parts[1:] and parts[-1].label in ("ADVP", "RB", "PRN"):
            parts.pop()
        if node.label == "S" and parts and parts[-1].label in ("NP", "S", "SBAR"):
            return parts[:-1], parts[-1]
        return [x for x in parts if x.label[0].isalpha()], None


Test = Callable[[Parsed], int]


def _first(node: Tree, *labels: str) -> Tree | None:
    return next((child for child in node.children if child.label in labels), None)


def _opens_predicate(label: str) -> bool:
    return label in ("VP", "SQ", "MD") or label.startswith(("VB", "WH"))


def _is_connective(part: Tree) -> bool:
    return part.label in ("CC", "INTJ", "UH", "``") or " ".join(lower(part)) in CONNECTIVES


def _words(pattern: str, in_questions: bool = True) -> Test:
    found = re.compile(pattern).findall
    return lambda x: len(found(x.text)) if in_questions or not x.asks else 0


def _tagged(pattern: str) -> Test:
    found = re.compile(pattern).findall
    return lambda x: len(found(x.tagged))


def _phrases(label: str, test: Callable[[Tree], object]) -> Test:
    return lambda x: sum(node.label == label and bool(test(node)) for node in x.phrases)


def _leading(test: Callable[[Tree], bool]) -> Test:
    return lambda x: any(map(test, x.opening[0]))


def _subject(test: Callable[[Tree], bool]) -> Test:
    return lambda x: x.opening[1] is not None and test(x.opening[1])


def _tag(node: Tree) -> str:
    return next((x.label for x in node.leaves() if x.label != "RB"), "RB")


def _passives(x: Parsed) -> int:
    count, has_be = 0, False
    for word, tag, after in zip(x.words, x.tags, [*x.words[1:], ""], strict=False):
        is_participle = tag == "VBN" or (tag in ("VBD", "JJ") and after == "by")
        if re.fullmatch(rf"{BE}|gets?|got(?:ten)?|getting", word) and tag != "POS":
            has_be = True
        elif has_be and is_participle:
            count, has_be = count + 1, False
        elif tag[:2] != "RB" and not (x.asks and tag[:2] in ("DT", "NN", "PR", "JJ", "PO", "CD")):
            has_be = False
    return count


def _cleft(x: Parsed) -> bool:
    opening = r"(?:\bit/\S+ (?:is|was|'s)|\b(?:is|was)/\S+ it)/\S+ (?:\S+/RB )*+"
    described = rf"\S+/(?:JJ\S*|VB\S*) (?!\S+/NN)|(?:an?|no)/DT .*? that/\S+ {_NOUN_START}"
    return bool(re.search(rf"{opening}(?!{described})(?:\S+ )*?(?:that|whom?|which)/", x.tagged))


def _extraposed(x: Parsed) -> bool:
    verb = r"(?:\S+/(?:MD|RB) )*\S+/VB\S* "
    clause = r"(?:\S+ ){0,7}?(?:that/IN|whether/|how/|wh\w+/W|to/TO (?:\S+/RB )?\S+/VB\b)"
    plain = r"(?:needs?|has|had|wants?|used|started|began|failed|ought)/"
    pattern = rf"(?:^|/(?:,|CC|IN|RB|VB\S*) )it/PRP (?!{plain}){verb}{clause}"
    return bool(re.search(rf"{pattern}|^\S+/(?:VB\S*|MD) it/PRP {clause}", x.tagged)) > _cleft(x)


def _inverted(x: Parsed) -> bool:
    condition = rf"(?:^|/[,.] |/CC )(?:had|were|should)/\S+ {_NOUN_START}(?!.*/\. .)"
    is_late = re.search(r" (?:had|were|should) (?:i|he|she|we|they)\b| should you \w", x.text)
    negative = r"never|rarely|seldom|hardly|scarcely|only|not|no|nor|little|nowhere|so|such|neither"
    fronted = (
        rf"^(?:\S+/IN )?(?:{negative})/(?:\S+ )+?(?:{_AUXILIARY})/\S+ "
        rf"(?:{_NOUN_START}\S* )+(?:\S+/RB )?\S+/VB"
    )
    is_plain = re.match(rf"(?:{negative}) (?:{_AUXILIARY}) (?:i|you|s?he|it|we|they) \w", x.text)
    return not x.asks and bool(is_late or is_plain or re.search(f"{condition}|{fronted}", x.tagged))


def _verb_first(x: Parsed) -> bool:
    """As in "On the hill stood a tower"."""
    first = x.root.children[0]
    is_placed = first.labels()[:2] in (["PP", "VP"], ["ADVP", "VP"], ["VP", "VP"], ["ADJP", "VP"])
    is_finite = is_placed and _tag(first.children[1]) in ("VBD", "VBZ", "VBP")
    return is_finite or (first.label == "SINV" and x.tags[0] == "IN" and not _inverted(x))


def _has_two_objects(phrase: Tree) -> bool:
    verb, *rest = phrase.children
    if len(rest) == 1 and rest[0].label in ("S", "NP"):  # the parser may join the two
        rest = list(rest[0].children)
    is_pair = [x.label for x in rest[:2]] == ["NP", "NP"] and not any(map(is_time, rest[:2]))
    return is_pair and not re.fullmatch(BE, lower(verb)[0])


def _is_adverbial(clause: Tree) -> bool:
    return clause.label == "SBAR" and lower(clause)[0] in SUBORDINATORS


def _late_clauses(x: Parsed) -> int:
    return sum(_is_adverbial(node) and node not in x.opening[0] for node in x.phrases)


def _clause_subject(x: Parsed) -> bool:
    opens_clause = _subject(lambda node: node.label == "SBAR" or _tag(node) == "TO")
    return bool(opens_clause(x) or re.match(r"that (?:the|an?|s?he|they|we|no\w*) ", x.text))


def _is_command(x: Parsed) -> bool:
    verb = next((tag for tag in x.tags if tag.startswith(("VB", "MD"))), "")
    return not x.asks and x.opening[1] is None and verb == "VB"


def _joined(phrase: Tree) -> bool:
    return "CC" in phrase.labels()[1:]


# In order of weight: the first that an exemplar has and a source lacks is what its user means.
CONSTRUCTIONS: dict[str, Test] = {
    "two sentences": _words(r"(?<=\w) [.?!] (?:[\"”] )?(?!(?:he|she|they) (?:said|asked))\w"),
    "inversion": _inverted,
    "pseudo-cleft": _words(
        rf"(?:{_OPENER}|, )(?:what|where|all (?:i|you|we|s?he|they|that)|the (?:one|thing|reason))"
        r" (?!an? |is |are |was |were )[^,]+ (?:is|was|are|were) ",
        in_questions=False,
    ),
    "cleft": _cleft,
    "reverse cleft": _words(
        rf" (?:{BE}) (?:what|where|when|why|how|who|the ones?|something) ", in_questions=False
    ),
    "existential": _tagged(r"there/EX"),
    "verb first": _verb_first,
    "tag question": _words(rf", (?:{_AUXILIARY}|wo|ca) (?:n't )?\w+ \?$"),
    "exclamation": _words(r"^(?:what|how) .*!$|^(?:what an?|how \w+ (?:the|this|that)) [^?]*$"),
    "indirect question": _words(rf"\b(?:{_ASKS}) (?:wh(?:at|ere|en|y|o|ich|ether)|how|if) "),
    "extraposition": _extraposed,
    "clause subject": _clause_subject,
    "gerund subject": _subject(lambda x: _tag(x) == "VBG"),
    "quotation": _words(rf"^(?=.*\b(?:{_SAYS})\b).*[\"“] (?:\S+ ){{3,}}[\"”]"),
    "late attribution": _words(
        rf"[,?] (?:[\"”] )?(?:(?:[^\s,]+ ){{1,6}}(?:{_SAYS})(?: [^\s,]+){{0,3}}|said [^,]+) [.,]"
    ),
    "request": _words(rf"{_OPENER}(?:could|can|would|will) you "),
    "question": lambda x: x.asks,
    "command": _is_command,
    "opening participle": _leading(lambda x: _tag(x) in ("VBG", "VBN")),
    "opening infinitive": _leading(lambda x: x.label == "S" and _tag(x) == "TO"),
    "opening clause": _leading(lambda x: x.label == "SBAR"),
    "passive": _passives,
    "opening phrase": _leading(
        lambda x: x.label in ("PP", "NP", "ADVP", "ADJP") and _tag(x) not in ("VBG", "VBN")
    ),
    "two objects": _phrases("VP", _has_two_objects),
    "recipient phrase": _tagged(
        rf"/VB\S* (?:{_NOUN_START}\S* |\S+/POS )+(?:to|for)/\S+ {_NOUN_START}"
    ),
    "despite": _words(r"\bdespite\b|\bin spite of\b"),
    "although": _words(r"\b(?:al)?though \w|\bwhereas\b"),
    "but": _words(r" (?:but|yet|however) ,? ?\w"),
    "because of": _words(r"\b(?:because of|(?:due|owing|thanks) to|as a result of)\b"),
    "because": _words(r"\bbecause (?!of)|(?:^|, )(?:since|as) (?!a result|soon|well|long)"),
    "so": _words(r", (?:and )?so \w|\btherefore\b"),
    "unless": _words(r"\bunless\b"),
    "if": _words(r"\bif\b"),
    "relative clause": _tagged(r"(?:/NN\S*|/,|/IN) (?:who(?:m|se)?/|which/|that/WDT)"),
    "reduced clause": _phrases("NP", lambda x: _first(x, "VP") and "TO" not in x.labels()),
    "apposition": _phrases("NP", lambda x: x.labels()[:3] == ["NP", ",", "NP"] and not _joined(x)),
    "late clause": _late_clauses,
    "coordination": lambda x: _phrases("S", _joined)(x) + _phrases("VP", _joined)(x),
    "possessive": _tagged(r"/POS\b"),
    "of-phrase": _tagged(r"/NN\S* of/"),
    "late particle": _tagged(r"/NN\S* \S+/RP"),
    "early particle": _tagged(rf"/VB\S* \S+/RP {_NOUN_START}"),
}


@lru_cache(maxsize=4096)  # a source is asked about for each of its candidates
def constructions(root: Tree) -> Counter[str]:
    """How often a sentence has each construction."""
    parsed = Parsed(root)
    return +Counter({name: int(test(parsed)) for name, test in CONSTRUCTIONS.items()})
