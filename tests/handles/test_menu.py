from dataclasses import replace

from lightkeeper import Button, InvalidArgumentError, WaitTimeoutError
from lightkeeper.values.items import Click

from .recording import CLOSED, SHOP, RecordingCase, chat, in_turn


class MenuTest(RecordingCase):
    def setUp(self):
        super().setUp()
        self.answers.update({"menus.snapshot": SHOP, "screen.chat_components": []})
        self.menu = self.alex.menu()

    def acted(self):
        return [(path, *rest[1:]) for path, *rest in self.taken() if path not in ("menus.snapshot", "server.idle")]

    def test_there_is_no_menu_while_none_is_open(self):
        self.assertIs(self.menu.player, self.alex)
        self.answers["menus.snapshot"] = CLOSED
        self.assertIsNone(self.alex.menu())

    def test_actions_chain(self):
        self.menu.click_slot(44).click_slot(1, button="drop", shift=True).click_item("Sw", hotbar_slot=2)
        self.menu.drag(range(1, 3), button="right").type_text("").select_trade(1).close().wait_ticks(1)
        self.assertEqual(
            self.acted(),
            [
                ("menus.click", Click(44)),
                ("menus.click", Click(1, Button.DROP, True)),
                ("menus.click", Click(4, hotbar_slot=2)),
                ("menus.drag", [1, 2], Button.RIGHT),
                ("menus.type_text", ""),
                ("menus.select_trade", 1),
                ("menus.close",),
                ("server.wait_ticks",),
            ],
        )

    def test_a_click_waits_for_a_menu(self):
        self.answers["menus.snapshot"] = in_turn(CLOSED, CLOSED, SHOP)
        self.menu.click_item("Back")
        self.assertEqual((self.gateway.tick, self.acted()), (2, [("menus.click", Click(0))]))

    def test_waiting_for_a_title_and_for_the_close(self):
        self.answers["menus.snapshot"] = in_turn(SHOP, replace(SHOP, title="Bank"), SHOP, CLOSED)
        self.alex.wait_for_menu(title="§6Bank").wait_for_close()
        self.assertEqual(self.gateway.tick, 2)

    def test_a_timeout_gives_time_ticks_and_the_last_message(self):
        self.answers.update({"menus.snapshot": CLOSED, "screen.chat_components": chat('"Hi"', '"No permission"')})
        expected = r"^Alex waited [\d.]+ s and \d+ ticks? for a menu\n  actual: no menu is open\n  last message: 'No pe"
        self.assertRaisesRegex(WaitTimeoutError, expected, self.alex.wait_for_menu, 0.5)

    def test_a_menu_that_stays_open_is_shown(self):
        self.assertRaisesRegex(WaitTimeoutError, 'to close\n  actual: menu "Shop"', self.menu.wait_for_close, 0)

    def test_what_the_window_lacks_is_not_sent(self):
        with self.assertRaises(InvalidArgumentError) as caught:
            self.menu.click_item("Axe")
        self.assertEqual(
            str(caught.exception),
            "no item in the menu of Alex has 'Axe' in its name\n"
            '  menu "Shop" (9 slots): 0 stone "Back", 4 iron_sword "Sword"',
        )
        self.assertRaisesRegex(InvalidArgumentError, "from 0 to 44, not 45", self.menu.click_slot, 45)
        self.assertRaisesRegex(InvalidArgumentError, "from 0 to 44, not 45", self.menu.drag, [45, 1])
        self.assertEqual(self.acted(), [])

    def test_bad_input_is_refused_before_any_wait(self):
        menu = self.menu
        self.assert_refused(
            [
                (lambda: menu.click_slot(-1), "not -1"),
                (lambda: menu.click_slot(0, button="top"), "not 'top'"),
                (lambda: menu.click_slot(0, hotbar_slot=9), "not 9"),
                (lambda: menu.click_slot(0, hotbar_slot=1, shift=True), "cannot be combined"),
                (lambda: menu.click_slot(0, button="middle", shift=True), "not middle"),
                (lambda: menu.click_item(""), "not blank"),
                (lambda: menu.drag([]), "at least one"),
                (lambda: menu.drag([1, 1]), "each once"),
                (lambda: menu.drag(1), "must be a list"),
                (lambda: menu.drag([1], button="drop"), "left or right"),
                (lambda: menu.type_text("x" * 51), "at most 50"),
                (lambda: menu.select_trade(-1), "not -1"),
                (lambda: self.alex.wait_for_menu("Shop"), "a timeout in seconds"),
            ]
        )
