"""For each group of names, the fuller groups that it might join, and what speaks for each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.evidence import KINDS, Pairs
from talegraph.cast.aliases.forms import FORMS, has_husbands_name
from talegraph.cast.discourse.columns import Columns, Totals
from talegraph.cast.names.genders import describe_genders, gender_signs
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.spans import in_dictionary
from talegraph.cast.names.usage import NameTable, shares
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.naming import WIVES
from talegraph.english.people.titles import GIVEN_NAME_TITLES, MARRIED, TITLE_CLASSES, UNMARRIED, title_class
from talegraph.models.scorers import Scorer, softmax

CANDIDATES = 8  # for each group, after the first, which is "nobody else"

_SLIPS = 2  # how often our own errors may set a person against themselves, beside one meeting in ten
_FULL = FORMS[:5]
_BY_A_WORD, _BY_A_SHORT_FORM = FORMS[:13], FORMS[13:18]
_GROUNDS = (*FORMS, "this one's main name", "the other's main name", *KINDS)
_RELATIVES = "the same surname with another given name"
_NAMESAKES = "the same given name with another surname"
_BY_GIVEN_NAME = (
    "the given name",
    "the given name with a title",
    "a familiar form of the given name",
    "the name cut short",
    "one given name within another",
    "the same given name with another surname",
    "the same given name in another book",
)
_USAGE = ("narrated", "speaks", "addressed", "after the", "a role", "a person")
_SHAPES = (
    "a full name",
    "one word",
    "a listed given name",
    "a common word",
    "only a title",
    "a titled surname",
    "a titled given name",
    "a husband's name",
    "junior",
    "a surname that a wife has",
    "a titled full name",
)


@dataclass(frozen=True, eq=False)
class Comparison:
    """All that is known of the names before any are joined."""

    table: NameTable
    chances: np.ndarray  # that each is a person's
    evidence: Pairs
    forms: Pairs

    @cached_property
    def counts(self) -> Columns:
        """The table's counts, with those of each shape and title."""
        table, uses = self.table, self.table.counts["uses"]
        wives = {name.words[-1] for name in table.names if name.title in WIVES and name.parts}
        shapes = np.array([_shapes(name, wives) for name in table.names], bool).reshape(-1, len(_SHAPES))
        classes = np.array([title_class(name.title) for name in table.names], str)
        counts = table.counts | gender_signs(table) | dict(zip(_SHAPES, shapes.T * uses))
        counts |= {f"title {kind}": (classes == kind) * uses for kind in TITLE_CLASSES}
        narrated = {
            f"{shape}, narrated": (counts[shape] > 0) * counts["narrated"]
            for shape in ("one word", "a titled surname")
        }
        surnames = [
            name.words[-1] if name.words[1:] or (name.title and name.parts) else "" for name in table.names
        ]
        _, family = np.unique(surnames, return_inverse=True)
        relatives = (np.bincount(family, uses)[family] - uses) * np.array(surnames, bool)
        return (
            counts
            | narrated
            | {
                "names": np.ones(len(uses)),
                "personhood": self.chances * uses,
                "uses of the surname": np.log1p(relatives) * uses,
                "Miss and a given name": (counts["a titled given name"] > 0) * counts["title miss"],
            }
        )

    @cached_property
    def summed(self) -> np.ndarray:
        """Side by side, all the columns that `Groups` sums."""
        table, titles = self.table, sorted({name.title for name in self.table.names} - {""})
        titled = np.array([name.title for name in table.names], str)[:, None] == np.array(titles, str)
        mostly_told = (
            table.told + table.spread / 10
        )  # people go on saying a name that the narrator has dropped
        by_title = [
            mostly_told * (self.counts[f"title {title}"] > 0)[:, None] for title in (UNMARRIED, MARRIED)
        ]
        spreads = table.spread, table.told, *by_title
        return np.column_stack([*self.counts.values(), *spreads, table.books, titled]).astype(np.float32)


def _shapes(name: Name, wives: set[str]) -> tuple[bool, ...]:
    words, listed = name.words, bool(name.parts) and name.parts[0] in GIVEN_NAME_GENDERS
    single, personal = len(words) == 1, listed and name.title in GIVEN_NAME_TITLES
    return (
        len(words) > 1 and not name.is_narrators_kin,
        single and not name.title,
        listed,
        bool(words) and not listed and in_dictionary(words[0]),
        not words or name.is_narrators_kin,
        single and bool(name.title) and not personal,
        personal,
        has_husbands_name(name),
        words != name.parts,
        len(words) > 1 and words[-1] in wives,
        len(words) > 1 and bool(name.title),
    )


class Groups:
    """Sums over each group's names. A last row of zeros stands for no group."""

    def __init__(self, comparison: Comparison, group_of: np.ndarray, genders: Scorer) -> None:
        """`group_of` has a number for each name, or -1."""
        rows, table = np.flatnonzero(group_of >= 0), comparison.table
        rows = rows[np.argsort(group_of[rows], kind="stable")]
        self.size, self.group_of = int(group_of.max(initial=-1)) + 1, group_of
        sums = np.zeros((self.size + 1, comparison.summed.shape[1]), np.float32)
        present, starts = np.unique(group_of[rows], return_index=True)
        self.first, self.most = np.zeros((2, self.size + 1))  # its first use, and those of its commonest name
        if len(rows):
            sums[present] = np.add.reduceat(comparison.summed[rows], starts)
            self.first[present] = np.minimum.reduceat(table.first[rows], starts)
            self.most[present] = np.maximum.reduceat(table.counts["uses"][rows], starts)
        widths = [len(comparison.counts), *[table.spread.shape[1]] * 4, table.books.shape[1]]
        counts, self.spread, self.told, self.as_miss, self.as_mrs, self.books, self.titles = np.split(
            sums, np.cumsum(widths), 1
        )
        self.counts = dict(zip(comparison.counts, counts.T))
        self.genders = softmax(genders(describe_genders(self.counts)))

    def clash(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """The chance that one is a woman and the other a man."""
        she, he = self.genders.T[:2]
        return (she[one] * he[other] + he[one] * she[other]) * (other >= 0)


class Offers(NamedTuple):
    groups: np.ndarray  # those that have a candidate
    candidates: np.ndarray  # (groups, 1 + CANDIDATES); -1 in the first place and in empty ones
    features: Columns
    grounds: Columns  # the counts of FORMS and KINDS


def describe_groups(comparison: Comparison, groups: Groups) -> Offers:
    pairs = _group_pairs(comparison, groups)
    own, other, counts = _shortlist(groups, *pairs)
    choosers, first, row = np.unique(own, return_index=True, return_inverse=True)
    column = 1 + np.arange(len(own)) - first[row]
    candidates = np.full((len(choosers), 1 + CANDIDATES), -1)
    table = np.zeros((counts.shape[1], *candidates.shape), np.float32)
    candidates[row, column], table[:, row, column] = other, counts.T
    grounds, own = dict(zip(_GROUNDS, table)), choosers[:, None]
    features = {
        "prior: nobody else": candidates < 0,
        "prior: length": np.log(np.clip([comparison.table.size], 200, 50_000)),
    }
    features |= {f"form: {form}": grounds[form] > 0 for form in _GROUNDS[: -len(KINDS)]}
    features |= _evidence(groups, own, candidates, grounds) | _rivalry(groups, own, candidates, grounds)
    features |= _titles(groups, own, candidates, grounds) | _timing(groups, own, candidates, grounds)
    features |= _plain_cases(features) | _fellows(groups, pairs, choosers, candidates, features["form: any"])
    each = shares(
        groups.counts,
        (*_USAGE, "personhood", "uses of the surname", "one word, narrated", "a titled surname, narrated"),
    )
    each |= {kind: np.log1p(groups.counts[kind]) for kind in ("uses", "names", "one word")}
    each["titled in full, often"] = np.log1p(groups.counts["a titled full name"])
    each |= {kind: np.sqrt(share) for kind, share in shares(groups.counts, _SHAPES).items()}
    each |= {
        title: np.sqrt(share)
        for title, share in shares(groups.counts, [f"title {t}" for t in TITLE_CLASSES]).items()
    }
    each["a woman"] = groups.genders[:, 0] * (groups.counts["uses"] > 0)
    for side, rows in ("this", own), ("other", candidates):
        features |= {f"{side}: {kind}": column[rows] for kind, column in each.items()}
    return Offers(choosers, candidates, features, grounds)


def _plain_cases(features: Columns) -> Columns:
    """Conjunctions that a small network is slow to find in so few books."""
    unopposed = np.exp(-2 * features["evidence: surely against"].clip(0)) * (1 - features["gender: clash"])
    alone = features["form: any"] / np.expm1(features["rivals: number"]).clip(1)
    word, short = (
        sum(features[f"form: {form}"] for form in forms) > 0 for forms in (_BY_A_WORD, _BY_A_SHORT_FORM)
    )
    main, much = features["form: this one's main name"], features["evidence: both much narrated"]
    plain = word * main * unopposed * ~features["titles: different"]
    return {
        "form: a word in common, unopposed": plain,
        "form: a word in common, and no rival": plain * alone,
        "form: a word in common, and both much narrated": plain * alone * much,
        "form: a word in common but not the title, and no rival": word * main * unopposed * alone
        - plain * alone,
        "form: no word in common, and both much narrated": ~(word & main) * much,
        "form: only a short form, and both much narrated": (short & ~word) * much,
        "evidence: opposed, and both much narrated": (1 - unopposed) * much,
    }


def _fellows(groups: Groups, pairs: Pairs, own: np.ndarray, other: np.ndarray, fits: np.ndarray) -> Columns:
    """How a group stands with the others that fit its candidate: "Morel" with "Paul", for "Paul Morel"."""
    shares = (fits / fits.sum(1, keepdims=True).clip(1))[other >= 0]
    claimant, claimed = np.broadcast_to(own[:, None], other.shape)[other >= 0], other[other >= 0]
    weight = shares * groups.counts["uses"][claimant]
    fellows = Totals(claimed[weight > 0], claimant[weight > 0], weight[weight > 0]).leaders(
        np.arange(groups.size), 3
    )
    fellows = np.vstack([fellows, [-1] * 3])[other]
    fellows[fellows == own[:, None, None]] = -1
    share = Totals(claimed, claimant, shares)(other[..., None], fellows)
    both = np.append(pairs.one, pairs.other), np.append(pairs.other, pairs.one)
    grounds = dict(zip(_GROUNDS, pairs.counts.T))
    sums = {
        "against": np.arcsinh(_against(grounds) - grounds["near"] / 12),
        "against, as read": np.arcsinh(_against_as_read(grounds)),
        "near": np.log1p(grounds["near"]),
        "linked": np.log1p(grounds["linked"]),
        "answers": np.log1p(grounds["answers, as read"]),
    }
    numbers = Totals(*both, np.tile(np.arange(1.0, len(pairs.one) + 1), 2))  # of the pairs, from 1
    found = numbers(own[:, None, None], fellows).astype(int)
    features = {name: (np.append([0], column)[found] * share).sum(-1) for name, column in sums.items()}
    features["uses"] = np.log1p((groups.counts["uses"][fellows] * share).sum(-1))
    features["gender"] = (
        groups.clash(own[:, None, None], fellows) * share * np.log1p(groups.counts["uses"][fellows])
    ).sum(-1)
    return {f"others who fit: {name}": column for name, column in features.items()}


def _against(grounds: Columns) -> np.ndarray:
    return grounds["opposed"] + grounds["converse"] + (grounds["together"] + grounds["names"]) / 2


def _against_as_read(grounds: Columns) -> np.ndarray:
    apart = grounds["converse, as read"] + grounds["names, as read"]
    return apart - grounds["same side, as read"] - grounds["answers, as read"]


def _group_pairs(comparison: Comparison, groups: Groups) -> Pairs:
    """The forms and evidence between groups, the barer or else the rarer first."""
    counts, forms, evidence = groups.counts, comparison.forms, comparison.evidence
    fullness = np.select(
        [
            counts[shape] > 0
            for shape in ("a full name", "a titled surname", "a titled given name", "one word")
        ],
        [3, 2, 2, 1],
    )
    rank = np.argsort(np.lexsort((counts["uses"], fullness * (counts["a role"] < counts["uses"]))))
    one, other = (groups.group_of[np.append(forms[side], evidence[side])] for side in (0, 1))
    alike = np.delete(forms.counts, [FORMS.index(_RELATIVES), FORMS.index(_NAMESAKES)], 1).any(1)
    main = comparison.table.counts["uses"] == groups.most[groups.group_of]
    ordered = np.where((rank[one] < rank[other])[: len(forms.one)], forms[:2], forms[1::-1])
    forms = forms._replace(counts=np.column_stack([forms.counts, *(main[ordered] & alike)]))
    kept = (one >= 0) & (other >= 0) & (one != other)
    keys = np.where(rank[one] < rank[other], one * groups.size + other, other * groups.size + one)
    keys, pair = np.unique(np.where(kept, keys, -1), return_inverse=True)
    sums = [
        np.bincount(rows, column, len(keys))
        for rows, pairs in zip(np.split(pair, [len(forms.one)]), (forms, evidence))
        for column in pairs.counts.T
    ]
    return Pairs(*np.divmod(keys[keys >= 0], max(1, groups.size)), np.array(sums).T[keys >= 0])


def _shortlist(groups: Groups, own: np.ndarray, other: np.ndarray, counts: np.ndarray) -> Pairs:
    """Those alike in form, the commonest first; then those that often meet and are seldom opposed."""
    grounds, uses = dict(zip(_GROUNDS, counts.T)), groups.counts["uses"]
    alike = sum(grounds[form] > 0 for form in FORMS if form != _RELATIVES)
    said = grounds["stated"] + grounds["hinted"] + grounds["married her husband"] + grounds["apposed"]
    company = grounds["next"] + 3 * (
        grounds["answers, as read"] + grounds["linked"] + grounds["wedding her husband"]
    )
    company = (company + grounds["near her husband"] / 3) / (1 + grounds["together"] + 3 * grounds["opposed"])
    company = (company + (grounds[_RELATIVES] > 0)) * (groups.clash(own, other) < 0.7)
    by_given = sum(grounds[form] > 0 for form in _BY_GIVEN_NAME)
    strangers = ~(groups.books[own] * groups.books[other]).any(1) & (alike <= by_given)
    cued = (
        (groups.counts["heading"][own] > 0)
        & (groups.counts["heading"][other] > 0)
        & (grounds["converse"] > 0)
    )
    claim = np.where(alike + said > 0, 1e6 + uses[other] * (1.01 - groups.clash(own, other)), company)
    sign = np.sign(groups.counts["she title"] - groups.counts["he title"])
    two = grounds["opposed"] + grounds["converse"] > _SLIPS + grounds["near"] / 10
    order = np.flatnonzero((claim > 0) & ~strangers & ~cued & ~two & (sign[own] * sign[other] >= 0))
    order = order[np.lexsort((-claim[order], own[order]))]
    order = order[np.arange(len(order)) - np.searchsorted(own[order], own[order]) < CANDIDATES]
    return Pairs(own[order], other[order], counts[order])


def _evidence(groups: Groups, own: np.ndarray, other: np.ndarray, grounds: Columns) -> Columns:
    counts = groups.counts
    rarer = np.minimum(counts["uses"][own], counts["uses"][other]) + 1
    features = {f"evidence: {kind}": np.log1p(grounds[kind]) for kind in KINDS}
    features |= {
        f"evidence: ever {kind}": grounds[kind] > 0 for kind in ("stated", "opposed", "married her husband")
    }
    features |= {
        f"evidence: {kind}, by use": np.sqrt(grounds[kind] / rarer)
        for kind in ("near", "linked", "near her husband")
    }
    features |= {
        f"evidence: {kind}, by meeting": np.sqrt(grounds[kind] / (grounds["near"] + 1))
        for kind in ("together", "opposed", "converse", "names")
    }
    against, as_read = _against(grounds), _against_as_read(grounds)
    features["evidence: against, as read"] = np.arcsinh(as_read)
    features["evidence: against, as read, by meeting"] = as_read / (grounds["near"] + abs(as_read) + 4)
    features["evidence: answers as read, by greeting"] = np.sqrt(
        grounds["answers, as read"] / (counts["addressed"][own] + counts["addressed"][other] + 1)
    )
    features["evidence: against"] = np.log1p(against)
    features["evidence: against, by meeting"] = np.sqrt(against / (grounds["near"] + 2))
    features["evidence: both much narrated"] = np.log1p(
        np.minimum(counts["narrated"][own], counts["narrated"][other])
    )
    features["evidence: both narrated at once"] = np.log1p(
        np.minimum(groups.told[own], groups.told[other]).sum(-1)
    )
    features["evidence: surely against"] = np.arcsinh(against - grounds["near"] / 12)
    features["evidence: often against"] = features["evidence: surely against"].clip(1, 2)
    features["evidence: both speak"] = np.log1p(np.minimum(counts["speaks"][own], counts["speaks"][other]))
    features["evidence: answers, by greeting"] = np.sqrt(grounds["answers"] / (counts["addressed"][own] + 1))
    return features


def _rivalry(groups: Groups, own: np.ndarray, other: np.ndarray, grounds: Columns) -> Columns:
    """How each candidate stands among those that the group fits."""
    clash = groups.clash(own, other)
    alike, uses = (
        sum(grounds[form] for form in FORMS if form not in (_RELATIVES, _NAMESAKES)),
        groups.counts["uses"],
    )
    fits = (alike > 0) * (1 - clash)
    plain_miss = (groups.counts["title miss"] > groups.counts["Miss and a given name"])[own]
    younger = np.sqrt(groups.counts["Miss and a given name"] / (uses + 1))[other] * fits * plain_miss
    claims = {
        "uses": fits * groups.counts["uses"][other],
        "meetings": fits * grounds["near"],
        "answers": grounds["answers"] * (1 - clash),
        "answers, as read": grounds["answers, as read"] * (1 - clash),
        "the reader's links": grounds["linked"] * (1 - clash),
        "her husband's company": grounds["near her husband"] * (1 - clash),
    }
    features = {
        f"rivals: share of {name}": each / (each.sum(1, keepdims=True) + 0.5) for name, each in claims.items()
    }
    return features | {
        "rivals: number": np.log1p(fits.sum(1, keepdims=True)),
        "gender: clash": clash,
        "form: any": fits,
        "form: share of their uses": (alike / np.sqrt(uses[own] * uses[other] + 1)).clip(0, 1),
        "form: linked without it": np.sqrt(grounds["linked"] / (np.minimum(uses[own], uses[other]) + 1))
        * (alike == 0),
        "rivals: a younger sister": younger * (fits.sum(1, keepdims=True) > 1.5),
        "rivals: the youngest sister": younger
        / (younger.sum(1, keepdims=True) + 0.05)
        * (fits.sum(1, keepdims=True) > 1.5),
    }


def _titles(groups: Groups, own: np.ndarray, other: np.ndarray, grounds: Columns) -> Columns:
    def both(one: str, another: str) -> np.ndarray:
        has = groups.counts[one] > 0, groups.counts[another] > 0
        return has[0][own] & has[1][other] | has[1][own] & has[0][other]

    titles = np.sqrt(groups.titles / (groups.titles.sum(1, keepdims=True) + 1e-6))
    same, titled = (titles[own] * titles[other]).sum(-1), titles.any(1)
    husbands = groups.counts["a husband's name"] > 0
    junior = groups.counts["junior"] > 0
    differ = titled[own] & titled[other] & (same == 0)
    surname = (
        sum(
            grounds[form]
            for form in ("the same name with another title", "the surname with a title", _RELATIVES)
        )
        > 0
    )
    strangers = both("a full name", "a full name") & (sum(grounds[form] for form in _FULL) == 0)
    remarried = (grounds[_NAMESAKES] > 0) & (groups.genders[own, 0] > 0.5)
    stated = grounds["stated"] + grounds["hinted"] + grounds["apposed"]
    single_and_married = both("title miss", "title mrs") | both("title miss", "title noble")
    main = grounds["this one's main name"]
    return {
        "titles: the same": same,
        "titles: different, with one surname": differ & surname,
        "titles: Miss and Mrs. of one surname": single_and_married & surname & (same < 0.5),
        "titles: different": differ,
        "titles: Miss and Mrs.": both("title miss", "title mrs"),
        "titles: Master and Mr.": both("title master", "title mr"),
        "titles: noble and common": both("title noble", "title mr")
        | both("title noble", "title mrs")
        | both("title noble", "title miss"),
        "titles: office and Mr.": both("title office", "title mr"),
        "titles: one has a husband's name": (husbands[own] != husbands[other]) & (other >= 0),
        "titles: one is junior": (junior[own] != junior[other]) & (other >= 0),
        "form: full names differ": strangers,
        "form: full names differ, and not by marriage": strangers & ~remarried & (stated == 0),
        "form: only their rarer names are alike": (main == 0) & (sum(grounds[form] for form in FORMS) > 0),
        "form: given name and surname": both("one word", "a titled surname") & ~both("a full name", "uses"),
    }


def _timing(groups: Groups, own: np.ndarray, other: np.ndarray, grounds: Columns) -> Columns:
    def normal(spread: np.ndarray) -> np.ndarray:
        return spread / (spread.sum(1, keepdims=True) + 1e-6)

    def later(one: np.ndarray, another: np.ndarray) -> np.ndarray:
        """The chance that a use of this group comes after one of the other, less the reverse."""
        order = 2 * another.cumsum(1) - another - another.sum(1, keepdims=True)
        return (one[own] * order[other]).sum(-1)

    spread, miss, mrs = normal(groups.spread), normal(groups.as_miss), normal(groups.as_mrs)
    arrived = mrs.cumsum(1) > 0.2
    still = (miss[own] * arrived[other] + miss[other] * arrived[own]).sum(-1)
    single, married = miss.sum(1) > 0, mrs.sum(1) > 0
    gives_way = (single[own] & married[other] | married[own] & single[other]) * (1 - still).clip(0) ** 3
    wedded = grounds["wedding her husband"] + 2 * grounds["married her husband"]
    gap = (groups.first[own] - groups.first[other]) * (other >= 0)
    return {
        "timing: overlap": np.minimum(spread[own], spread[other]).sum(-1),
        "timing: the other is present": (spread[own] * (spread[other] > 0)).sum(-1),
        "timing: later": later(spread, spread),
        "timing: Mrs. after Miss": later(mrs, miss) - later(miss, mrs),
        "timing: still Miss": still,
        "timing: Miss gives way": gives_way,
        "timing: Miss gives way at a wedding": gives_way * np.log1p(wedded),
        "timing: both go on at a wedding": np.minimum(spread[own], spread[other]).sum(-1) * np.log1p(wedded),
        "timing: comes in later": np.sign(gap) * np.log1p(np.abs(gap) / 100),
        "timing: they come in together": (np.abs(gap) < 200) & (other >= 0),
    }
