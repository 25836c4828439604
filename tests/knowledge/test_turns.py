from concurrent.futures import ThreadPoolExecutor

from knowledge import turns
from knowledge.base import KnowledgeBase
from knowledge.model import Evidence, Log


def test_a_thread_that_keeps_its_turn_holds_up_no_other_diagnosis(monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_WAIT_SECONDS", 0.01)
    evidence = Evidence((Log.of("job", "OSError: [Errno 28] No space left on device"),))
    with ThreadPoolExecutor(1) as pool, turns.in_turn():
        answer = pool.submit(KnowledgeBase.load().diagnose, evidence).result(60)
    assert answer.cause == "disk_full"
