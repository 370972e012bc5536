"""What is asked about a new layout, and about a known one that changed."""

from tests.tables.driver import AMOUNTS, HEADER, LINES, TAPE, read, text

ODD = text("Ficha;Quem;Quando;Quanto;Dia X;Soma X", *LINES)
COLUMNS = {
    **{"contract": "Ficha", "buyer_name": "Quem", "due_date": "Quando", "amount": "Quanto"},
    **{"paid_date": "Dia X", "paid_amount": "Soma X"},
}


def with_column(header, values):
    return text(f"{HEADER};{header}", *map("{};{}".format, LINES, values))


def test_a_plain_layout_is_published_unasked():
    tape = read(TAPE)
    assert not tape.problems
    mapped = {header for header in tape.summary.mapping.values() if header}
    assert mapped == set(HEADER.split(";"))


def test_a_column_that_could_be_an_empty_field_is_asked_about_with_samples():
    tape = read(with_column("Xpto", ["K"] * 3 + ["W"] * 3))
    assert '"Xpto" (K, W)' in tape.message("unrecognised_column")


def test_a_column_that_is_plainly_no_field_is_kept_unasked():
    tape = read(with_column("Corretor", ["Rui Paz"] * 3 + ["Eva Luz"] * 3))
    assert (tape["_extra.Corretor"][0], tape.held) == ("Rui Paz", set())


def test_a_confirmed_layout_is_applied_unasked():
    later = read(ODD, after=read(ODD, columns=COLUMNS))
    assert (later["amount"], later["paid_amount"][0], later.held) == (AMOUNTS, "1000.10", set())


def test_a_renamed_column_asks_only_about_itself():
    tape = read(ODD.replace("Quanto", "Valor Nominal"), after=read(ODD, columns=COLUMNS))
    assert [(p.code, p.field) for p in tape.problems] == [("column_changed", "amount")]
    assert tape["amount"] == AMOUNTS


def test_a_column_that_is_gone_holds():
    content = text(*(line.rsplit(";", 1)[0] for line in (HEADER, *LINES)))
    assert "none replaces it" in read(content, after=read(TAPE)).message("column_changed")


def test_moved_columns_are_read_by_their_headers():
    content = text(*(";".join(line.split(";")[::-1]) for line in (HEADER, *LINES)))
    tape = read(content, after=read(TAPE))
    assert (tape["amount"], tape.held, tape.warned) == (AMOUNTS, set(), {"columns_moved"})


def test_a_new_column_is_noticed():
    tape = read(with_column("Telefone", ["5550-1234"] * 6), after=read(TAPE))
    assert (tape.held, tape.warned) == (set(), {"new_column"})


def test_values_are_checked_under_a_known_layout():
    swapped = HEADER.replace("Vencimento;Valor;", "Valor;Vencimento;")
    assert "unreadable" in read(text(swapped, *LINES), after=read(TAPE)).held


def test_a_new_word_is_asked_about_once():
    first = read(with_column("Situação", ["Ativo"] * 6))
    content = with_column("Situação", ["Ativo"] * 3 + ["Zz9"] * 3)
    assert read(content, after=first).held & {"guessed_words", "unknown_word"}
    told = read(content, after=first, values={"contract_status": {"Zz9": "cancelled"}})
    later = read(content, after=told)
    assert (later["contract_status"][-1], later.held) == ("cancelled", set())


def test_a_person_can_leave_a_field_empty():
    assert set(read(TAPE, columns={"buyer_name": ""})["buyer_name"]) == {None}
