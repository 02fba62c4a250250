"""How the files that talegraph writes begin, so that they are neither read as books nor mistaken for others'.

A file that another program has saved again, or that has gained a column, no longer begins so.
"""

import re
from pathlib import Path

GENERATOR = "talegraph"
SCRIPT_OPENING = "A script made by "
BIBLE_OPENING = f"<!-- A story bible made by {GENERATOR}"

_OPENING_BYTES = 4096
_PLACE = "chapter,start,end"
_PAIR = "source,target,source_name,target_name"
_HEADERS = (
    "id,source,target,source_name,target_name,label,weight,asserted,supersense,synset,verbs,evidence,"
    "document,start,end(,significance)?",
    "id,name,aliases,pronouns,narrator,mentions,quotes,community,document"
    "(,pronoun_confidence,pronoun_reason)?",
    f"document,source,target,verb,phrase,label,supersense,synset,status,speaker,asserted,{_PLACE},evidence"
    "(,confidence,significance)?",
    f"document,speaker,speaker_name,{_PLACE},words(,confidence,reason)?",
    f"document,character,{_PLACE},words(,confidence,reason)?",
    f"document,{_PLACE},title",
    f"document,source,target,source_name,target_name,kind,confidence,importance,{_PLACE},evidence,reason",
    "document,source,target,source_name,target_name,kind,role,converse,category,tone,confidence,"
    f"{_PLACE},evidence,since,until,basis",
    "document,quote,speaker,character,chapter",
    f"document,event,verb,particle,supersense,status,speaker,agents,patients,{_PLACE},evidence",
    "document,event,role,preposition,character,word,lemma,start,end",
    f"document,scene,{_PLACE},characters,mentioned,place_id,place,narrator,confidence,reason",
    "document,scene,character,present",
    "document,place_id,name,aliases,named,mentions",
    "document,id,name,degree,strength,betweenness,eigenvector,community,network",
    "document,network,characters,links,density,components,clustering,modularity",
    f"document,{_PAIR},category,role,together,events,speeches,warmth,tone,turning_points",
    f"document,chapter,{_PAIR},together,events,speeches,warmth",
    # A comparison's tables.
    "group,measure,characters,(books,mean|against,books,difference),low,high",
    "column,measure,characters,books,intercept,slope,low,high",
    "group,characters,against,kind,word,count,count_against,books,ratio,low,high,q",
    "document,group,value_of_column,measure,characters,value",
    "group,pronouns,characters,share_of_mentions,share_of_speech",
)
_LAST_COLUMNS = ",ties,plot|,tie,tone,plot(,reviewer)?|,event|,quote,pronouns,addressees,addressee_names"
_DOCUMENTS = r"document,title,class,words,([^\r\n]*,)?generator\r\n"
_EXPORT_OPENINGS = (
    r'\{"documents": \[\n(\n\]|\{"id": .*, "title": .*, "class": .*, "text": )',
    rf"<\?xml .*\n<gexf [^>]*>\s*<meta>\s*<creator>{GENERATOR}",
    r'<\?xml .*\n<graphml [^\0]*<key id="node_narrator"',
    r"digraph cast \{\n  graph \[overlap=false, outputorder=edgesfirst\];",
    rf"@prefix tale: <urn:{GENERATOR}:schema:>",
    SCRIPT_OPENING + GENERATOR,
    BIBLE_OPENING,
    rf"# (generator =|::generator) {GENERATOR}",  # CoNLL-U and PENMAN
    rf"({'|'.join(_HEADERS)})(,generator({_LAST_COLUMNS})?)?\r\n",
    _DOCUMENTS,
    r'\{"document": .*, "chapter": \w+, "paragraph": \d+, "kind": "\w+", "speaker": .*, "speaker_name": ',
    rf'\{{"generator": "{GENERATOR}',  # BookNLP's .book
    r"id:ID,name,aliases,pronouns,narrator:boolean,.*,:LABEL\r\n",
    r"(id|document),:START_ID,:END_ID,source_name,.*,:TYPE\r\n",
    rf"<\?xml [^\0]*<dc:title>{GENERATOR}",  # SVG
    rf"\x89PNG[\s\S]*tEXtSoftware\0{GENERATOR}",
)
_SIGNED_AT_THE_END = (b"%PDF", b"PAR1")  # PDF and Parquet
_CLOSING = re.compile(
    rf"/Creator \({GENERATOR}.*?\)\s*/Producer \(Matplotlib|generator.{{1,3}}{GENERATOR}", re.S
)
_CLOSING_BYTES = 1 << 16
_CAST_FILE = re.compile(r"(\xef\xbb\xbf)?name\Waliases\Wkeep\Wmentions\Wdocument\b")
_AUDIT = re.compile(r"(\xef\xbb\xbf)?kind\Wclaim\Wright\Wshould be\Wpassage\b")
_PAGE = re.compile(rf'<meta name="generator" content="{GENERATOR}')


def is_own_content(data: bytes) -> bool:
    """Whether a file's bytes are those of an export, a cast file, an audit or an explorer's page."""
    opening = _opening(data)
    return bool(_PAGE.search(opening) or _CAST_FILE.match(opening) or _AUDIT.match(opening)) or _is_export(
        data
    )


def is_own_file(path: Path) -> bool:
    return is_own_content(_ends(path))


def is_cast_file(path: Path) -> bool:
    return bool(_CAST_FILE.match(_opening(_ends(path))))


def is_export(path: Path) -> bool:
    return _is_export(_ends(path))


def metadata_columns(path: Path) -> list[str]:
    """Those of an exported table of documents."""
    header = re.match(_DOCUMENTS, _ends(path).decode(errors="replace"))
    return header[1].split(",")[:-1] if header and header[1] else []


def _is_export(data: bytes) -> bool:
    if data.startswith(_SIGNED_AT_THE_END):
        return bool(_CLOSING.search(data[-_CLOSING_BYTES:].decode("latin-1")))
    return bool(re.match("|".join(_EXPORT_OPENINGS), _opening(data)))


def _opening(data: bytes) -> str:
    """Bytes as the characters of the same numbers."""
    return data[:_OPENING_BYTES].decode("latin-1")


def _ends(path: Path) -> bytes:
    """As much of a file as tells who made it. What cannot be read is not known to be ours."""
    try:
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
            if not opening.startswith(_SIGNED_AT_THE_END):
                return opening
            file.seek(max(len(opening), path.stat().st_size - _CLOSING_BYTES))
            return opening + file.read()
    except OSError:
        return b""
