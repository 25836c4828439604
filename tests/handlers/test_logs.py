import json
import logging
import random
import subprocess
import sys

from bot.config import Secrets, parse_config
from bot.platforms import settings_for
from handlers.logs import Formatter, secrets_in
from knowledge.redaction import Redactor
from tests.driver import HF_TOKEN


def test_a_record_is_one_json_line_with_no_secret_of_a_job_or_of_the_bot():
    text = "platforms: {ray: {kind: ray, url: 'http://head', token: plainwords}}"
    own = [
        *secrets_in(parse_config(text, settings_for)),
        *secrets_in(Secrets("xoxb-1", signing_secret="morewords")),
    ]
    try:
        raise ValueError(f"plainwords\n{HF_TOKEN}")
    except ValueError:
        record = logging.LogRecord("bot", 40, "", 0, "%s\nforged", ("morewords",), sys.exc_info())

    [line] = Formatter(Redactor([]), own, as_json=True).format(record).splitlines()
    entry = json.loads(line)
    assert (entry["level"], entry["message"]) == ("ERROR", "[redacted]\nforged")
    assert "ValueError" in entry["exception"]
    assert "plainwords" not in line and HF_TOKEN not in line


LOGGING = """
import logging, sys, threading
from handlers.logs import start_logging
from knowledge.redaction import Redactor

def fail():
    raise ValueError(f"Invalid token '{key}'")

key = sys.argv[1]
start_logging(Redactor(), [])
try:
    fail()
except ValueError:
    logging.exception("Cannot use %s", key)
logging.error("Too few places", f"token={key}")
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""


def test_tracebacks_are_redacted_whether_or_not_anything_catches_them():
    key = random.Random(1).randbytes(20).hex()
    result = subprocess.run([sys.executable, "-c", LOGGING, key], capture_output=True, text=True)
    assert key not in result.stderr
    entries = [json.loads(line) for line in result.stderr.splitlines()]
    assert entries[0]["message"] == "Cannot use [redacted]"
    assert sum("Invalid token '[redacted]'" in each.get("exception", "") for each in entries) == 3
