"""How each kind of plot event is put into words."""

PLOT_PHRASES = {
    "love": "loves",
    "propose": "proposes to",
    "refuse": "refuses",
    "marry": "marries",
    "elope": "runs off or has an affair with",
    "leave": "leaves",
    "dismiss": "dismisses",
    "kill": "kills",
    "die": "dies",
    "attack": "attacks",
    "capture": "captures",
    "threaten": "threatens",
    "rob": "robs",
    "deceive": "deceives",
    "rescue": "rescues",
    "nurse": "nurses",
    "adopt": "takes in",
    "hire": "hires",
    "fund": "gives money to",
}


def retell(kind: str, source: str, target: str | None = None) -> str:
    """An event as a clause, given the names of its parties.

    >>> retell("propose", "Edwin", "Margaret"), retell("die", "Strake")
    ('Edwin proposes to Margaret', 'Strake dies')
    """
    return " ".join(filter(None, (source, PLOT_PHRASES[kind], target)))
