from knowledge.model import State
from tests.driver import GPU_OOM


def test_an_error_that_the_job_survived_does_not_read_as_a_second_failure(start, shop):
    survived = (
        'Traceback (most recent call last):\n  File "/home/ana/fit.py", line 3, in save\n'
        "    write(row)\nOSError: [Errno 28] No space left on device\n"
    )
    steps = "".join(f"step {step} loss 2.1\n" for step in range(1, 40))
    shop.add("1", log=survived + steps + GPU_OOM)
    also_seen = start().ask("status 1").reply.shown.partition("Also seen")[2]
    assert "The job carried on after this." in also_seen


def test_the_share_of_the_time_limit_is_not_called_progress(start, shop):
    shop.add("1", State.RUNNING)
    shop.change("1", progress="84% of its time limit of 01:00:00 used")
    shown = start().ask("status 1").reply.shown
    assert "Time: 84% of its time limit" in shown and "Progress" not in shown


def test_long_quotes_leave_room_for_the_advice(start, shop):
    rambling = (
        f"ERROR: {word} gave up on {f'{word} ' * 90}\n" for word in ("ada", "bob", "cy", "di")
    )
    shop.add("1", log="".join(rambling) + "srun: error: n1: task 0: Exited with exit code 1\n")
    quotes = start().ask("status 1").reply.shown.partition("What to do")[0]
    assert "di gave up" in quotes and len(quotes) < 1200


def test_an_explanation_says_how_far_the_job_got(start, shop):
    log = "step 40/90 loss 2.1\nSaved checkpoint out/checkpoint-40\nstep 50/90 loss 2.0\n"
    shop.add("1", log=log + GPU_OOM)
    shown = start().ask("status 1").reply.shown
    assert "It reached step 50 of 90." in shown and "so 10 steps are lost." in shown
    assert shown.index("out/checkpoint-40") < shown.index("What to do")


def test_a_healthy_jobs_step_is_given_once_in_each_message(start, shop):
    shop.add("1", State.RUNNING, log="step 14/90 loss 4.2\nstep 15/90 loss 4.1\n")
    shop.change("1", progress="step 15 of 90, loss 4.1")
    answer = start().ask("status 1")
    assert answer.parent.shown.count("step 15") == answer.reply.shown.count("step 15") == 1
