"""What a person does to start the demo and to use its page."""

import re
import sys

from playwright.sync_api import expect

DEMO = [sys.executable, "-c", "from handlers.cli import main; main()", "demo", "--no-browser"]


def become(page, name):
    page.locator("#people").get_by_role("button", name=name).click()


def go_to(page, place):
    page.locator("#conversations").get_by_role("button", name=place).click()


def paste(page, log):
    page.locator("#suggestions").get_by_role("button", name="Paste a log").click()
    page.get_by_role("textbox", name="Log", exact=True).fill(log)
    page.get_by_role("button", name="Explain it").click()


def open_thread(page, about):
    parent = page.locator("#messages .message", has_text=about).last
    parent.get_by_role("button", name="View thread").click()
    expect(page.locator("#replies")).to_contain_text(about)


def type_in(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")


def job(page, id):
    return page.locator(".job", has_text=re.compile(f"^{id} "))


def pick_the_last_line(page):
    dialog = page.get_by_role("dialog")
    page.locator("#replies").get_by_role("button", name="Not right?").click()
    dialog.get_by_label("What was the cause?").select_option(label="Permission denied")
    dialog.get_by_label("pick the line").select_option(index=3)
    dialog.get_by_role("button", name="Send").click()


def try_words(page, words, advice):
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Words to look for").fill(words)
    dialog.get_by_label("What to do").fill(advice)
    dialog.get_by_role("button", name="Try it").click()
