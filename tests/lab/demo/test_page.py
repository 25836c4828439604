"""The demo's page in a browser, with messages posted by the test instead of the bot."""

import io

from PIL import Image
from playwright.sync_api import expect

from handlers.demo.cast import ANA, BEN, CHANNEL


def mrkdwn(text):
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def test_a_private_message_is_shown_only_to_its_reader(chat, page):
    chat.bot.chat_postEphemeral(channel=CHANNEL, user=BEN.id, text="psst")
    assert "psst" not in chat.http.get(f"/api/state?user={ANA.id}").text
    page.goto(chat.url)
    page.locator("#people").get_by_role("button", name="Ben").click()
    expect(page.locator(".message")).to_contain_text("Only visible to you")
    page.locator("#people").get_by_role("button", name="Ana").click()
    expect(page.locator(".message")).to_have_count(0)


def test_block_kit_is_drawn_and_markup_in_it_stays_text(chat, page):
    text = f"🔴 *bold <@{ANA.id}>* _soft_ `a_b_c` my_var_name <javascript:go()|trap>"
    code = {"type": "text", "text": "<img src=x> *as is*"}
    item = {"type": "rich_text_section", "elements": [code | {"style": {"strike": True}}]}
    rich = [
        {"type": "rich_text_preformatted", "elements": [code]},
        {"type": "rich_text_list", "style": "ordered", "elements": [item]},
    ]
    blocks = [
        {"type": "section", "text": mrkdwn(text), "fields": [mrkdwn("&lt;b&gt; &amp;lt;")]},
        {"type": "context", "elements": [mrkdwn("<https://example.com/?a&amp;b|docs>")]},
        {"type": "rich_text", "elements": rich},
    ]
    chat.bot.chat_postMessage(channel=CHANNEL, text="fallback", blocks=blocks)
    chat.bot.files_upload_v2(channel=CHANNEL, filename="run.html", content="<script>")
    page.goto(chat.url)
    section = page.locator(".section")
    expect(section).to_contain_text("🔴 bold @Ana soft a_b_c my_var_name trap")
    expect(section.locator("strong, em, code, a")).to_have_text(["bold @Ana", "soft", "a_b_c"])
    expect(page.locator(".fields")).to_have_text("<b> &lt;")
    expect(page.locator(".context a")).to_have_attribute("href", "https://example.com/?a&b")
    expect(page.locator(".rich pre, .rich ol s")).to_have_text([code["text"]] * 2)
    upload = chat.http.get(page.get_by_role("link", name="run.html").get_attribute("href"))
    assert (upload.text, upload.headers["Content-Type"][:10]) == ("<script>", "text/plain")


def test_a_status_light_has_its_colour_with_no_emoji_font(chat, page):
    chat.bot.chat_postMessage(channel=CHANNEL, text="🔴 failed, 🟢 running")
    page.goto(chat.url)
    lights = page.locator(".message .icon svg")
    expect(lights).to_have_count(2)
    pictures = [Image.open(io.BytesIO(light.screenshot())) for light in lights.all()]
    red, green = (picture.getpixel((8, 8)) for picture in pictures)
    assert red[0] > 2 * red[1]
    assert green[1] > 2 * green[0]


def test_a_dialog_with_a_select_is_dismissed_or_sent_as_filled_in(chat, app, page):
    def plain(text):
        return {"type": "plain_text", "text": text}

    options = [{"text": plain(name.title()), "value": name} for name in ("slurm", "ray")]
    select = {"type": "static_select", "action_id": "pick", "options": options}
    block = {"type": "input", "block_id": "where", "label": plain("Platform"), "element": select}
    view = {"type": "modal", "title": plain("Choose"), "submit": plain("Go"), "blocks": [block]}
    sent = []

    @app.command("/jobdoctor")
    async def _(ack, command, client):
        await ack()
        await client.views_open(trigger_id=command["trigger_id"], view=view | {"callback_id": "a"})

    @app.view("a")
    async def _(ack, view):
        sent.append(view["state"]["values"]["where"]["pick"]["selected_option"]["value"])
        await ack()

    page.goto(chat.url)
    chat.slack.command("choose", user=ANA.id, channel=CHANNEL)
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    chat.slack.wait_for(lambda: not chat.slack.views(ANA.id))
    chat.slack.command("choose", user=ANA.id, channel=CHANNEL)
    page.get_by_label("Platform").select_option(label="Ray")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert sent == ["ray"]


def test_a_thread_works_by_keyboard_in_a_narrow_window(chat, page):
    ts = chat.bot.chat_postMessage(channel=CHANNEL, text="x" * 300)["ts"]
    chat.bot.chat_postMessage(channel=CHANNEL, text="first", thread_ts=ts)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(chat.url)
    page.get_by_role("button", name="1 reply").press("Enter")
    page.keyboard.press("Tab")  # past "Attach a file"
    page.keyboard.press("Tab")
    page.keyboard.type("<b>thanks</b>\n")
    expect(page.locator("#replies")).to_contain_text("<b>thanks</b>")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="2 replies")).to_be_focused()
