"""The grammar of speech tags and of words of address."""

from talegraph.english.people.conversation import ADDRESSING, ANNOUNCING, ENDEARMENTS, FACING, UTTERANCE_NOUNS
from talegraph.english.speech import SPEECH_VERBS
from talegraph.records.reading import Tokens

NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
_MODIFIERS = frozenset({"compound", "flat", "nmod:poss", "nmod:desc", "amod", "det"})
_MARKS = frozenset("\"'*<>")
_FULL_STOPS = frozenset(".!?")
_LONGEST_TAG = 12  # tokens
_FARTHEST_VERB = 25  # before the speech that it introduces
_MOST_CLAUSES_UP = 6


def find_tag(tokens: Tokens, start: int, end: int, floor: int, ceiling: int) -> tuple[int | None, int | None]:
    """The head words in "said Tom to his aunt", in the narration from `floor` up to `ceiling`."""
    tag = _tag_after(tokens, end, ceiling)
    tag = _tag_before(tokens, floor, start) if tag is None else tag
    return tag, None if tag is None else _hearer(tokens, tag, floor, ceiling)


def _last_inside(tokens: Tokens, end: int) -> str:
    return tokens.words[end - 2] if tokens.words[end - 1] in _MARKS else tokens.words[end - 1]


def _tag_after(tokens: Tokens, end: int, ceiling: int) -> int | None:
    """The subject in `"No," said Tom` or `"No!" Tom shouted`."""
    words, pos, paragraph = tokens.words, tokens.pos, tokens.paragraph_of[end - 1]
    first = end
    while first < ceiling and words[first] in (",", "--", "-", "(", ";"):
        first += 1
    if first >= ceiling or tokens.paragraph_of[first] != paragraph:
        return None
    clause = range(first, min(ceiling, tokens.sentences[tokens.sentence_of[first]][1], first + _LONGEST_TAG))
    lead = next((t for t in clause if pos[t] != "ADV"), first)
    inverted = pos[lead] in ("VERB", "AUX") or (words[lead].islower() and tokens.lemmas[lead] in SPEECH_VERBS)
    if inverted and tokens.tags[lead] != "VBG":
        subject = next((_phrase_head(tokens, t, clause) for t in clause[1:] if pos[t] in NOMINAL), None)
    else:
        subject = next((t for t in clause if tokens.deprels[t].startswith("nsubj")), None)
    if subject is None:
        return None
    last, verb = _last_inside(tokens, end), tokens.heads[subject]
    speaks = tokens.lemmas[verb] in SPEECH_VERBS and verb in clause
    joined = last == "," or words[end] == "," or words[first].islower()
    if words[first] in ("and", "but") and not speaks:
        return None
    return _owner_of_voice(tokens, subject) if joined or (speaks and last != ".") else None


def _tag_before(tokens: Tokens, floor: int, start: int) -> int | None:
    """The subject in `Tom turned and said, "No"`, even if a new paragraph starts after the comma."""
    if start <= floor:
        return None
    new_paragraph = tokens.paragraph_of[start - 1] != tokens.paragraph_of[start]
    last = tokens.words[start - 1]
    stopped = last[-1:] in _FULL_STOPS or (new_paragraph and last not in (",", ":", "--"))
    announces = start - floor > 5 and tokens.lower[start - 2] in ANNOUNCING
    if stopped and not announces:
        return None
    clause = range(max(floor, tokens.sentences[tokens.sentence_of[start - 1]][0]), start)
    verbs = [t for t in reversed(clause) if tokens.pos[t] == "VERB"]
    saying = SPEECH_VERBS | ADDRESSING
    spoken = [t for t in verbs if tokens.lemmas[t] in saying and start - t < _FARTHEST_VERB]
    main = [t for t in verbs if tokens.deprels[t] in ("root", "conj", "parataxis")]
    for verb in (spoken or main)[:1]:
        agents = (child for child in tokens.children[verb] if tokens.deprels[child] == "obl:agent")
        subject = next(agents, subject_of(tokens, verb))
        if subject is not None and subject in clause:
            return _owner_of_voice(tokens, subject)
    return None


def subject_of(tokens: Tokens, verb: int) -> int | None:
    """A verb's own subject, or the one that it shares with the verb that it depends on."""
    for _ in range(_MOST_CLAUSES_UP):
        for child in tokens.children[verb]:
            if tokens.deprels[child] in ("nsubj", "nsubj:pass"):
                relative = tokens.tags[child] in ("WP", "WDT") and tokens.deprels[verb] == "acl:relcl"
                return tokens.heads[verb] if relative else child
        head = tokens.heads[verb]
        if tokens.deprels[verb] == "acl":
            return head
        if tokens.deprels[verb] == "xcomp":
            for child in tokens.children[head]:
                if tokens.deprels[child] in ("obj", "iobj") and tokens.pos[child] in NOMINAL:
                    return child
        verb = head
    return None


def _phrase_head(tokens: Tokens, token: int, clause: range) -> int:
    while tokens.deprels[token] in _MODIFIERS and (head := tokens.heads[token]) in clause:
        if tokens.pos[head] not in NOMINAL or head == token:
            break
        token = head
    return token


def _owner_of_voice(tokens: Tokens, subject: int) -> int:
    """Tom, in "was Tom's reply" or "came the voice of Tom"."""
    if tokens.lemmas[subject] in UTTERANCE_NOUNS:
        owning = ["nmod:poss", "nmod"] if tokens.lower[subject + 1 : subject + 2] == ["of"] else ["nmod:poss"]
        return next((child for child in tokens.children[subject] if tokens.deprels[child] in owning), subject)
    return subject


def _hearer(tokens: Tokens, tag: int, floor: int, ceiling: int) -> int | None:
    """The aunt, in "said Tom to his aunt", "Tom asked his aunt" or "said Tom, turning to his aunt"."""
    start, end = tokens.sentences[tokens.sentence_of[tag]]
    for token in range(max(tag + 1, start, floor), min(end, ceiling, tag + _LONGEST_TAG)):
        if tokens.pos[token] not in NOMINAL:
            continue
        verb, deprel = tokens.lemmas[tokens.heads[token]], tokens.deprels[token]
        if deprel in ("obj", "iobj") and verb in ADDRESSING:
            return token
        directed = verb in SPEECH_VERBS or verb in FACING or tokens.heads[token] == tag
        marked = any(tokens.lower[child] in ("to", "at") for child in tokens.children[token])
        if deprel in ("obl", "nmod") and directed and marked:
            return token
    return None


def is_vocative(tokens: Tokens, start: int, end: int, head: int) -> bool:
    """Whether a name or noun inside speech addresses someone: it is set off by punctuation on both sides."""
    if tokens.deprels[head] == "vocative":
        return True
    if end < len(tokens) and tokens.pos[end] != "PUNCT" and tokens.lower[end] not in ENDEARMENTS:
        return False
    before = start - 1
    while (
        before >= 0 and start - before < 5 and (tokens.pos[before] == "ADJ" or tokens.lower[before] == "my")
    ):
        before -= 1
    if before >= 0 and tokens.pos[before] not in ("PUNCT", "INTJ"):
        return False
    words = tokens.lower[before + 1 : start]
    if "poor" in words and "my" not in words:
        return False
    listed = tokens.deprels[head] in ("conj", "appos") and tokens.pos[tokens.heads[head]] in ("NOUN", "PROPN")
    echoed = tokens.words[before] in _MARKS and tokens.words[end : end + 1] == ["?"]
    modified = any(tokens.deprels[c] in ("conj", "acl:relcl") for c in tokens.children[head])
    return not (echoed or listed or (modified and tokens.deprels[head] != "root"))
