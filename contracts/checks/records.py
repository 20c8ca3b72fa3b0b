"""Checks on what the job found on its way: lost rows, unknown words, codes and units."""

from collections.abc import Collection, Iterable, Iterator

from contracts.checks.check import Check, Trace, none_of, quoted, rests_on
from contracts.checks.timeline import KIND_OF
from contracts.contract import Contract
from contracts.features import Coded, IngredientCount, LastResult
from contracts.findings import Findings, Tally, UnitFinding
from vocab.analytes import Analytes


def record_checks(
    findings: Findings, contract: Contract, unavailable: Collection[str]
) -> list[Check]:
    checks = [_lost_rows(findings, contract), _unknown_values(findings, contract, unavailable)]
    checks += _row_counts(findings)
    analytes = contract.analyte_table()
    for name, feature in contract.features.items():
        if name in unavailable:
            continue
        if isinstance(feature, LastResult):
            checks += _result_checks(name, feature, findings, contract, analytes)
        elif isinstance(feature, Coded | IngredientCount) and name in findings.coded:
            checks.append(_understood(name, feature, *findings.coded[name]))
    return checks


def _lost_rows(findings: Findings, contract: Contract) -> Check:
    lost = {
        a.table: a.rows("quarantined") / a.read for a in findings.account if a.rows("quarantined")
    }
    return Check(
        name="rows.quarantined",
        title="No table loses many rows",
        observed=max(lost.values(), default=0),
        form="share",
        most=contract.limits.max_quarantined,
        patients=None if lost else 0,
        advice="The row account gives the reasons, and quarantine/ the files and rows.",
        details=[f"{table}: {share:.2%}" for table, share in lost.items()],
        traces=[Trace("quarantine", "outcome = 'quarantined'")],
    )


def _row_counts(findings: Findings) -> Iterator[Check]:
    counted = [(each, each.expected) for each in findings.account if each.expected is not None]
    if counted:
        yield none_of(
            "rows.complete",
            "The files have as many rows as the database counted",
            {f"{a.table}, read {a.read:,} of {n:,}": abs(n - a.read) for a, n in counted},
            "An export was cut short, or the counts are from another day. Export these again.",
        )


def _unknown_values(findings: Findings, contract: Contract, unavailable: Collection[str]) -> Check:
    """Only the categories that can change the cohort, its label or a feature stop a release."""
    decisive = contract.decisive_categories | {
        name if contract.reads_table else each.kind
        for name, each in contract.features.items()
        if name not in unavailable
    }
    return none_of(
        "categories.known",
        "Every category value that bears on the cohort is understood",
        {
            f"{u.category} “{u.value}”": u.rows
            for u in findings.unknown_values
            if u.category in decisive
        },
        "Give each value its meaning under `categories:` in site.yaml.",
    )


def _result_checks(
    name: str, feature: LastResult, findings: Findings, contract: Contract, analytes: Analytes
) -> Iterator[Check]:
    tally = findings.analytes.get(feature.analyte)
    if not tally or not tally.results.count:
        return
    troubled = [u for u in findings.units if u.analyte == feature.analyte and u.problem]
    results = f"analyte = {quoted(feature.analyte)} AND value IS NOT NULL"
    low, high = analytes[feature.analyte].possible

    def of_codes(units: Iterable[UnitFinding]) -> list[Trace]:
        return [Trace("detail/events", f"{results} AND {_series(unit)}") for unit in units]

    fixes = "The site's report lists the codes, and any mapping line that would fix them."
    yield none_of(
        f"{name}.label",
        f"No unit label on {feature.analyte} is in doubt",
        {f"code {u.code}. {u.problem} Rows": u.rows for u in troubled if u.doubted},
        fixes,
        of_codes(u for u in troubled if u.doubted),
    )
    yield Check(
        name=f"{name}.unit",
        title=f"Few {feature.analyte} results lack a known, confirmed unit",
        observed=tally.without_unit.count / tally.results.count,
        form="share",
        most=contract.limits.max_without_unit,
        patients=rests_on(tally.without_unit, tally.results),
        advice=fixes,
        details=[f"code {u.code}. {u.problem} Rows: {u.rows:,}" for u in troubled if not u.doubted],
        traces=of_codes(u for u in troubled if not u.doubted),
    )
    yield Check(
        name=f"{name}.possible",
        title=f"Few {feature.analyte} results are impossible",
        observed=tally.impossible.count / tally.results.count,
        form="share",
        most=contract.limits.max_impossible,
        patients=rests_on(tally.impossible, tally.results),
        advice="Look for a wrong unit, a wrong mapping or placeholder values.",
        traces=[Trace("detail/events", f"{results} AND value NOT BETWEEN {low} AND {high}")],
    )


def _series(unit: UnitFinding) -> str:
    stated = f"= {quoted(unit.stated)}" if unit.stated else "IS NULL"
    return f"source_code = {quoted(unit.code)} AND unit_text {stated}"


def _understood(
    name: str, feature: Coded | IngredientCount, behind: Tally, unclear: Tally
) -> Check:
    return Check(
        name=f"{name}.codes",
        title=f"Most codes behind {name} are understood",
        observed=1 - unclear.count / behind.count,
        form="share",
        least=feature.min_understood,
        patients=rests_on(unclear, behind),
        advice="Map them (`omopfed suggest` helps), use an Athena download, "
        "or list the feature under `unavailable`.",
        traces=[Trace("detail/events", f"kind = '{KIND_OF[type(feature)]}' AND concept_id = 0")],
    )
