"""Sessions on a gateway of the test's own, without a run or settings."""

from lightkeeper import Session
from lightkeeper.handles.context import ServerUnderTest
from lightkeeper.scope import Scope


def scope_using(server, **options):
    """A new open scope, to which what is made on `server` belongs. The caller ends it."""
    scope = Scope(**options)
    server.use_in(scope)
    scope.open()
    return scope


def session_on(gateway, add_cleanup, **options):
    """A session whose scope `add_cleanup` is told to end."""
    server = ServerUnderTest(gateway, **options)
    scope = scope_using(server)
    add_cleanup(scope.end)
    return Session(scope, lambda: server)
