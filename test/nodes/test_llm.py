"""The nodes with a language model."""

from diagnostic_msgs.msg import DiagnosticArray
from endpoint import MEANT, OBSCURE, serving
from helpers import ONE_RED

from nodes.rig import ON_RED, PATIENT


def test_it_helps_delays_no_stop_and_is_reported_when_it_fails(bare):
    with serving() as server:
        bare.serve()
        bare.start("generator", device="cpu", **server.settings)
        bare.start("ranker")
        bare.start("clarifier", llm_timeout=100.0, **PATIENT)
        bare.wait_until_it_builds()
        person, health = bare.person, bare.listen(DiagnosticArray, "/diagnostics")
        bare.show(ONE_RED)
        helped = bare.retry(lambda: (found := person.clarify(OBSCURE)).llm and found)
        assert (helped.program, helped.reader, helped.llm[0].reply) == (MEANT, "llm", MEANT)

        server.requests.clear()
        server.reply = lambda _: server.released.wait() and (503, {})
        person.utter(OBSCURE)
        person.wait_for("the request", lambda: server.requests)
        assert person.say("stop").program == "stop"
        assert person.clarify(ON_RED).decision == "execute"

        server.released.set()
        assert "status 503" in person.clarify(OBSCURE).llm[0].problem
        person.wait_for(
            "the diagnostics",
            lambda: any("status 503" in s.message for each in health for s in each.status),
        )
