import networkx as nx
import pytest
import tales

from talegraph.network.measures import contact_graph, measures
from talegraph.records.edges import EdgeFilter

STORY = tales.acts("#", "Ada saw Ben", "Ada saw Ben", "Ben kissed Cora", "#", "Ben saw Dan")


def test_all_paths_lead_through_ben():
    books = tales.books(STORY)
    found = measures(books)
    ben, *others = found.characters
    assert (ben.name, ben.degree, ben.strength, ben.betweenness) == ("Ben", 3, 8, 1.0)
    assert {other.betweenness for other in others} == {0}
    assert (found.links, found.density, found.components) == (3, 0.5, 1)
    expected = nx.eigenvector_centrality(contact_graph(books), weight="weight", max_iter=1000)
    assert {each.id: each.eigenvector for each in found.characters} == pytest.approx(expected, abs=1e-4)


def test_filters_choose_the_chapters_and_the_events():
    books = tales.books(STORY)
    assert [each.id for each in measures(books, EdgeFilter(chapters=(2, 2))).characters] == ["ben", "dan"]
    assert list(contact_graph(books, EdgeFilter(verbs=("kiss",))).edges(data="weight")) == [
        ("ben", "cora", 1)
    ]


def test_a_network_in_pieces_and_an_empty_one():
    found = measures(tales.books(tales.acts("Ada saw Ben", "Ada saw Ben", "Cora saw Dan")))
    assert [(each.community, round(each.eigenvector, 2)) for each in found.characters] == [
        (1, 0.71),
        (1, 0.71),
        (2, 0),
        (2, 0),
    ]
    assert measures(tales.books("It/PRP/nsubj rained/VBD/root .", cast={})).characters == ()
