"""A pack file: its fields, their types, and the phases of a delivery."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from functools import cached_property
from types import GenericAlias
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    create_model,
    field_validator,
)

from tallyport.core.comparisons import Check
from tallyport.core.draft import Values
from tallyport.core.lessons import SHARE_SETTING, SPOT_CHECK_SHARE
from tallyport.core.settings import Setting

FieldType = Literal["text", "integer", "decimal", "money", "date", "boolean", "choice", "rows"]

# str() would write a large round amount as 3.05E+7.
_Decimal = Annotated[Decimal, PlainSerializer(lambda value: f"{value:f}", when_used="json")]
_PYTHON_TYPES: dict[str, Any] = {
    "text": str,
    "integer": int,
    "decimal": _Decimal,
    "money": _Decimal,
    "date": date,
    "boolean": bool,
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class FieldSpec(_Strict):
    type: FieldType
    required: bool = False
    many: bool = False
    """A list of this type. `rows` is always a list, of rows with `fields`."""
    description: str = ""
    labels: list[str] = []
    choices: list[str] = []
    fields: dict[str, FieldSpec] = {}
    words: dict[str, list[str]] = {}
    """For each choice, the words that mean it."""
    personal: bool = False
    """Masked for people whose role does not need it."""
    month_end: bool = False
    """A month alone is its last day, not its first."""
    day_from: str = ""
    """The helper that gives the day of a month alone."""

    @property
    def is_list(self) -> bool:
        return self.many or self.type == "rows"

    @property
    def holds_personal(self) -> bool:
        """Itself, or in a column of its rows."""
        return self.personal or any(column.holds_personal for column in self.fields.values())


class HelperSpec(FieldSpec):
    """A column that is mapped like a field, and only serves to work out others."""

    stands_for: str = ""
    """The field that it replaces."""
    place: str = ""
    """What stands before its header in that field's mapping, such as `@amount_minus:`."""


class Group(_Strict):
    """Rows that belong together and share some values, as a contract's instalments do."""

    name: str
    key: list[str] = Field(min_length=1)
    fields: list[str] = []
    also_by: list[str] = []
    """Fields by which a side file may be joined when it lacks the key."""
    only_by_key: list[str] = []
    """Fields that differ between groups with the same value of an `also_by` field."""


class Phase(_Strict):
    name: str
    owner: str = ""
    """The team that it is with."""
    hours: float | None = Field(default=None, gt=0, le=10_000)
    after_publishing: bool = False
    """People do it, once the line has published the delivery's files."""
    checklist: list[str] = []
    user: int | None = None
    """Who gets the card. It is set in the browser, not in a pack file."""


class Schema(_Strict):
    name: str = Field(pattern=r"^[a-z][a-z0-9_-]*$")
    reads: Literal["documents", "tables", "both"]
    description: str = ""
    fields: dict[str, FieldSpec] = Field(min_length=1)
    phases: list[Phase] = [Phase(name="read"), Phase(name="review")]
    key: list[str] = []
    """What no two records share. With none, each table's rows are appended."""
    vital: list[str] = []
    """The fields in which a wrong value makes a record wrong. With none named, all are."""
    dated: bool = False
    """Whether a table describes one date, so that each date has a dataset of its own."""
    whole_list: bool = False
    """Whether each sending is the whole list, so that a row which it lacks has been removed."""
    group: Group | None = None
    helpers: dict[str, HelperSpec] = {}
    checks: list[Check] = []
    settings: dict[str, Setting] = Field(default={}, validate_default=True)

    @field_validator("settings")
    @classmethod
    def _with_spot_checks(cls, own: dict[str, Setting], info: ValidationInfo) -> dict[str, Setting]:
        if info.data.get("reads") == "tables":
            return own
        default = own.get(SPOT_CHECK_SHARE, SHARE_SETTING).default
        share = Setting.model_validate(SHARE_SETTING.model_dump() | {"default": default})
        return own | {SPOT_CHECK_SHARE: share}

    @cached_property
    def mappable(self) -> dict[str, FieldSpec]:
        return {**self.fields, **self.helpers}

    @property
    def personal(self) -> frozenset[str]:
        return frozenset(name for name, spec in self.fields.items() if spec.holds_personal)

    @property
    def required(self) -> list[str]:
        return [name for name, spec in self.fields.items() if spec.required]

    def is_vital(self, name: str) -> bool:
        return name in self.vital or not self.vital

    def is_shared(self, name: str) -> bool:
        """Whether all the rows of a group have one value for it."""
        return self.group is not None and name in (*self.group.key, *self.group.fields)

    def load(self, data: Values) -> Values:
        """Typed values for every field. Raises pydantic's ValidationError."""
        return self._model.model_validate(data).model_dump(by_alias=True)

    def dump(self, values: Values) -> Values:
        """JSON values for every field: decimals as strings and dates in ISO form."""
        return self._model.model_validate(values).model_dump(mode="json", by_alias=True)

    @cached_property
    def _model(self) -> type[BaseModel]:
        return _row_model(self.fields, enforce_required=False)


def _row_model(fields: dict[str, FieldSpec], *, enforce_required: bool) -> type[BaseModel]:
    """A record may lack a required value, which a check reports; a row within it may not."""
    definitions: dict[str, Any] = {}
    for position, (name, spec) in enumerate(fields.items()):
        item = _python_type(spec)
        definition: tuple[Any, Any]
        if spec.is_list:
            definition = (GenericAlias(list, item), Field(alias=name, default_factory=list))
        elif spec.required and enforce_required:
            definition = (item, Field(alias=name))
        else:
            definition = (item | None, Field(alias=name, default=None))
        # Under an alias a user's field may be called anything, even "copy" or "schema".
        definitions[f"field_{position}"] = definition
    return create_model("Row", __base__=_Strict, **definitions)


def _python_type(spec: FieldSpec) -> Any:
    if spec.type == "rows":
        return _row_model(spec.fields, enforce_required=True)
    if spec.type == "choice":
        return Literal[tuple(spec.choices)]
    return _PYTHON_TYPES[spec.type]
