"""The wording of front matter, back matter and notes. Each pattern is matched at the start of a block."""

import re


def _opening(source: str) -> re.Pattern[str]:
    """Marks may come first, letter case is ignored, and a space stands for any white space."""
    return re.compile(r"[\W_]{0,9}(?:" + source.replace(" ", r"\s+") + ")", re.IGNORECASE | re.DOTALL)


def _whole(source: str) -> re.Pattern[str]:
    return _opening(rf"(?:{source})[\W_]{{0,9}}$")


_MAKERS = r"(?:the )?(?:author|editor|translator|publisher|transcriber|illustrator)"

CONTENTS = _opening(
    r"(?:(?:table of )?contents(?: of .{1,30})?|(?:list of )?illustrations)(?:[\W_]{0,9}$|[.:]?\n)"
)
THE_END = _whole("the end|finis")
END_OF_PART = re.compile(r"END OF (?:THE )?(?:\w+ )?(?:VOL|BOOK|PART|ACT|CHAPTER)\b.{0,20}$", re.IGNORECASE)
PREVIEW = _opening(
    r"(?:read on|(?:keep|continue) reading|(?:please )?turn the page) for .{0,40}"
    r"(?:excerpt|extract|preview|peek|taste|look at|first chapter)"
)

# Headings by what they head. No chapter is called by these...
SURE_HEADINGS = {
    "acknowledgements": _whole(r"(?:\w+\W?s )?acknowledge?ments?(?: and \w+)?|special thanks"),
    "about the author": _whole(
        rf"(?:about|meet|a note (?:on|about)|connect with|(?:an interview|a conversation|q\W+a) with)"
        rf" {_MAKERS}s?"
        r"|author\W?s? bio(?:graphy)?"
    ),
    "author's notes": _whole(
        rf"{_MAKERS}\W?s?\W? (?:notes?|introduction|afterword|foreword)"
        rf"|(?:a )?(?:note|word|letter) from {_MAKERS}"
        r"|(?:a )?note (?:on the (?:text|type|translation)|to (?:the )?readers?)|historical note"
        r"|(?:content|trigger) (?:warnings?|notes?)|(?:foreword|afterword) by .{1,40}"
    ),
    "praise": _whole(
        r"(?:(?:advance|more|early|further|critical) )?(?:praise|acclaim) for .{1,70}|advance praise"
        r"|what (?:readers|people|critics|the critics|reviewers) (?:are saying|say)\b.{0,50}"
    ),
    "publisher's pages": _whole(
        r"(?:also )?by the same author"
        r"|(?:also|(?:other|more) (?:books|titles|novels|works)|books|novels) by .{1,40}"
        r"|also available(?: from .{1,40})?|about (?:the|this) (?:book|series|type)"
        r"|colophon|(?:un)?copyright(?: page)?"
        r"|(?:reading group|reader\W?s|book club|discussion) (?:guide|questions)"
        r"|(?:questions (?:and topics )?|topics (?:and questions )?)for discussion"
        r"|(?:join|sign up (?:for|to)) (?:my|our|the) (?:newsletter|mailing list)|thank(?:s| you) for reading"
    ),
}
# ...but it might be called by these.
LIKELY_HEADINGS = {
    "preface": _whole(rf"(?:the )?(?:{_MAKERS}\W?s )?preface(?: (?:to|by) .{{1,50}})?"),
    "afterword": _whole("afterword"),
    "praise": _whole("praise|acclaim|reviews|quotes|blurbs|endorsements"),
    "dedication": _whole("dedication"),
    "publisher's pages": _whole("imprint|permissions|newsletter"),
    "notes": _whole(r"(?:foot|end)\s?notes"),
    "reference pages": _whole("bibliography|glossary|index|further reading"),
}

PICTURE = re.compile(r"\[_?(?:illustration|picture|frontispiece)", re.IGNORECASE)
BRACKETED_NOTE = re.compile(
    r"\[+_?(?:(?:foot|side)note|transcriber|project gutenberg|pa?ge? \d"
    r"|this chapter\b|[^\[\]]{0,200}https?://)",
    re.IGNORECASE,
)
TRANSCRIBER = _opening(r"(?:original )?transcriber\W?s?\W? notes?\b|typographical errors corrected")

# Serial fiction has its author's asides among the chapters.
NOTE_LABEL = _opening(
    r"(?:a/n|t/n|e/n|tl/n|(?-i:AN(?=:\s*\S))|(?:author|translator|editor|tl|beta)\W?s?\W? notes?"
    r"|chapter (?:end )?notes?|chapter summary|disclaimer|(?:content|trigger) warnings?|(?-i:[TC]W(?=:)))"
    r"(?:\s?\#?\d)?[*_]{0,3}(?:\s?[:\])–—]|\s-|(?<=/n)\b|[\W_]{0,3}(?:\n|$))"
)
PLEA = _opening(
    r"thanks?(?: you)?(?: (?:all|so much|again))* for "
    r"(?:reading|(?:all )?(?:the|your) (?:reviews|kudos))[.!,]"
    r"|please (?:read (?:and|&) review|review|r\s?&\s?r|vote|comment|leave (?:a review|a comment|kudos))"
    r"\s?(?:[.!,]|and|$)"
    r"|(?:don\Wt forget|remember) to (?:vote|review|comment|like) (?:and|&) "
    r"(?:vote|review|comment|share|subscribe)"
    r"|(?:i )?hope you (?:all |guys )?(?:enjoy|like)(?:e?d)? (?:this|the) (?:chapter|update|fic)"
    r"|see the end of the (?:chapter|work) for (?:more )?notes"
)
TO_READERS = re.compile(
    r"\b(?:chapters?|updates?|updating|reviews?|reviewers?|kudos|beta|fic|fanfic\w*|readers|you guys|patreon"
    r"|tumblr|this (?:story|book|novel)|(?:do not|don\Wt) own|on with the story|enjoy!)(?!\w)",
    re.IGNORECASE,
)
PUBLISHING = re.compile(
    r"https?://|\b(?:www\.|e-?books?\b|copyright|this (?:book|novel|edition)\b"
    r"|my (?:publisher|editor|readers))",
    re.IGNORECASE,
)
INTRODUCTION = _whole("introduction")
AUTHOR_OF = r", (?:[\w#-]+ ){0,5}author of "  # after the name of whoever praises a book
TAG = _opening(
    r"(?:summary|rating|rated|fandoms?|pairings?|relationships?|characters|(?:additional )?tags|genres?"
    r"|(?:archive )?warnings?|word count|category|status|beta|spoilers|stats)[*_]{0,2}:"
)

CREDIT = _opening(
    r"(?:produced|transcribed|prepared|scanned|digiti[sz]ed) (?:by|from) (?:(?-i:[A-Z])|the online|images)"
    r"|(?:this )?e-?(?:text|book)\s|(?:title|author|translator|illustrator|release date|language):"
    r"|note: project gutenberg"
)
COPYRIGHT = _opening(
    r"(?:\w+ ){0,2}copyright\W{1,5}(?:\d|c\W|by\s)|(?<=©)\s?\w|(?:.{0,120}[.,] )?all rights reserved"
    r"|(?:first|originally) published (?:in|by|as|\d)"
    r"|(?:published|printed(?: and bound)?|typeset) (?:by (?-i:[A-Z])|in (?:the u\w|great britain|\d))"
    r"|this (?:(?:book|novel|story) )?is a work of fiction|no part of this (?:book|publication|work)"
    r"|(?:\w+ )?e?isbn\b|library of congress|a (?:cip )?catalogue record"
    r"|the (?:moral )?rights? of .{1,60} (?:asserted|identified)"
    r"|(?:cover|jacket|book|interior) (?:design|art|illustration|photograph|image)\w*(?: by|:|\s?©)"
    r"|all (?:the )?characters (?:and events )?in this (?:book|publication)"
)
BYLINE = re.compile(r"[_*]?(?:(?:[A-Z]\w+ )?(?:by|By|BY)|Author of)[_*]?(?:\s+(?P<name>.+))?$", re.DOTALL)
DEDICATION = re.compile(
    r"\W{0,3}_?(?:To|For)\s+(?:my|our)\s+(?:dear|beloved|friend|wife|husband|mother|father|sister|brother|child"
    r"|parents|family|daughter|sons?\b|grand|mum|mom|dad|readers)"
    r"|\W{0,3}_?(?:(?-i:For\s+[A-Z]\w+(?:\s+(?:and\s+)?[A-Z]\w+)*),\s+(?:who|with|without|always|as\s+always)\b[^.]*\W*$"
    r"|in\s+(?:loving\s+)?memory\s+of\s|dedicated\s+to\s)"
    r"|.*\b(?:book|volume|story|tale|work|narrative|pages)\b.*\b(?:dedicated|inscribed)\b",
    re.DOTALL | re.IGNORECASE,
)
