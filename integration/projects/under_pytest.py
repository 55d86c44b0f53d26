"""test_plugins.py runs these under pytest."""

import pytest

from lightkeeper import assert_that, fresh_server


@fresh_server(without_plugins=["bank"], add_plugins=[{"source": "audit"}])
def test_the_decorator(minecraft):
    assert [plugin.name for plugin in minecraft.server.plugins()] == ["audit"]


@pytest.mark.lightkeeper(config={"plugins/bank/bank.properties": {"currency": "gems"}})
def test_the_mark(minecraft):
    assert_that(minecraft.server).has_output("bank 2 starts at 10 gems", since=0)
