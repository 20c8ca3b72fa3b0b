"""An analyte as it is written, in the built-in table or in a contract."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vocab.conversions import Conversion, Substance
from vocab.errors import InputError, closest
from vocab.spellings import readings
from vocab.ucum import measure

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)

_Positive = Annotated[float, Field(gt=0)]
_Codes = Annotated[str, Field(pattern=r"^[0-9]+-[0-9](/[0-9]+-[0-9])?$")]
_Settings = Mapping[str, Mapping[str, Any]]


class Entry(BaseModel):
    """The settings that `data/analytes/README.md` describes."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str = ""
    also_called: tuple[str, ...] = ()
    unit: str
    other_units: tuple[str, ...] = ()
    molar_mass: _Positive | None = None
    valence: Annotated[int, Field(gt=0)] | None = None
    formulas: dict[str, tuple[_Positive, float]] = {}
    means: dict[str, str] = {}
    possible: tuple[float, float]
    normal: tuple[float, float] | None = None
    normal_varies: Annotated[float, Field(gt=1)] | None = None
    typical: Annotated[tuple[float, ...], Field(min_length=7, max_length=7)] | None = None
    typical_source: str = ""
    children: dict[float, _Positive] = {}
    loinc: Annotated[tuple[_Codes, ...], Field(min_length=1)]
    # The unit that `formulas` lead into. It stays when a contract chooses another canonical unit.
    _table_unit: str = ""

    @property
    def substance(self) -> Substance:
        unit = self._table_unit or self.unit
        return Substance(unit, self.other_units, self.molar_mass, self.valence, self.formulas)


def read_entry(key: str, built_in: _Settings, changes: _Settings) -> Entry:
    """Return a built-in entry, a changed one or a new one."""
    if key not in changes:
        return Entry.model_validate(built_in[key])
    change = _known_settings(key, changes[key])
    if key in built_in:
        before = Entry.model_validate(built_in[key])
        merged = _validated(key, {**built_in[key], **change})
        following = _figures(before, _into_new_unit(key, before, merged))
        entry = _validated(key, {**built_in[key], **following, **change})
        entry._table_unit = before.unit
    else:
        if missing := [name for name in ("loinc", "unit", "possible") if name not in change]:
            raise InputError(
                f"`analytes.{key}` is not a built-in analyte{closest(key, built_in)}. "
                f"To add it, also give: {', '.join(missing)}."
            )
        entry = _validated(key, change)
    _check(key, entry)
    return entry


def _known_settings(key: str, change: Any) -> dict[str, Any]:
    if not isinstance(change, Mapping):
        raise InputError(f"`analytes.{key}` must hold settings, such as {{unit: mmol/L}}.")
    for name in change:
        if name not in Entry.model_fields:
            hint = closest(str(name), Entry.model_fields)
            raise InputError(f"Under `analytes.{key}`, there is no setting `{name}`{hint}.")
    return dict(change)


def _validated(key: str, settings: Mapping[str, Any]) -> Entry:
    try:
        entry = Entry.model_validate(settings)
    except ValidationError as error:
        problem = error.errors()[0]
        what = {
            "string_pattern_mismatch": "Expected a LOINC code, such as 2345-7",
            "tuple_type": "Expected a list, such as [a, b]",
            "missing": "Expected two numbers, such as [0, 100]",
        }.get(problem["type"], problem["msg"])
        raise InputError(f"`analytes.{key}.{problem['loc'][0]}` cannot be used. {what}.") from None
    for unit in (entry.unit, *entry.other_units, *entry.formulas, *entry.means.values()):
        _check_is_ucum(key, unit)
    return entry


def _check_is_ucum(key: str, unit: str) -> None:
    """`K/uL` and `ML` are valid UCUM, for kelvins and megalitres, which nobody means."""
    meant = readings(unit)
    if measure(unit) is None or (meant and measure(meant[0]) != measure(unit)):
        hint = f"Write `{meant[0]}`." if meant else "Write it as a case-sensitive UCUM code."
        raise InputError(f"Under `analytes.{key}`, `{unit}` is not the unit's UCUM code. {hint}")


def _into_new_unit(key: str, before: Entry, after: Entry) -> Conversion:
    conversion = replace(after.substance, unit=before.unit).between(before.unit, after.unit)
    if conversion is None:
        raise InputError(
            f"Under `analytes.{key}`, {before.unit} cannot be converted to {after.unit}. "
            "Choose another unit, or give `molar_mass`, `valence` or `formulas`."
        )
    return conversion


def _figures(entry: Entry, convert: Conversion) -> dict[str, Any]:
    series = {name: getattr(entry, name) for name in ("possible", "normal", "typical")}
    return {
        **{name: [convert(x) for x in values] for name, values in series.items() if values},
        "children": {age: convert(median) for age, median in entry.children.items()},
    }


def _check(key: str, entry: Entry) -> None:
    for name in ("possible", "normal", "typical"):
        values = getattr(entry, name)
        if values and (list(values) != sorted(values) or values[0] == values[-1]):
            raise InputError(f"`analytes.{key}.{name}` must rise from low to high.")
    for unit in entry.other_units:
        if entry.substance.between(unit, entry.unit) is None:
            raise InputError(
                f"Under `analytes.{key}`, {unit} cannot be converted to {entry.unit}. "
                "Leave it out of `other_units`, or give `molar_mass`, `valence` or `formulas`."
            )
