"""`jobdoctor demo` as a newcomer runs it: the command, the real bot and a real browser."""

import re
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.handlers.demo.steps import (
    DEMO,
    job,
    open_thread,
    pick_the_last_line,
    try_words,
    type_in,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and limits memory")


def test_a_newcomer_follows_the_tour_through_a_fix_a_cleanup_and_a_lesson(demo, page, tmp_path):
    thread, guide = page.locator("#replies"), page.locator("#guide")
    page.goto(demo.url)
    for id in ("101", "103", "106", "107", "108", "109"):
        expect(job(page, id)).to_contain_text(re.compile("failed|succeeded"))
    type_in(page, "/jobdoctor status 101")
    guide.get_by_role("button", name="Open the thread").click()
    expect(thread).to_contain_text("MemoryError")
    expect(thread).to_contain_text('File "embed.py"')

    guide.get_by_role("button", name="Ben").click()
    thread.get_by_role("button", name="Retry with more memory").click()
    expect(thread).to_contain_text("256 MiB → 512 MiB")
    thread.get_by_role("button", name="Approve").click()
    expect(page.locator(".private")).to_contain_text("on-call")
    expect(job(page, "111")).to_have_count(0)

    guide.get_by_role("button", name="Olu").click()
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("The retry worked: demo/111")
    expect(thread.get_by_role("button", name="Approve")).to_have_count(0)
    assert "embedded all" in next(tmp_path.glob("*/111/*.log")).read_text()

    guide.get_by_role("button", name="/jobdoctor cleanup").click()
    expect(guide).to_contain_text("7 of 11")
    open_thread(page, "3 stale jobs")
    rows = thread.locator(".section")
    expect(rows).to_contain_text(["☑ shard-wiki", "☑ shard-code", "☐ lora-export"])
    expect(rows).to_contain_text(["24 MiB", "12 MiB", "only copy"])
    rows.nth(1).get_by_role("button", name="Untick").click()
    expect(rows).to_contain_text(["☑ shard-wiki", "☐ shard-code", "☐ lora-export"])
    guide.get_by_role("button", name="Olu").click()
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("Removed 24 MiB")
    expect(guide).to_contain_text("8 of 11")
    expect(job(page, "106")).to_have_count(0)
    holders = {file.parent.parent.name for file in tmp_path.glob("*/*/scratch/*")}
    assert holders == {"104", "107", "108", "109"}

    guide.get_by_role("button", name="/jobdoctor status 110").click()
    guide.get_by_role("button", name="Ana").click()
    pick_the_last_line(page)
    try_words(page, "under embargo, or not", "Wait.")
    thread.get_by_role("button", name="Edit").click()
    try_words(page, "weights are under embargo", "Wait.")
    thread.get_by_role("button", name="Ask the on-call").click()
    guide.get_by_role("button", name="Olu").click()
    thread.get_by_role("button", name="Approve").click()
    guide.get_by_role("button", name="Ana").click()
    thread.get_by_role("button", name="Retry").click()
    expect(guide).to_contain_text("Done")


def test_a_port_in_use_gets_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run([*DEMO, "--port", port], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Cannot use port {port}: it is in use.")
