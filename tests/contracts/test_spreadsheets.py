import csv
import io

from hypothesis import example, given
from hypothesis import strategies as st

from contracts.spreadsheets import as_csv
from tests.properties.seeded import seeded


@seeded(100)
@given(st.lists(st.text("=+-@\t\r\n\",' a1", max_size=6), min_size=2, max_size=2))
@example(["x\r=1+1", ""])
def test_any_texts_stay_in_their_cells_and_start_no_formula(texts):
    written = as_csv("ab", [dict(zip("ab", texts, strict=True))])
    _, cells = csv.reader(io.StringIO(written, newline=""))
    assert [cell.lstrip("'").split() for cell in cells] == [t.lstrip("'").split() for t in texts]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
