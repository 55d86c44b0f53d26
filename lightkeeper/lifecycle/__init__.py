"""The machinery behind `case`: servers, scopes, verdicts, seeds and diagnostics. Nothing here is public.

A module that sets `__unittest` has its frames left out of tracebacks, by unittest and by pytest.
"""
