"""What to ask for where a site gives a table of stays."""

from contracts.contract import Contract
from contracts.features import Category, Feature, GivenNumber

_YES_OR_NO = "1 or 0"


def table_request(contract: Contract, unavailable: tuple[str, ...] = ()) -> str:
    columns = {
        "patient_id": "The same for all of a patient's stays.",
        "stay_id": "May be left out if each patient has one row.",
        **{n: _expected(each) for n, each in contract.features.items() if n not in unavailable},
        contract.label.name: f"{_YES_OR_NO}, or empty if not yet known. {contract.label.about}",
    }
    width = max(map(len, columns))
    return (
        "Export stays.csv, with a header row, a row for each stay, and these columns.\n"
        "Leave a cell empty if its value is not known.\n\n"
        + "".join(f"{name:{width}}  {about}\n" for name, about in columns.items())
    )


def _expected(feature: Feature) -> str:
    if isinstance(feature, Category):
        return f"One of: {', '.join(feature.levels)}."
    if isinstance(feature, GivenNumber):
        unit = f", in {feature.unit}" if feature.unit else ""
        return f"A number from {feature.range[0]:g} to {feature.range[1]:g}{unit}."
    return f"{_YES_OR_NO}."
