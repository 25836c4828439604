"""The channel and the people of the demo's workspace."""

from dataclasses import dataclass

CHANNEL = "C0MLJOBS"
CHANNEL_NAME = "ml-jobs"


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    role: str


ANA = Person("U0ANA", "Ana", "owns the jobs")
BEN = Person("U0BEN", "Ben", "a colleague")
OLU = Person("U0OLU", "Olu", "on call")
PEOPLE = (ANA, BEN, OLU)
