"""An OpenAI-compatible server that says what a test tells it to."""

import json
import threading

from tests.fakes.server import FakeServer

TOKEN = "plainwordsforthemodel"
WORDS = "teacher weights are under embargo"
OPINION = {
    "cause": "permission",
    "explanation": "The teacher's weights may not be read yet.",
    "fix": ["Ask for the embargo to be lifted."],
    "quotes": [WORDS],
}


class FakeModel(FakeServer):
    def __init__(self):
        super().__init__()
        self.says = OPINION
        self.token, self.finish_reason = TOKEN, "stop"
        self.takes_a_schema = True
        self.may_answer = threading.Event()
        self.may_answer.set()

    def settings(self, **more):
        return {"url": f"{self.url}/v1", "name": "tiny-1", "token": self.token, **more}

    @property
    def digests(self):
        return [call.json["messages"][-1]["content"] for call in self.calls]

    def answer(self, call):
        if (call.method, call.path) != ("POST", "/v1/chat/completions"):
            return 404, {"error": {"message": "Not found"}}
        if (sent := call.headers.get("authorization")) != f"Bearer {self.token}":
            return 401, {"error": {"message": f"Incorrect key: {sent}"}}
        if "response_format" in call.json and not self.takes_a_schema:
            return 400, {"error": {"message": "response_format is not supported"}}
        self.may_answer.wait(60)
        content = self.says if isinstance(self.says, str) else json.dumps(self.says)
        message = {"role": "assistant", "content": content}
        return 200, {"choices": [{"message": message, "finish_reason": self.finish_reason}]}
