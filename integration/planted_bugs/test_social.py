from catalogue import catches

from lightkeeper import LightkeeperTestCase, assert_that


class MessageTest(LightkeeperTestCase):
    @catches("greeting-twice", "actual: .*2")
    def test_a_player_is_greeted_once(self):
        assert_that(self.bots.join()).received_message("Welcome to town", count=1)

    @catches("spy-checks-the-sender", "expected .* not .*the code is 1234")
    def test_a_whisper_from_staff_is_private(self):
        moderator = self.bots.join(permissions=["town.spy"])
        friend, bystander = self.bots.join_many(2)

        moderator.execute_command(f"msg {friend.name} the code is 1234")

        assert_that(friend).received_message("the code is 1234")
        assert_that(bystander).no.received_message("the code is 1234")


class PartyTest(LightkeeperTestCase):
    def setUp(self):
        self.leader, self.guest = self.bots.join_many(2)
        self.leader.execute_command(f"invite {self.guest.name}")

    @catches("party-share-with-nobody", r"ArithmeticException: / by zero")
    def test_sharing_before_anyone_has_joined_costs_nothing(self):
        self.leader.execute_command("share")

        assert_that(self.leader.execute_command("balance")).received_message("Balance: $100")

    @catches("party-joined-after-disbanding", r"NullPointerException(?s:.*)town\.Parties\.join")
    def test_an_old_invitation_leads_nowhere(self):
        self.leader.execute_command("disband")

        self.guest.click_chat_component("Join")

        assert_that(self.leader).no.received_message("joined the party")

    @catches("party-changed-while-iterated", r"ConcurrentModificationException")
    def test_every_member_hears_of_the_end(self):
        self.guest.click_chat_component("Join")

        self.leader.execute_command("disband")

        assert_that(self.guest).received_message("The party is over")
