"""The metrics, stages and endpoints of two runs side by side."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

from typing import TYPE_CHECKING

from ._abi import declare, declare_fallible
from ._enums import Classification, Direction, Judgement, MetricGroup, Reason
from ._keywords import Options
from ._objects import (Record, child, children_by_name, choice, flag, interval, measures_by_kind,
                       number, optional_child, optional_text, text, texts)
from ._options import applied
from ._output import Renderable
from ._run import Endpoint, Run, Stage
from ._values import to_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

_new = declare_fallible("delta_new", "run run options", makes="delta", slow=True)
_find_metric = declare("metric_delta", "delta_find_metric", "delta text")


class MetricDelta(Record):
    """How one metric changed."""

    _c_name = "metric_delta"
    _shown = "name baseline current classification"
    name = text()
    unit = optional_text()
    group = choice(MetricGroup)
    direction = choice(Direction)
    classification = choice(Classification)
    baseline = number()
    current = number()
    absolute = number()
    relative_pct = number()
    judgement = choice(Judgement)
    interval_pct = interval()
    _reason = choice(Reason, "get_reason")

    @property
    def reason(self) -> Reason | None:
        return None if self._reason is Reason.NONE else self._reason


class StageDelta(Record):
    """How a stage changed. One that only one run has is None on the other side."""

    _c_name = "stage_delta"
    _shown = "name health_delta classification"
    name = text()
    baseline = optional_child(Stage)
    current = optional_child(Stage)
    health_delta = number()
    classification = choice(Classification)


class EndpointDelta(Record):
    """How an endpoint or another measure changed. A side that lacks it is None."""

    _c_name = "endpoint_delta"
    _shown = "name"
    name = text()
    baseline = optional_child(Endpoint)
    current = optional_child(Endpoint)
    error_rate = optional_child(MetricDelta)
    metrics = children_by_name(MetricDelta, "get_metric")


class Delta(Renderable):
    """The figures of two runs, without a verdict. The roles are those after any swap."""

    _c_name = "delta"
    _shown = "baseline current"
    baseline = child(Run)
    current = child(Run)
    swapped = flag("is_swapped")
    metrics = children_by_name(MetricDelta, "get_metric")
    error_rate = optional_child(MetricDelta)
    stages = children_by_name(StageDelta, "get_stage")
    endpoints = children_by_name(EndpointDelta, "get_endpoint")
    measures = measures_by_kind(EndpointDelta)
    highlights = texts("get_highlight")

    def __new__(cls, baseline: Run, current: Run, **options: Unpack[Options]) -> Delta:
        with applied(options) as chosen:
            return cls._at(_new(baseline, current, chosen))

    def find_metric(self, name: str) -> MetricDelta | None:
        """Looks one metric up without listing the others."""
        found = _find_metric(self._pointer, to_text(name))
        return MetricDelta._at(self._owner, found) if found else None
