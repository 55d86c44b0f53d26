"""`assert_that` and the waits, one module per subject.

Each module sets `__unittest` and `__tracebackhide__`, so that unittest and pytest end a traceback at the test's line.
"""
