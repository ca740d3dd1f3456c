from sim.script import DIALOGUES, play


def test_the_robot_asks_then_places_and_removes(table):
    play(table, DIALOGUES["which block"])
