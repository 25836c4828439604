"""Reports to the bot's webhook, as a scheduler or a CI system would."""

import httpx

from bot.errors import JobDoctorError
from handlers.demo.platform import NAME


class Webhook:
    def __init__(self, bot_url: str, token: str) -> None:
        self._url = f"{bot_url}/webhooks/job"
        self._headers = {"Authorization": f"Bearer {token}"}

    def report_job(self, job_id: str) -> None:
        body = {"platform": NAME, "job_id": job_id}
        try:
            response = httpx.post(self._url, json=body, headers=self._headers, trust_env=False)
        except httpx.HTTPError as error:
            raise JobDoctorError(f"The bot did not answer: {error}") from None
        if response.status_code != 202:
            raise JobDoctorError(f"The bot answered {response.status_code}: {response.text}")
