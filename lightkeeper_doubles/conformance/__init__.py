"""Suites that hold an implementation to its contract. Each returns one line per broken clause, and never raises."""

from typing import TYPE_CHECKING

from lightkeeper.values.lazy import lazy_exports

if TYPE_CHECKING:
    from .clauses import Violation
    from .driver import Driver, GatewayDriver
    from .economy import check_economy, check_economy_mutating
    from .events import check_events
    from .gateway import check_gateway
    from .parsers import check_arg_parsers
    from .platform import check_platform, summarize
    from .storage import check_storage
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            ".clauses": "Violation",
            ".economy": "check_economy check_economy_mutating",
            ".events": "check_events",
            ".gateway": "check_gateway",
            ".parsers": "check_arg_parsers",
            ".platform": "check_platform summarize",
            ".driver": "Driver GatewayDriver",
            ".storage": "check_storage",
        },
    )

__all__ = [
    "Driver",
    "GatewayDriver",
    "Violation",
    "check_arg_parsers",
    "check_economy",
    "check_economy_mutating",
    "check_events",
    "check_gateway",
    "check_platform",
    "check_storage",
    "summarize",
]
