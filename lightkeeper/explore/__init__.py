"""`lightkeeper explore`: bots look for bugs with no test written.

`explorer` plays rounds. Each `round` has new bots and ends as a test does, and notes its `steps` and `findings`.
Afterwards `shrinking` replays each finding with fewer steps, `writing` turns it into a test, and `confirming` runs that
test on a fresh server. No choice of a step depends on the time, so a seed repeats them.
"""
