"""Fictional buyers and their tax numbers."""

import re
from string import ascii_uppercase

from tests.portfolios.wordings import wordings

ID_NAMES = {
    "BR": "CPF", "MX": "RFC", "CO": "Cédula", "CL": "RUT", "ES": "NIF", "US": "TIN", "GB": "NINO",
}  # fmt: skip
_MASKS = {
    ("BR", 11): "###.###.###-##",
    ("BR", 14): "##.###.###/####-##",
    ("MX", 13): "####-######-###",
    ("CO", 10): "#.###.###.###",
    ("CL", 9): "##.###.###-#",
    ("ES", 9): "########-#",
    ("US", 9): "###-##-####",
    ("GB", 9): "## ## ## ## #",
}


def make_buyer(rng, country):
    names = wordings(country)["names"]
    surnames = " ".join(rng.sample(names["last"], 2))
    if rng.random() < 0.05:
        return f"{surnames} {rng.choice(names['firms'])}", _tax_id(rng, country, firm=True)
    return f"{rng.choice(names['first'])} {surnames}", _tax_id(rng, country, firm=False)


def punctuated(tax_id, country):
    characters = iter(tax_id)
    return re.sub("#", lambda _: next(characters), _MASKS[country, len(tax_id)])


def _tax_id(rng, country, *, firm):
    number = rng.randrange(10_000_000, 26_000_000)
    match country:
        case "BR" if firm:
            return _with_check_digits(f"{rng.randrange(10**6, 10**8):08}0001", top_weight=9)
        case "BR":
            return _with_check_digits(f"{rng.randrange(10**6, 4 * 10**8):09}", top_weight=11)
        case "MX":
            born = f"{rng.randint(60, 99)}{rng.randint(1, 12):02}{rng.randint(1, 28):02}"
            return f"{''.join(rng.choices(ascii_uppercase, k=4))}{born}X{number % 100:02}"
        case "CO":
            return f"10{number}"
        case "CL":
            return f"{number}{'0K987654321'[_weighted(str(number), 7) % 11]}"
        case "ES":
            return f"{number}{'TRWAGMYFPDXBNJZSQVHLCKE'[number % 23]}"
        case "US":
            return f"9{number}"
    return f"QQ{number % 10**6:06}{rng.choice('ABCD')}"


def _weighted(digits, top_weight):
    return sum(int(d) * (2 + i % (top_weight - 1)) for i, d in enumerate(reversed(digits)))


def _with_check_digits(digits, *, top_weight):
    for _ in range(2):
        rest = _weighted(digits, top_weight) % 11
        digits += str(0 if rest < 2 else 11 - rest)
    return digits
