"""What is known about documents besides their texts, such as author and year. All values are text."""

import re
import unicodedata

Metadata = dict[str, dict[str, str]]  # by document and column; an unknown value is left out

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")
_DATE = re.compile(
    r"(\d{4})[-/]\d\d?(?:[-/]\d\d?)?(?:[T ].*)?"
    r"|(?:\d\d?[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ]|[A-Za-z]{3,9}\.? \d\d?, )(\d{4})"
)


def column_name(name: str) -> str:
    """
    >>> column_name(" Year of Publication"), column_name("author-gender"), column_name("Sales (1,000)")
    ('year_of_publication', 'author_gender', 'sales_1_000')
    """
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def is_date(value: str) -> bool:
    return bool(_DATE.fullmatch(value))


def as_number(value: str) -> float | None:
    """A date counts as its year.

    >>> as_number("1815"), as_number("1815-12-23"), as_number("23/12/1815"), as_number("c. 1815")
    (1815.0, 1815.0, 1815.0, None)
    """
    value = value.replace("．", ".")  # as typed with full-width digits, which `float` reads
    if date := _DATE.fullmatch(value):
        return float(date[1] or date[2])
    return float(value) if len(value) < 30 and _NUMBER.fullmatch(value) else None
