import json
from itertools import count

import pytest
import yaml
from typer.testing import CliRunner

from handlers.cli import app
from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, HF_TOKEN, ON_CALL, OUTSIDER
from tests.fakes.workshop import SETTINGS, Workshop

WORDS = "teacher weights are under embargo"
LOG = f"loading with {HF_TOKEN} now\n2026-01-05 10:00:01 ticket 41: {WORDS}\n"
ADVICE = "Ask <!channel> to free {exit_code} [[today]]."
TAUGHT = "a rule that your team taught me"


class School:
    """A bot whose jobs all print LOG, and the steps of teaching it."""

    def __init__(self, start_bot, slack):
        self.shop, self.slack, self._start, self._ids = Workshop(), slack, start_bot, count(1)

    def start(self, **changes):
        self.bot = self._start(opened=self.shop.opened, platforms={"shop": SETTINGS}, **changes)
        return self.bot

    def status(self, log=LOG, **more):
        job = self.shop.add(f"job-{next(self._ids)}", log=log, **more)
        return self.bot.ask(f"status {job.id}").reply

    def alert(self, id, log=LOG, **more):
        self.shop.add(id, log=log, **more)
        return self.bot.report(platform="shop", job_id=id)

    def dialog(self, on, user=ANA, button="Not right?"):
        for view in self.slack.views(user):
            self.slack.dismiss(view)
        self.bot.click(button, on, user)
        [view] = self.slack.views(user)
        return view

    def send(self, user=ANA, **values):
        [view] = self.slack.views(user)
        return self.bot.step(lambda: self.slack.submit(view, values, user=user))

    def draft(self, on, words=WORDS, user=ANA, cause="permission"):
        self.dialog(on, user)
        self.send(user, cause=cause, line="1")
        [preview] = self.send(user, words=words, advice=ADVICE).messages
        return preview

    def propose(self, on, **more):
        [request] = self.bot.click("Ask the on-call", self.draft(on, **more), ANA).public
        return request

    def audit(self):
        return self.bot.rows("SELECT event, person FROM audit WHERE action = 'lesson' ORDER BY id")


@pytest.fixture
def school(start_bot, slack):
    return School(start_bot, slack)


def test_a_lesson_is_tried_approved_used_exported_and_withdrawn(school, slack):
    bot = school.start()
    school.alert("oom", LOG + GPU_OOM)
    school.alert("other", "nothing of note\n")
    explanation = school.alert("first").reply

    dialog = school.dialog(explanation)
    assert WORDS in dialog.shown
    assert HF_TOKEN not in json.dumps(dialog.definition)
    noted = school.send(cause="permission", line="1")
    assert "corrected the cause to Permission denied" in noted.reply.shown
    assert bot.rows("SELECT cause FROM failures WHERE address = 'shop/first'") == [("permission",)]
    [trimming] = slack.views(ANA)
    assert trimming.definition["blocks"][0]["element"]["initial_value"] == f"ticket 41: {WORDS}"
    [preview] = school.send(words=WORDS, advice=ADVICE).messages
    assert preview.only_for == ANA
    for part in (
        "2 of 3 stored",
        "explained 1",
        "found a cause (GPU out of memory: 1)",
        "shop/oom",
    ):
        assert part in preview.shown

    request = bot.click("Ask the on-call", preview, ANA).reply
    assert (request.thread_ts, request.pings) == (explanation.thread_ts, {ANA, ON_CALL})
    assert "already waiting" in bot.click("Ask the on-call", preview, ANA).private
    assert "Only the on-call" in bot.click("Approve", request, ANA).private
    assert TAUGHT not in school.status().shown
    assert "now applies" in bot.click("Approve", request, ON_CALL).reply.shown
    assert slack.current(request).buttons == []
    assert "already approved" in bot.click("Deny", request, ON_CALL).private

    answer = school.status(owner="ben", exit_code="3")
    assert TAUGHT in answer.shown
    assert ADVICE in answer.shown.replace("\u2060", "")
    assert answer.pings == set()
    beside = school.status(LOG + GPU_OOM).shown
    assert beside.startswith("GPU out of memory")
    assert "Permission denied (taught by your team)" in beside
    assert "taught" not in school.status(state=State.SUCCEEDED).shown
    assert "has the same words" in school.draft(explanation).shown

    bot = school.start()
    assert TAUGHT in bot.report(job_id="elsewhere", log=LOG).shown
    assert TAUGHT in bot.mention(f"```{LOG}```").shown
    bot.ask("lessons export", BEN)
    [file] = slack.files()
    [rule] = yaml.safe_load(file.text)["rules"]
    assert rule["id"] in bot.ask("lessons", BEN).private
    assert "full members" in bot.ask("lessons", GUEST).private

    assert "or its author" in bot.ask(f"lessons withdraw {rule['id']}", BEN).private
    assert "no taught rule with that id" in bot.ask("lessons withdraw nonesuch").private
    assert "I have withdrawn" in bot.ask(f"lessons withdraw `{rule['id']}`").private
    assert "withdrew it" in slack.current(request).shown
    assert TAUGHT not in school.status().shown
    assert school.audit() == [
        *(("corrected", ANA), ("requested", ANA), ("refused", ANA), ("approved", ON_CALL)),
        *(("refused", ON_CALL), ("refused", BEN), ("withdrawn", ANA)),
    ]


def test_bad_words_are_refused_with_the_reason_and_can_be_edited(school, slack):
    school.start()
    banner = "using the cluster toolchain\n"
    for n, error in enumerate([GPU_OOM, "OSError: No space left on device", "ImportError: x"]):
        school.alert(f"known-{n}", banner + error)
    explanation = school.status(banner + LOG)

    view = school.dialog(explanation)
    assert "cause" in slack.submit(view, {"cause": "unknown", "line": "0"}, user=ANA)["errors"]
    school.send(cause="quota", line="1")
    [view] = slack.views(ANA)
    for words, reason in [
        (None, "secret"),
        ("embargo", "too short"),
        ("RuntimeError: job failed with exit code 1", "too general"),
    ]:
        values = {"advice": "Wait."} | ({"words": words} if words else {})
        assert reason in slack.submit(view, values, user=ANA)["errors"]["words"]

    for words, reason in [
        (f"loading with {HF_TOKEN}", "secret"),
        ("CUDA out of memory", "No line at the end of this job's log"),
        (banner, "3 different causes"),
    ]:
        [refusal] = school.send(words=words, advice="Wait.").messages
        assert reason in refusal.shown
        assert HF_TOKEN not in refusal.shown
        assert refusal.buttons == ["Edit"]
        school.dialog(refusal, button="Edit")
    [preview] = school.send(words=WORDS).messages
    assert "Over a quota\nWait." in preview.shown
    assert preview.thread_ts == explanation.thread_ts

    slack.fail("views.open", "expired_trigger_id")
    assert "click again" in school.bot.click("Not right?", explanation, ANA).private


def test_only_those_who_may_see_a_job_correct_it_or_see_it_as_an_example(school, slack):
    bot = school.start(logs_visible_to="owner", on_call={"user_group": "SDUTY"})
    slack.add_user_group("SDUTY", [ON_CALL])
    explanation = school.alert("anas").reply
    school.alert("bens", f"private note: {WORDS}\n", owner="ben")
    for user, reason in [(BEN, "job's owner"), (GUEST, "full members"), (OUTSIDER, "full members")]:
        view = school.dialog(explanation, user)
        assert reason in view.shown
        assert WORDS not in json.dumps(view.definition)

    preview = school.draft(explanation)
    assert "2 of 2 stored" in preview.shown
    assert "shop/anas" in preview.shown
    assert "bens" not in preview.shown
    [request] = bot.click("Ask the on-call", preview, ANA).public
    assert request.channel == ALERTS
    assert WORDS not in bot.ask("lessons", BEN).private

    slack.fail("usergroups.users.list", "internal_error")
    assert "could not look up" in bot.click("Approve", request, ON_CALL).private
    slack.add_user_group("SDUTY", [BEN])
    assert "Only the on-call" in bot.click("Approve", request, ON_CALL).private
    assert "was denied" in bot.click("Deny", request, BEN).reply.shown
    assert TAUGHT not in bot.ask("status anas --private").private


def test_without_an_on_call_a_cause_is_corrected_but_nothing_is_taught(school):
    school.start(on_call=None)
    view = school.dialog(school.status())
    assert "names no on_call" in view.shown
    assert WORDS not in view.shown
    assert "Bad data" in school.send(cause="bad_data").reply.shown
    assert school.audit() == [("corrected", ANA)]


def test_a_taught_cause_starts_no_retry_and_reaches_the_terminal(
    school, config_text, tmp_path, monkeypatch
):
    bot = school.start(actions={"auto_retry": ["preempted"]})
    bot.click("Approve", school.propose(school.status(), cause="preempted"), ON_CALL)
    assert TAUGHT in school.alert("next").shown
    assert school.shop.done() == []

    config = tmp_path / "config.yaml"
    config.write_text(config_text(platforms={"shop": SETTINGS}))
    monkeypatch.setattr("bot.platforms.open_platforms", school.shop.opened)
    result = CliRunner().invoke(app, ["status", "next", "--config", str(config), "--json"])
    answer = json.loads(result.stdout)
    assert (answer["cause"], answer["retry"], answer["fix"]) == ("preempted", None, [ADVICE])


@pytest.mark.parametrize("was_reported", [True, False])
def test_a_correction_shows_in_the_report_and_can_be_undone(school, slack, was_reported):
    bot = school.start()
    explanation = school.alert("7", GPU_OOM).reply if was_reported else school.status(GPU_OOM)
    notes = []
    for cause in ("network", "permission"):
        school.dialog(explanation)
        notes.append(school.send(cause=cause).reply)

    report = bot.ask("report").shown
    assert "Permission denied" in report
    assert "Network" not in report and "GPU out of memory" not in report
    assert "Permission denied (corrected)" in bot.open_home().shown
    assert "undone or replaced" in bot.click("Undo", notes[0], ANA).private
    assert "Only full members" in bot.click("Undo", notes[1], GUEST).private

    bot.click("Undo", notes[1], BEN)

    assert "has undone this correction" in slack.current(notes[1]).shown
    assert [slack.current(note).buttons for note in notes] == [[], []]
    report = bot.ask("report").shown
    assert "Permission denied" not in report
    assert ("GPU out of memory" in report) == was_reported


def test_a_correction_and_its_undoing_change_the_alerts_headline(school, slack):
    bot = school.start()
    alert = school.alert("7", GPU_OOM)
    school.dialog(alert.reply)
    note = school.send(cause="permission").reply
    headline = slack.current(alert.parent).shown
    assert "Permission denied (corrected)" in headline and "out of memory" not in headline

    bot.click("Undo", note, ANA)

    assert slack.current(alert.parent).shown == alert.parent.shown


def test_a_groups_headline_counts_its_corrections_while_it_grows(school, slack):
    bot = school.start()
    alert = school.alert("sweep-0", GPU_OOM)

    def headline():
        return slack.current(alert.parent).shown

    school.dialog(alert.reply)
    first = school.send(cause="permission").reply
    for task in (1, 2):
        school.alert(f"sweep-{task}", GPU_OOM)
        assert f"{task + 1} jobs failed on shop · GPU out of memory" in headline()
        assert "Corrected: Permission denied (1 job)" in headline()

    listed = slack.replies(alert.parent)[-1]
    school.dialog(bot.step(lambda: slack.click("Explain", on=listed, user=ANA, block=2)).reply)
    second = school.send(cause="permission").reply
    assert "Corrected: Permission denied (2 jobs)" in headline()

    for note in (first, second):
        bot.click("Undo", note, ANA)
    assert headline() == "🔴 3 jobs failed on shop · GPU out of memory · @UANA"


def test_a_failure_that_is_corrected_before_it_is_reported_alerts_and_counts_once(school):
    bot = school.start()
    school.dialog(school.status(GPU_OOM))
    school.send(cause="permission")

    assert bot.report(platform="shop", job_id="job-1").parent.channel == ALERTS

    report = bot.ask("report").shown
    assert "1 failure" in report and "Permission denied" in report
    assert "GPU out of memory" not in report


@pytest.mark.parametrize("was_proposed", [True, False])
def test_after_an_edit_only_the_new_text_can_be_approved(school, slack, was_proposed):
    bot = school.start()
    old = school.draft(school.status())
    old_request = bot.click("Ask the on-call", old, ANA).reply if was_proposed else None
    assert ("proposed a rule" in bot.open_home(ON_CALL).shown) == was_proposed
    school.dialog(old, button="Edit")
    [new] = school.send(advice="Ask legal.").messages

    assert "has since been edited" in bot.click("Ask the on-call", old, ANA).private
    assert "has since been edited" in school.dialog(old, button="Edit").shown
    if old_request:
        assert slack.current(old_request).buttons == []
        assert "has since been edited" in bot.click("Approve", old_request, ON_CALL).private
    bot.click("Approve", bot.click("Ask the on-call", new, ANA).reply, ON_CALL)
    assert "Ask legal." in school.status().shown


def test_withdrawing_a_rule_updates_the_messages_that_relied_on_it(school, slack):
    bot = school.start()
    applies = bot.click("Approve", school.propose(school.status()), ON_CALL).reply
    explanation = school.status()

    bot.ask(f"lessons withdraw {applies.shown.split()[-1]}")

    for message in (applies, explanation):
        assert "has since withdrawn" in slack.current(message).shown.splitlines()[0]
    assert slack.current(explanation).buttons == explanation.buttons
