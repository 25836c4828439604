import time

import httpx
import pytest

from bot.config import HttpSettings
from bot.errors import NotAllowed, NotFound, PlatformDown, Rejected
from bot.platforms import http

URL = "http://127.0.0.1:1"


@pytest.fixture
def api():
    return http.Api("tune", HttpSettings(kind="nemo", url=URL, token="abc"))


def test_a_read_outlasts_a_passing_fault(api, respx_mock):
    replies = [httpx.ConnectError("refused"), httpx.Response(503), httpx.Response(200, json=[1])]
    route = respx_mock.get(f"{URL}/a").mock(side_effect=replies)
    assert api.get("/a") == [1]
    assert route.calls.last.request.headers["authorization"] == "Bearer abc"


def test_a_log_that_always_takes_a_little_longer_than_the_timeout_is_read(api, respx_mock):
    def after_eleven_seconds(request):
        if request.extensions["timeout"]["read"] < 11:
            raise httpx.ReadTimeout("")
        return httpx.Response(200, json="step 1")

    respx_mock.get(url__startswith=URL).mock(side_effect=after_eleven_seconds)
    assert api.get("/jobs/7/container-logs") == "step 1"
    with pytest.raises(PlatformDown, match="did not answer in 10 s"):
        api.get("/jobs/7")


@pytest.mark.parametrize("fault", [httpx.Response(503), httpx.ReadError("reset")])
def test_a_write_is_sent_once(api, respx_mock, fault):
    route = respx_mock.post(f"{URL}/a").mock(side_effect=[fault])
    with pytest.raises(PlatformDown):
        api.post("/a", {})
    assert route.call_count == 1


@pytest.mark.parametrize(
    ("reply", "error", "words"),
    [
        (httpx.Response(401), NotAllowed, "credentials"),
        (httpx.Response(404), NotFound, "404"),
        (httpx.Response(409, text="taken"), Rejected, "taken"),
        (httpx.Response(422, text="word " * 399 + "x" * 50), Rejected, "word$"),
        (httpx.Response(302, headers={"location": f"{URL}/b"}), PlatformDown, "redirects"),
        (httpx.Response(200, text="<html>"), PlatformDown, "JSON"),
        (httpx.Response(200, json=[]), PlatformDown, "cannot read"),
        (httpx.ReadTimeout("slow"), PlatformDown, "10 s"),
    ],
)
def test_each_lasting_fault_has_its_own_error_at_once(api, respx_mock, reply, error, words):
    route = respx_mock.get(f"{URL}/a").mock(side_effect=[reply])
    with pytest.raises(error, match=words):
        api.read(http.Reply, "/a")
    assert route.call_count == 1


def test_a_reply_that_trickles_is_given_up_and_not_asked_for_again(respx_mock):
    def trickle():
        for _ in range(1000):
            time.sleep(0.001)
            yield b" "

    route = respx_mock.get(f"{URL}/a").respond(content=trickle())
    api = http.Api("tune", HttpSettings(kind="nemo", url=URL, timeout_seconds=0.005))
    with pytest.raises(PlatformDown, match="had not finished its reply"):
        api.get("/a")
    assert route.call_count == 1


def test_an_untrusted_certificate_points_at_the_ca_file(api, respx_mock):
    respx_mock.get(f"{URL}/a").side_effect = httpx.ConnectError("[SSL: CERTIFICATE_VERIFY_FAILED]")
    with pytest.raises(PlatformDown, match=r"Check `platforms\.tune\.ca_file`"):
        api.get("/a")


def test_an_oversized_reply_is_refused(api, respx_mock, monkeypatch):
    monkeypatch.setattr(http.Api, "max_reply_bytes", 10)
    respx_mock.get(f"{URL}/a").respond(text="x" * 11)
    with pytest.raises(PlatformDown, match="more than"):
        api.get_bytes("/a")


@pytest.mark.parametrize(
    ("body", "log"),
    [(b'\xef\xbb\xbf{"log": "\xc3\xa9"}', "é"), (rb'{"log": "cut \ud83d"}', "cut \ud83d")],
)
def test_a_byte_order_mark_or_half_a_character_is_still_json(api, respx_mock, body, log):
    respx_mock.get().respond(content=body)
    assert api.get("/jobs") == {"log": log}
