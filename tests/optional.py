"""Development tools that a contributor may lack. CI has them all, so there a missing one fails."""

import os
import unittest

IN_CI = os.environ.get("CI") == "true"


def needs(found, what):
    """Skip a test or class unless `found`. In CI it runs regardless, and fails for the lack."""
    return unittest.skipUnless(found or IN_CI, f"needs {what}")


def seeded(examples=100, **more):
    """Hypothesis settings for a quick, repeatable property test.

    Call it before importing Hypothesis: where that is absent, it skips the calling module.
    """
    try:
        from hypothesis import HealthCheck, settings
    except ImportError:
        if IN_CI:
            raise
        raise unittest.SkipTest("needs Hypothesis") from None
    quiet = list(HealthCheck)
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=quiet, **more
    )
