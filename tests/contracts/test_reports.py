"""The two reports, in a real browser."""

import json
import shutil

import pytest

from tests.hospital import Hospital

HOSTILE = "<img src=x onerror=alert(1)>"
FORMULA = "=1+1"


@pytest.fixture(scope="module")
def failed(_released, tmp_path_factory):
    """A second run, in which glucose is mislabelled and the extract holds markup and formulas."""
    site = Hospital(shutil.copytree(_released, tmp_path_factory.mktemp("reports") / "study"))
    site.edit(
        "results", lambda row: row["code"] == "GLUCOSE" and {"unit": "mg/dL", "code": FORMULA}
    )
    site.edit("results", lambda row: row["code"] == "COVID" and {"code": HOSTILE, "name": HOSTILE})
    site.edit("visits", lambda row: row["disposition"] == "ama" and {"disposition": HOSTILE})
    with (site.folder / "mappings.csv").open("a") as file:
        file.write(f"results,{FORMULA},LOINC,14749-6\n")
    assert site.configure(name=HOSTILE).run().status == 3
    return site


def test_the_report_opens_with_the_verdict_and_what_to_fix(failed, browser):
    page = browser(failed.out / "report" / "index.html")
    boxes = page.locator(".box").all_inner_texts()
    assert boxes[0].startswith("Not released")
    assert boxes[1].startswith("Failed: Every category value")
    assert any("labelled mg/dL but look like mmol/L" in box for box in boxes)


def test_a_wrong_unit_is_plotted_clear_of_the_expected_range(failed, browser):
    page = browser(failed.out / "report" / "index.html")

    def overlap(analyte):
        plot = page.locator("#units tr", has_text=analyte).first
        found, expected = (box.bounding_box() for box in plot.locator("rect").all())
        ends = (box["x"] + box["width"] for box in (found, expected))
        return min(ends) - max(found["x"], expected["x"])

    assert overlap("glucose") < -50
    assert overlap("creatinine") > 0


def test_it_says_what_changed_since_the_last_run(failed, browser):
    page = browser(failed.out / "report" / "index.html")
    rows = [" ".join(row.split()) for row in page.locator("#changes tr").all_text_contents()]
    assert "Runverdictpassfail" in rows
    assert "Checkglucose_mg_dl.labelpassfail" in rows


@pytest.mark.parametrize("which", ["report", "share"])
def test_every_check_is_listed_and_text_stays_text(failed, browser, which):
    page = browser(failed.out / which / "index.html")
    page.locator("#checks summary").click()
    shown = page.locator("#checks .status").all_inner_texts()
    assert shown == [check["status"] for check in failed.report()["checks"]]
    assert page.locator("h1").inner_text().startswith(HOSTILE)
    assert page.locator("img").count() == 0


def test_a_code_stays_text_in_a_spreadsheet(failed):
    line = (failed.out / "report" / "proposed_mappings.csv").read_text().splitlines()[1]
    assert line.startswith(f"results,'{FORMULA},LOINC,'14749-6,mmol/L")


def test_the_shared_report_has_no_source_text_and_no_changes(failed):
    shared = failed.report("share")
    text = json.dumps(shared | {"name": ""})
    assert not any(word in text for word in (HOSTILE, FORMULA, "mmol/L", "CREATININE", ".csv"))
    assert not {"changes", "units", "standard_checks"} & shared.keys()


def test_subtraction_leaves_a_hidden_count_open(failed):
    """Whatever adds up to a published total, a hidden part could be any of several counts."""
    shared, checked = failed.report("share"), 0
    flow = {step["step"]: step["count"] for step in shared["flow"]}
    parts = [n for step, n in flow.items() if step not in ("visits", "positive", "died")]
    sums = [(flow["visits"], parts)]
    sums += [
        (table["read"], [fate["rows"] for fate in table["fates"]]) for table in shared["account"]
    ]
    for total, parts in sums:
        if None in parts and total is not None:
            known = [part for part in parts if part]
            assert all(count % 10 == 0 for count in (total, *known))
            slack, rest = 5 * (len(known) + 1), total - sum(known)
            assert len(range(max(rest - slack, 1), rest + slack)) >= 4
            checked += 1
    assert checked
