from datetime import date, datetime, timedelta

import pytest

from spacy_aste import AsteError
from spacy_aste.reviews import dates
from spacy_aste.reviews.dates import read_dates

DAY = date(2024, 9, 25)


@pytest.mark.parametrize(
    "value",
    [
        DAY,
        datetime(2024, 9, 25, 23, 59),
        "2024-09-25T10:00:00.123+02:00",
        "2024-09-25 10:00:00 UTC",
        "2024/9/25",
        "20240925",
        1727258400,
        1727258400.5,
        "1727258400000",
        45560,
        "25.09.2024",
        "9/25/2024 02:05:09 PM",
        "9/25/24",
        "25-Sep-24",
        "Sept 25, 2024",
        "Sep 25th, 2024",
        "September 25, 2024 at 3:10 PM",
        "Wed Sep 25 20:19:24 +0000 2024",
        "Wed, 25 Sep 2024 10:00:00 GMT",
        "Reviewed in the United States on September 25, 2024",
        "Commenté en France le 25 septembre 2024",
        "25 de set. de 2024",
        "25. September 2024",
        "25 września 2024",
        "2024年9月25日",
        "25 сентября 2024 г.",
        "Ngày 25 tháng 9 năm 2024",
        "Reviewed on 25/09/2024",
        "Posted 2024-09-25",
    ],
)
def test_a_date_in_any_form(value):
    assert read_dates([value, None, value], column="date") == [DAY, None, DAY]


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("version", ["3.10.12", "10.2.24"]),
        ("rating", [4.5, 3, 1]),
        ("year", [2023, 2024]),
        ("appId", [1234567890]),
        ("zip", [45560]),
        ("product", ["Laptop 15 (2021)", "Summer sale May 2026", "May"]),
        ("when", ["2 months ago"]),
        ("date", []),
    ],
)
def test_other_values_are_not_dates(column, values):
    assert read_dates(values, column=column) is None


def test_one_value_settles_the_order_for_all():
    assert read_dates(["01/02/2024", "13/02/2024"], column="date")[0] == date(2024, 2, 1)


@pytest.mark.parametrize(
    ("values", "month_first"),
    [
        (["01/02/2024"], date(2024, 1, 2)),
        (["Reviewed on 01/02/2024"], date(2024, 1, 2)),
        (["24-01-05", "24-02-06"], date(2024, 1, 5)),
        (["01/13/2024"] * 9 + ["13/01/2024"], date(2024, 1, 13)),
    ],
)
def test_an_order_that_the_values_do_not_show_is_asked_for(values, month_first):
    with pytest.raises(AsteError, match="--day-first, or --month-first"):
        read_dates(values, column="date")
    assert read_dates(values, column="date", day_first=False)[0] == month_first


@pytest.mark.parametrize("form", ["Reviewed in {} on %B %d, %Y", "In {}: %dth of %b %Y"])
def test_the_slow_parser_is_asked_once_for_each_month(form, monkeypatch):
    days = [date(2023, 1, 1) + timedelta(number) for number in range(731)]
    cells = [day.strftime(form.format(place)) for place in ("Canada", "India") for day in days]
    calls, parser = [], dates._parser
    monkeypatch.setattr(dates, "_parser", lambda locale: calls.append(locale) or parser(locale))
    assert read_dates(cells, column="date") == days * 2
    assert len(calls) <= 12


@pytest.mark.parametrize("unset", ["01/01/0001", "12/31/9999"])
def test_a_databases_stand_in_for_no_date_is_no_date(unset):
    assert read_dates([*["09/25/2024"] * 4, unset], column="date")[3:] == [DAY, None]


def test_a_few_odd_values_do_not_spoil_the_column():
    assert read_dates([*["May 5, 2024"] * 4, "unknown"], column="date")[3:] == [
        date(2024, 5, 5),
        None,
    ]
