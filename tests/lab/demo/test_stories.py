"""The demo beyond its tour: the command, the real bot and a real browser."""

import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.handlers.demo.steps import (
    become,
    go_to,
    job,
    open_thread,
    paste,
    pick_the_last_line,
    try_words,
    type_in,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and limits memory")


def test_a_rule_that_is_taught_diagnoses_the_next_such_failure(demo, page):
    thread, dialog = page.locator("#replies"), page.get_by_role("dialog")
    page.goto(demo.url)
    expect(job(page, "110")).to_contain_text("failed")
    open_thread(page, "demo/110")
    expect(thread).to_contain_text("the evidence does not say why")

    pick_the_last_line(page)
    expect(dialog.get_by_label("Words to look for")).to_have_value(re.compile(r"^vault ticket \d+"))
    advice = "Ask the <b>vault</b> team to release {model}."
    try_words(page, "embargo", advice)
    expect(dialog).to_contain_text("too short")
    try_words(page, "teacher weights are under embargo", advice)
    thread.get_by_role("button", name="Ask the on-call").click()

    expect(thread).to_contain_text("proposed a rule")
    become(page, "Olu")
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("your rule now applies")
    become(page, "Ana")
    thread.get_by_role("button", name="Retry").click()
    answer = thread.locator(".message", has_text="a rule that your team taught me")
    expect(answer).to_contain_text("Permission denied")
    expect(answer).to_contain_text(advice)
    expect(answer).to_contain_text("111")


def test_a_cancel_is_denied_with_a_reason_and_a_second_one_ends_the_job(demo, page):
    thread, dialog = page.locator("#replies"), page.get_by_role("dialog")
    page.goto(demo.url)
    become(page, "Ben")
    type_in(page, "/jobdoctor cancel 104")
    open_thread(page, "cancel tiny-pretrain")
    become(page, "Olu")
    thread.get_by_role("button", name="Decline with a reason").click()
    dialog.get_by_label("Why not?").fill("Ana <b>needs</b> it")
    dialog.get_by_role("button", name="Deny").click()
    expect(thread).to_contain_text("Ana <b>needs</b> it")
    expect(dialog).to_have_count(0)
    expect(job(page, "104")).to_contain_text("step")

    type_in(page, "/jobdoctor cancel 104")
    requests = page.locator("#messages .message", has_text="cancel tiny-pretrain")
    requests.nth(1).get_by_role("button", name="View thread").click()
    become(page, "Ana")
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("Cancelled demo/104")
    expect(job(page, "104")).to_contain_text("cancelled")
    expect(job(page, "105")).to_contain_text("step")


def test_a_job_that_reported_its_own_failure_works_when_its_owner_retries(demo, page):
    thread = page.locator("#replies")
    page.goto(demo.url)
    open_thread(page, "demo/102")
    expect(thread).to_contain_text("ConnectionRefusedError")
    thread.get_by_role("button", name="Retry").click()
    expect(thread).to_contain_text("The retry worked")


def test_an_attached_log_is_diagnosed_and_a_jobs_log_is_downloaded(demo, page):
    log = b"ModuleNotFoundError: No module named 'peft'\n"
    page.goto(demo.url)
    with page.expect_file_chooser() as chooser:
        page.locator("#composer").get_by_role("button", name="Attach a file").click()
    chooser.value.set_files({"name": "train.log", "mimeType": "text/plain", "buffer": log})
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Diagnose this").click()
    open_thread(page, "train.log")
    expect(page.locator("#replies")).to_contain_text("What to do")

    expect(job(page, "103")).to_contain_text("failed")
    type_in(page, "/jobdoctor logs 103 all")
    open_thread(page, "demo/103")
    with page.expect_download() as download:
        page.locator("#replies").get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "demo-103.log"
    assert "JSONDecodeError" in download.value.path().read_text()


def test_html_in_a_pasted_log_stays_text(demo, page):
    html = '<img src="x" onerror="document.title=1"><script>document.title=1</script>'
    page.goto(demo.url)
    paste(page, f"OSError: No space left on device: {html}")
    expect(page.locator("#replies")).to_contain_text(html)
    expect(page.locator("main :is(script, i, img[onerror])")).to_have_count(0)
    assert page.title() == "Job Doctor demo"


def test_the_other_jobs_and_a_typed_error_are_explained(demo, page):
    page.goto(demo.url)
    expect(job(page, "103")).to_contain_text("failed")
    for id, answer in [("103", "JSON"), ("104", "step"), ("105", "Waiting for another job")]:
        job(page, id).click()
        expect(page.locator("#messages .message", has_text=f"demo/{id}")).to_contain_text(answer)
    for command, answer in [("cluster", "32 of 32 GPUs free"), ("limits", "1024 MiB")]:
        type_in(page, f"/jobdoctor {command}")
        expect(page.locator("#messages")).to_contain_text(answer)
    type_in(page, "ModuleNotFoundError: No module named 'peft'")
    page.get_by_role("button", name="Diagnose this").click()
    open_thread(page, "No module named")
    expect(page.locator("#replies")).to_contain_text("What to do")


def test_a_pasted_log_is_answered_where_it_was_pasted_even_during_a_mute(demo, page):
    messages = page.locator("#messages")
    page.goto(demo.url)
    become(page, "Olu")
    type_in(page, "/jobdoctor mute 1h")
    expect(messages).to_contain_text("🔕")
    paste(page, "OSError: [Errno 28] No space left on device")
    expect(page.locator("#replies .message", has_text="What to do")).to_contain_text("No space")
    go_to(page, "Direct messages")
    paste(page, "ModuleNotFoundError: No module named 'peft'")
    expect(messages.locator(".message", has_text="What to do")).to_contain_text("peft")
    go_to(page, "ml-jobs")
    expect(messages).to_contain_text("llama-sft")
    expect(page.locator("main")).not_to_contain_text("peft")


def report(page):
    """Asks for a report, and returns it once its chart has loaded."""
    reports = page.locator("#messages .message", has_text="failures from")
    before = reports.count()
    type_in(page, "/jobdoctor report")
    expect(reports).to_have_count(before + 1)
    expect(page.locator("#replies .file img")).not_to_have_js_property("naturalWidth", 0)
    return reports.last


def wait_for_every_alert(page):
    expect(page.locator("#messages .replies")).to_have_count(3)
    expect(page.locator(".unread")).to_have_text("3")


def test_the_report_counts_the_failed_jobs_and_no_pasted_log(demo, page):
    thread = page.locator("#replies")
    page.goto(demo.url)
    wait_for_every_alert(page)
    for log, answer in [("KeyError: 'label'", "What to do"), ("step 5/9 loss 0.3", "step 5 of 9")]:
        paste(page, log)
        open_thread(page, log)
        expect(thread).to_contain_text(answer)
    paste(page, " \n ")
    expect(page.get_by_role("dialog")).to_contain_text("That is blank")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="which jobs failed?").click()
    expect(thread).to_contain_text("Failed jobs: 6")
    expect(report(page)).to_contain_text("6 failures")


def test_the_report_follows_a_correction_and_its_undoing(demo, page):
    thread, dialog = page.locator("#replies"), page.get_by_role("dialog")
    page.goto(demo.url)
    wait_for_every_alert(page)
    thread.get_by_role("button", name="Not right?").click()
    dialog.get_by_label("What was the cause?").select_option(label="Permission denied")
    dialog.get_by_role("button", name="Send").click()
    expect(thread).to_contain_text("Undo")
    expect(report(page)).to_contain_text(re.compile("Permission denied +221 +1"))
    open_thread(page, "demo/100")
    thread.get_by_role("button", name="Undo").click()
    expect(thread.get_by_role("button", name="Undo")).to_have_count(0)
    expect(report(page)).not_to_contain_text("Permission denied")


def test_the_on_call_approves_on_the_home_tab_and_an_answer_there_comes_directly(demo, page):
    home = page.locator("#home")
    page.goto(demo.url)
    wait_for_every_alert(page)
    go_to(page, "Direct messages")
    go_to(page, "Home tab")
    home.locator(".section", has_text="tiny-anneal").get_by_role("button", name="Explain").click()
    expect(page.locator(".unread")).to_be_visible()
    become(page, "Ben")
    expect(home).not_to_contain_text("tiny-anneal")
    go_to(page, "ml-jobs")
    type_in(page, "/jobdoctor cancel 104")
    expect(page.locator("#replies")).to_contain_text("Approve")
    become(page, "Olu")
    go_to(page, "Home tab")
    home.get_by_role("button", name="Approve").click()
    expect(job(page, "104")).to_contain_text("cancelled")


def children(pid):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"\nPPid:\t{pid}\n" in status.read_text():
                found.append(status.parent.name)
    return found


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_ends_the_jobs_and_leaves_no_files(demo, tmp_path, stop):
    assert httpx.get(demo.url, trust_env=False).status_code == 200
    jobs = children(demo.process.pid)
    assert jobs
    demo.process.send_signal(stop)
    _, errors = demo.process.communicate(timeout=60)
    assert (demo.process.returncode, errors) == (0, "")
    assert [pid for pid in jobs if Path("/proc", pid).exists()] == []
    assert list(tmp_path.iterdir()) == []
