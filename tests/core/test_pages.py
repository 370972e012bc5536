from itertools import permutations

from tallyport.core.draft import Draft
from tallyport.core.pack import Pack
from tallyport.core.pages import group_pages


class Numbered(Pack):
    def page_order(self, one, other):
        (name, page), (other_name, other_page) = one.values["label"], other.values["label"]
        return (page > other_page) - (page < other_page) if name == other_name else 0


def grouped(labels, *, new=None, earlier=()):
    drafts = {number: Draft({"label": label}) for number, label in enumerate(labels)}
    return group_pages(new or list(drafts), drafts=drafts, pack=Numbered(None), earlier=earlier)


def test_pages_are_grouped_and_ordered_however_they_were_sent():
    for labels in permutations(["a1", "a2", "a3", "b1"]):
        documents = [[labels[page] for page in pages] for pages in grouped(labels)]
        assert sorted(documents) == [["a1", "a2", "a3"], ["b1"]]


def test_two_issues_of_one_flyer_stay_apart():
    assert grouped(["a1", "a2", "a1", "a2"]) == [[0, 1], [2, 3]]


def test_a_late_page_joins_the_newest_document_that_lacks_it():
    labels = ["a1", "a1", "a1", "a2", "a2"]

    assert grouped(labels, new=[4], earlier=[[0], [1], [2, 3]]) == [[1, 4]]


def test_pages_sent_together_pair_up_before_joining_an_earlier_one():
    assert grouped(["a1", "a2", "a1"], new=[1, 2], earlier=[[0]]) == [[2, 1]]
