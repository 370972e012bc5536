"""JSON is kept as text, so a query that looks inside it has to say that it is JSON."""

from __future__ import annotations

from typing import Any

from django.db.backends.postgresql import compiler
from django.db.models import JSONField
from django.db.models.expressions import Col
from django.db.models.fields.json import HasKeyLookup, KeyTransform
from django.db.models.sql.compiler import SQLCompiler as BaseCompiler


class _LookingInside(BaseCompiler):
    _depth = 0

    def compile(self, node: Any) -> Any:
        looks_inside = isinstance(node, KeyTransform | HasKeyLookup)
        self._depth += looks_inside
        try:
            sql, values = super().compile(node)
        finally:
            self._depth -= looks_inside
        if self._depth and isinstance(node, Col) and isinstance(node.target, JSONField):
            sql += "::jsonb"
        return sql, values


class SQLCompiler(_LookingInside, compiler.SQLCompiler):
    pass


class SQLAggregateCompiler(_LookingInside, compiler.SQLAggregateCompiler):
    pass


class SQLDeleteCompiler(_LookingInside, compiler.SQLDeleteCompiler):
    pass


class SQLUpdateCompiler(_LookingInside, compiler.SQLUpdateCompiler):
    pass


SQLInsertCompiler = compiler.SQLInsertCompiler
