"""What differs from one country's tapes to another's."""

from typing import NamedTuple


class Country(NamedTuple):
    language: str
    currency: str
    sign: str
    decimal_mark: str
    date_order: str
    price_scale: int


COUNTRIES = {
    "BR": Country("pt", "BRL", "R$ {}", ",", "dmy", 2),
    "MX": Country("es", "MXN", "${}", ".", "dmy", 8),
    "CO": Country("es", "COP", "$ {}", ",", "dmy", 1500),
    "CL": Country("es", "CLP", "${}", ",", "dmy", 500),
    "ES": Country("es", "EUR", "{} €", ",", "dmy", 1),
    "US": Country("en", "USD", "${}", ".", "mdy", 1),
    "GB": Country("en", "GBP", "£{}", ".", "dmy", 1),
}
