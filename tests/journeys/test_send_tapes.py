"""A client's tapes arrive: month after month, in parts, again, and late."""

from tests.line.tapes import HEADER, NOVEMBER, OCTOBER, Analyst, codes, instalments

ALFA, BETA = instalments(), instalments("Beta", (1000, 2000))
CORRECTED = instalments(amounts=(100, 200, 350))
IDS = {"C-1": "529.982.247-25", "C-2": "111.444.777-35", "C-3": "529.982.247-25"}


def test_the_queue_takes_months_in_order_and_checks_each_against_the_last(line, tmp_path):
    analyst = Analyst(line, tmp_path)
    for name, day, rows in (("a.csv", NOVEMBER, BETA), ("b.csv", OCTOBER, ALFA + BETA)):
        analyst.write(name, [[], HEADER, *rows], [f"Position as of {day}"])

    sent = analyst.send_all(tmp_path, as_of=None)

    assert (codes(sent["a.csv"]), analyst.balance()) == (["contracts_absent"], 7200)


def test_a_second_run_changes_nothing(analyst):
    first = analyst.send("tape.csv", ALFA)
    before = analyst.now(first)

    assert analyst.send("tape.csv", ALFA)["state"] == "duplicate"
    assert analyst.now(first) == before
    for stage in ("extract", "normalize", "validate", "publish"):
        assert analyst.call(stage, first["id"]).status == 0
    assert analyst.now(first)["editions"] == before["editions"]
    assert (analyst.now(first)["state"], analyst.balance()) == ("published", 1200)


def test_a_tape_in_several_files_adds_up(analyst):
    together = analyst.send_all(analyst.write("a.csv", ALFA), analyst.write("b.csv", BETA))
    assert [outcome["state"] for outcome in together.values()] == ["published"] * 2
    assert analyst.balance() == 7200

    analyst.send("c.csv", instalments("Gama", (50,)))
    assert analyst.balance() == 7300

    analyst.send("a2.csv", CORRECTED)
    assert (analyst.balance(), len(analyst.export())) == (7400, 24)


def test_next_month_waits_until_all_its_parts_have_come(analyst):
    analyst.send("oct.csv", ALFA + BETA)
    first = analyst.send("a.csv", instalments(paid=3), as_of=NOVEMBER)
    assert codes(first) == ["contracts_absent"]

    analyst.send("b.csv", BETA, as_of=NOVEMBER)

    assert (analyst.balance(), analyst.held()) == (6600, [])


def test_a_tape_waits_for_its_damaged_part(analyst):
    (analyst.folder / "b.csv").write_bytes(bytes(range(256)))
    sent = analyst.send_all(analyst.write("a.csv", ALFA), analyst.folder / "b.csv")
    assert (sent["b.csv"]["state"], codes(sent["a.csv"])) == ("refused", ["file_missing"])
    assert analyst.balance() is None

    assert analyst.send("b.csv", BETA)["state"] == "published"
    assert analyst.balance() == 7200


def test_a_document_is_refused_and_holds_nothing_up(analyst, notice):
    sent = analyst.send_all(notice("letter.pdf", "Dear team"), analyst.write("a.csv", ALFA))

    assert (codes(sent["letter.pdf"]), analyst.balance()) == (["unsupported"], 1200)


def test_a_resend_replaces_and_the_first_can_be_restored(analyst):
    first = analyst.send("tape.csv", ALFA)
    analyst.send("tape.csv", CORRECTED)
    assert analyst.balance() == 1300

    analyst.send("tape.csv", ALFA)

    assert (analyst.balance(), len(analyst.export())) == (1200, 12)
    editions = analyst.explain(first["dataset"])["editions"]
    assert [edition["state"] for edition in editions] == ["superseded", "superseded", "published"]


def test_a_resend_of_one_project_keeps_the_others(analyst):
    analyst.send("all.csv", ALFA + BETA)
    part = analyst.send("alfa.csv", CORRECTED)
    assert (codes(part), analyst.balance()) == (["replaces_a_part"], 7200)

    analyst.review("approve", part)
    assert analyst.balance() == 7300

    analyst.send("all.csv", ALFA + BETA)
    assert (analyst.balance(), len(analyst.export())) == (7200, 20)


def test_a_resend_that_lost_rows_is_held(analyst):
    analyst.send("tape.csv", ALFA + BETA)

    assert codes(analyst.send("tape.csv", ALFA)) == ["resend_is_shorter"]
    assert analyst.balance() == 7200


def test_another_project_with_the_same_numbers_is_not_taken_for_a_resend(analyst):
    analyst.send("alfa.csv", [row[1:] for row in ALFA], HEADER[1:])
    other = analyst.send("b.csv", [r[1:] for r in instalments(amounts=(7, 8, 9))], HEADER[1:])

    assert (codes(other), analyst.balance()) == (["replaces_other_rows"], 1200)


def test_a_resend_with_its_numbers_written_otherwise_is_not_counted_twice(analyst):
    analyst.send("tape.csv", ALFA)
    again = analyst.send("new.csv", [[r[0], r[1].replace("-", "-00"), *r[2:]] for r in ALFA])

    assert (codes(again), analyst.balance()) == (["adds_to_earlier_file"], 1200)


def test_an_old_month_is_loaded_afterwards(analyst):
    analyst.send("nov.csv", instalments(paid=3), as_of=NOVEMBER)
    analyst.send("oct.csv", ALFA)

    trend = analyst.figures("--trend")["trend"]
    assert [(month["as_of"], month["outstanding_balance"]) for month in trend] == [
        (OCTOBER, "1200.00"),
        (NOVEMBER, "600.00"),
    ]


def test_undated_parts_go_out_together(analyst):
    paths = analyst.write("a.csv", ALFA), analyst.write("b.csv", BETA)
    one, other = analyst.send_all(*paths, as_of=None).values()
    assert codes(one) == ["no_as_of"]

    half = analyst.review("approve", one, "--as-of", OCTOBER)
    assert (half.status, codes(half.json)[0], analyst.balance()) == (1, "file_missing", None)

    analyst.review("approve", other, "--as-of", OCTOBER)
    assert (analyst.balance(), analyst.held()) == (7200, [])


def test_sending_a_file_again_with_its_date_settles_it(analyst):
    analyst.send("tape.csv", ALFA, as_of=None)
    analyst.send("tape.csv", ALFA)

    assert (analyst.balance(), analyst.held()) == (1200, [])


def test_a_rule_dates_files_by_their_names(analyst):
    held = analyst.send("tape_2026-10.csv", ALFA, as_of=None)

    analyst.call("settings", *analyst.scope, "--set", "as_of_rule=tape_%Y-%m")
    assert analyst.figures()["as_of"] == OCTOBER

    analyst.call("settings", *analyst.scope, "--set", "as_of_rule=")
    analyst.call("normalize", held["id"])
    assert analyst.figures()["as_of"] == OCTOBER


def test_a_tape_sent_under_the_wrong_date_moves_alone(analyst):
    october = analyst.send("oct.csv", [*ALFA, ALFA[-1]])
    titled = [[], HEADER, *instalments(paid=3)]
    november = analyst.send("nov.csv", titled, [f"Position as of {NOVEMBER}"])
    assert "as_of_conflict" in codes(november)

    analyst.review("approve", november, "--as-of", NOVEMBER)

    assert (analyst.figures()["as_of"], analyst.balance()) == (NOVEMBER, 600)
    assert (analyst.now(october)["as_of"], codes(analyst.now(october))) == (
        OCTOBER,
        ["duplicate_key"],
    )


def test_side_files_add_income_and_price(analyst):
    def side(name, header, values):
        rows = [[f"C-{number}", value] for number, value in enumerate(values, 1)]
        return analyst.send(name, rows, ["Contract", header])

    early = side("income.csv", "Monthly income", ["1000.00", "2000.00", "3000.00"])
    assert "no_main_file" in codes(early)
    analyst.send("tape.csv", ALFA)
    side("price.csv", "Sale price", ["400.00", "800.00", "1200.00"])

    figures = analyst.figures()
    assert (figures["weighted_ltv"], figures["repasse_eligible_share"]) == ("0.500000", "1.000000")
    (cell,) = analyst.export()[4]["evidence"]["monthly_income"]
    assert (cell["file"], cell["row"], cell["column"]) == ("income.csv", 3, 2)

    side("price2.csv", "Sale price", ["800.00", "1600.00", "2400.00"])
    assert (analyst.figures()["weighted_ltv"], analyst.balance()) == ("0.250000", 1200)


def test_income_is_joined_by_tax_id(analyst):
    analyst.send("tape.csv", [[*row, IDS[row[1]]] for row in ALFA], [*HEADER, "CPF"])

    rows = [["52998224725", "5000.00"], ["11144477735", "7000.00"]]
    analyst.send("income.csv", rows, ["CPF", "Monthly income"])

    incomes = {row["data"]["contract"]: row["data"]["monthly_income"] for row in analyst.export()}
    assert incomes == {"C-1": "5000.00", "C-2": "7000.00", "C-3": "5000.00"}


def test_a_price_is_not_joined_to_a_buyer_of_several_contracts(analyst):
    analyst.send("tape.csv", [[*row, IDS[row[1]]] for row in ALFA], [*HEADER, "CPF"])

    rows = [["52998224725", "90000.00"], ["11144477735", "70000.00"]]
    prices = analyst.send("price.csv", rows, ["CPF", "Sale price"])

    assert (codes(prices), analyst.figures()["weighted_ltv"]) == (["side_file_ambiguous"], None)
