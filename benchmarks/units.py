"""Print the figures in docs/units.md: `OMOPFED_DATA=DIR python -m benchmarks.units`."""

import pandas as pd

from benchmarks import units_data, units_evidence, units_spellings


def inference_rates(inferences: pd.DataFrame) -> pd.DataFrame:
    """The share of rows that get a unit, and the share of those that get the right one."""
    counts = inferences.assign(
        given=inferences["rows"] * inferences["inferred"].notna(),
        right=inferences["rows"] * inferences["right"],
    )
    sums = counts.groupby(["part", "own_unit", "ranges"])[["rows", "given", "right"]].sum()
    return sums.assign(given=sums["given"] / sums["rows"], right=sums["right"] / sums["given"])


def detection_rates(injections: pd.DataFrame) -> pd.DataFrame:
    """The share of wrong labels that are caught, and that get the right extent and unit too."""
    return injections.groupby(["part", "extent", "ranges"]).agg(
        cases=("caught", "size"), caught=("caught", "mean"), named=("named", "mean")
    )


def raised(alarms: pd.DataFrame) -> pd.DataFrame:
    return alarms[alarms["doubt"].notna()]


def _show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(4).to_string() if len(table) else 'none'}")


def _spellings() -> None:
    for name, passed in units_spellings.functional_tests().items():
        print(f"UCUM {name} cases: {sum(passed)} of {len(passed)}")
    mimic = units_spellings.mimic_spellings()
    right, stated = mimic.loc[mimic["right"], "rows"].sum(), mimic["rows"].sum()
    _show(f"MIMIC's units: {right} of {stated} rows right. The others:", mimic[~mimic["right"]])
    claims = units_spellings.claims_spellings().groupby("held_out")
    counts = claims.agg(spellings=("text", "size"), read=("ours", "count"), agree=("agrees", "sum"))
    _show("JNJ_UNITS spellings", counts)


def _evidence() -> None:
    mimic = units_data.codes(units_data.mimic_labs())
    inferences, injections = units_evidence.inferences(mimic), units_evidence.injections(mimic)
    _show("Units removed", inference_rates(inferences))
    _show("Not inferred, or wrongly", inferences[~inferences["right"]].query("rows >= 100"))
    _show("Wrong labels", detection_rates(injections))
    _show("Not caught", injections[~injections["caught"]].drop(columns=["caught", "named"]))
    for name, alarms in {
        "MIMIC": units_evidence.alarms(mimic),
        "MIMIC in other units": units_evidence.alarms(mimic, converted=True),
        "MIMIC vital signs": units_evidence.alarms(units_data.codes(units_data.mimic_vitals())),
        "Synthea Bundles": units_evidence.alarms(units_data.codes(units_data.synthea_bundles())),
        "Synthea CSV": units_evidence.alarms(units_data.codes(units_data.synthea_csv())),
    }.items():
        title = f"Alarms on {name}: {len(alarms) // 2} labels, each with and without ranges"
        _show(title, raised(alarms))


if __name__ == "__main__":
    _spellings()
    _evidence()
