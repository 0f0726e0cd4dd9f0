"""Undoing the parser's commonest slips, on which a rule would find nothing to move."""

from parashape._lang.en.forms.phrases import is_time
from parashape._syntax.tree import Tree


def mended(sentence: Tree) -> Tree:
    parts, labels = sentence.children, sentence.labels()
    if sentence.label == "SBARQ" and labels[0] == "NP" and parts[0].labels()[0][0] == "W":
        sentence = Tree("SBARQ", (Tree("WHNP", parts[0].children), *parts[1:]))
    elif "VP" in labels[1:] and labels[0] == "NP":
        place = labels.index("VP")
        if sentence.label != "S" and parts[place].labels()[0] in ("VBD", "VBZ", "VBP", "MD"):
            sentence = Tree("S", (Tree("NP", parts[:place]), *parts[place:]))  # a flat subject
        elif sentence.label == "S" and parts[place].labels()[0] == "VBN":
            verb, *rest = parts[place].children  # with no auxiliary, it is a past tense
            phrase = Tree("VP", (Tree("VBD", word=verb.word), *rest))
            sentence = Tree("S", (*parts[:place], phrase, *parts[place + 1 :]))
    return _unswallowed(_with_subject(sentence))


def _with_subject(sentence: Tree) -> Tree:
    """An opening clause may have swallowed the subject, which then follows its first comma."""
    labels = sentence.labels()
    if labels[0] != "SBAR" or "VP" not in labels or "NP" in labels:
        return sentence
    leaves, verb = sentence.children[0].leaves(), sentence.children[labels.index("VP")]
    tags = [leaf.label for leaf in leaves]
    comma = tags.index(",") if "," in tags[:-1] else 0
    opens_subject = comma and tags[comma + 1] in ("DT", "PRP", "PRP$", "NNP")
    if not opens_subject or {"VBZ", "VBD", "MD"}.isdisjoint(verb.labels()):
        return sentence
    clause, subject = Tree("SBAR", tuple(leaves[:comma])), Tree("NP", tuple(leaves[comma + 1 :]))
    return Tree("S", (clause, leaves[comma], subject, *sentence.children[1:]))


def _unswallowed(node: Tree) -> Tree:
    """What follows a preposition's object, an adjective's complement or an object is the verb's."""
    parts: list[Tree] = []
    for part in map(_unswallowed, node.children):
        labels = part.labels()
        is_full = (part.label, labels[:2]) in (("PP", ["IN", "NP"]), ("ADJP", ["JJ", "PP"]))
        if node.label == "VP" and labels == ["NP", "NP"] and is_time(part.children[1]):
            parts += part.children if part.label == "NP" else [part]
        elif node.label == "VP" and is_full and labels[2:3] in (["PP"], ["ADVP"], ["SBAR"], [","]):
            parts += [Tree(part.label, part.children[:2]), *part.children[2:]]
        else:
            parts.append(part)
    return Tree(node.label, tuple(parts), node.word)
