"""`jobdoctor demo` as a newcomer runs it: the command, the real bot and a real browser."""

import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.handlers.demo.steps import (
    DEMO,
    job,
    pick_the_last_line,
    try_words,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and limits memory")


def test_a_newcomer_follows_the_tour_through_a_fix_a_cleanup_and_a_lesson(demo, page, tmp_path):
    thread, guide = page.locator("#replies"), page.locator("#guide")
    page.goto(demo.url)
    expect(thread).to_contain_text("failed at step 18,200 of 70,000")
    for fact in ("Rank 11 on gpu-17", "Loading shard 412", "Xid 79", "checkpoint-18000"):
        expect(thread).to_contain_text(fact)
    expect(guide).to_contain_text("There is no GPU here")
    thread.get_by_role("button", name="Retry without gpu-17").click()
    expect(thread).to_contain_text("gpu-16, gpu-17 → gpu-16, gpu-18")
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("The retry worked: demo/111")

    expect(page.locator(".unread")).to_have_text("3")
    guide.get_by_role("button", name="why did embed-corpus fail?").click()
    expect(thread).to_contain_text("MemoryError")
    expect(thread).to_contain_text('File "embed.py"')
    expect(thread).to_contain_text("since demo/99, which succeeded: batch_size 4 → 16")
    thread.get_by_role("button", name="Retry with more memory").click()
    expect(thread).to_contain_text("256 MiB → 512 MiB")
    thread.get_by_role("button", name="Approve").click()
    expect(page.locator(".private")).to_contain_text("on-call")
    expect(job(page, "112")).to_have_count(0)

    guide.get_by_role("button", name="Olu").click()
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("The retry worked: demo/112")
    expect(thread.get_by_role("button", name="Approve")).to_have_count(0)
    assert "embedded all" in next(tmp_path.glob("*/112/*.log")).read_text()

    guide.get_by_role("button", name="direct messages").click()
    expect(page.locator("#messages")).to_contain_text("lora-export")
    expect(page.locator(".unread")).to_have_count(0)
    guide.get_by_role("button", name="Home tab").click()
    expect(page.locator("#home")).to_contain_text("tiny-pretrain")

    guide.get_by_role("button", name="/jobdoctor cleanup").click()
    rows = thread.locator(".section")
    expect(rows).to_contain_text(["☑ shard-wiki", "☑ shard-code", "☐ lora-export"])
    expect(rows).to_contain_text(["24 MiB", "12 MiB", "only copy"])
    rows.nth(1).get_by_role("button", name="Untick").click()
    expect(rows).to_contain_text(["☑ shard-wiki", "☐ shard-code", "☐ lora-export"])
    guide.get_by_role("button", name="Olu").click()
    thread.get_by_role("button", name="Approve").click()
    expect(thread).to_contain_text("Removed 24 MiB")
    expect(guide).to_contain_text("Teach it")
    expect(job(page, "106")).to_have_count(0)
    holders = {file.parent.parent.name for file in tmp_path.glob("*/*/scratch/*")}
    assert holders == {"104", "107", "108", "109"}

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
