import threading

from bot.deputy.stagger import Stagger


def test_a_worker_that_never_finishes_does_not_hold_up_the_next():
    stagger, ran = Stagger(), threading.Event()

    def next_worker():
        with stagger.turn():
            ran.set()

    with stagger.turn():
        threading.Thread(target=next_worker, daemon=True).start()
        assert ran.wait(30)
