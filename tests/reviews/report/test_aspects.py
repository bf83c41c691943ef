from collections import Counter

import pytest

from spacy_aste.reviews.report.aspects import name_aspects


def names(forms):
    return set(name_aspects(Counter(forms.split(","))).values())


@pytest.mark.parametrize(
    "forms",
    [
        "room,rooms,the room,our rooms",
        "battery,batteries",
        "cookie,cookies",
        "dish,dishes",
        "wifi,wi-fi,wi fi",
        "chambre,chambres,la chambre",
        "preis,preise",
        "oda,odalar",
        "номер,номера",
    ],
)
def test_the_forms_of_a_word_share_a_name(forms):
    assert names(forms) == {forms.split(",")[0]}


def test_different_things_keep_apart():
    forms = "bass,base,suit,suite,car,care,tap,tape,tub,hot tub,seat,back seat,room 1,room 2,"
    assert names(forms) == set(forms.split(","))


def test_an_ending_is_learnt_from_the_reviews():
    forms = "bed,beds,seat,seats,drink,drinks,price,prices,zorb,zorbs"
    assert names(forms) == {"bed", "seat", "drink", "price", "zorb"}
