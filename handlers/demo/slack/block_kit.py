"""Block Kit's shapes and limits. What is not listed here is refused."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from pydantic.functional_validators import AfterValidator

from handlers.demo.slack.model import SlackError
from handlers.demo.slack.reading import Json, nodes

# Undocumented; Slack has been seen to refuse 11,341 characters.
MAX_TOTAL = 11_000
MAX_MARKDOWN = 12_000
MAX_VIEW_BYTES = 250_000

Filled = Annotated[str, Field(min_length=1)]
Id = Annotated[str, Field(min_length=1, max_length=255)]
Url = Annotated[str, Field(max_length=3000, pattern=r"^[a-z][a-z0-9+.-]*:\S+$")]
BY_TYPE = Field(discriminator="type")


def _at_most(limit: int) -> AfterValidator:
    def check(text: Any) -> Any:
        if len(text.text) > limit:
            raise ValueError(f"{len(text.text)} characters, but the limit is {limit}")
        return text

    return AfterValidator(check)


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Plain(Shape):
    type: Literal["plain_text"]
    text: Filled
    emoji: bool = True


class Mrkdwn(Shape):
    type: Literal["mrkdwn"]
    text: Filled
    verbatim: bool = False


Text = Annotated[Plain | Mrkdwn, BY_TYPE]


class Confirm(Shape):
    title: Annotated[Plain, _at_most(100)]
    text: Annotated[Text, _at_most(300)]
    confirm: Annotated[Plain, _at_most(30)]
    deny: Annotated[Plain, _at_most(30)]
    style: Literal["primary", "danger"] | None = None


class Button(Shape):
    type: Literal["button"]
    text: Annotated[Plain, _at_most(75)]
    action_id: Id | None = None
    value: Annotated[Filled, Field(max_length=2000)] | None = None
    url: Url | None = None
    style: Literal["primary", "danger"] | None = None
    confirm: Confirm | None = None
    accessibility_label: Annotated[str, Field(max_length=75)] | None = None


class Option(Shape):
    text: Annotated[Text, _at_most(75)]
    value: Annotated[Filled, Field(max_length=150)]
    description: Annotated[Text, _at_most(75)] | None = None


class Choice(Shape):
    type: Literal["static_select", "radio_buttons"]
    action_id: Id | None = None
    options: Annotated[list[Option], Field(min_length=1, max_length=100)]
    initial_option: Option | None = None
    placeholder: Annotated[Plain, _at_most(150)] | None = None

    @model_validator(mode="after")
    def _starts_on_an_option(self) -> Self:
        if self.initial_option not in (None, *self.options):
            raise ValueError("initial_option must be one of the options")
        return self


class TextInput(Shape):
    type: Literal["plain_text_input"]
    action_id: Id | None = None
    initial_value: str | None = None
    multiline: bool = False
    min_length: int | None = None
    max_length: Annotated[int, Field(le=3000)] | None = None
    placeholder: Annotated[Plain, _at_most(150)] | None = None


class Inline(Shape):
    style: dict[Literal["bold", "italic", "strike", "code"], bool] | None = None


class Words(Inline):
    type: Literal["text"]
    text: Filled


class Link(Inline):
    type: Literal["link"]
    url: Url
    text: Filled | None = None


class UserMention(Inline):
    type: Literal["user"]
    user_id: Id


class GroupMention(Inline):
    type: Literal["usergroup"]
    usergroup_id: Id


class ChannelMention(Inline):
    type: Literal["channel"]
    channel_id: Id


class Broadcast(Inline):
    type: Literal["broadcast"]
    range: Literal["here", "channel", "everyone"]


class Emoji(Inline):
    type: Literal["emoji"]
    name: Id
    unicode: str | None = None


Mention = UserMention | GroupMention | ChannelMention | Broadcast


class Paragraph(Shape):
    type: Literal["rich_text_section", "rich_text_quote"]
    elements: list[Annotated[Words | Link | Emoji | Mention, BY_TYPE]] = Field(min_length=1)


class Preformatted(Shape):
    type: Literal["rich_text_preformatted"]
    elements: list[Annotated[Words | Link, BY_TYPE]] = Field(min_length=1)
    language: str | None = None
    border: Literal[0, 1] = 0


class Items(Shape):
    type: Literal["rich_text_list"]
    style: Literal["bullet", "ordered"]
    elements: list[Paragraph] = Field(min_length=1)
    indent: int = 0
    offset: int = 0
    border: Literal[0, 1] = 0


class Block(Shape):
    block_id: Id | None = None


class Section(Block):
    type: Literal["section"]
    text: Annotated[Text, _at_most(3000)] | None = None
    fields: list[Annotated[Text, _at_most(2000)]] = Field([], min_length=1, max_length=10)
    accessory: Annotated[Button | Choice, BY_TYPE] | None = None
    expand: bool = False

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.text or self.fields):
            raise ValueError("a section needs text or fields")
        return self


class Header(Block):
    type: Literal["header"]
    text: Annotated[Plain, _at_most(150)]


class Divider(Block):
    type: Literal["divider"]


class Context(Block):
    type: Literal["context"]
    elements: list[Annotated[Text, _at_most(3000)]] = Field(min_length=1, max_length=10)


class Actions(Block):
    type: Literal["actions"]
    elements: list[Annotated[Button | Choice, BY_TYPE]] = Field(min_length=1, max_length=25)


class RichText(Block):
    type: Literal["rich_text"]
    elements: list[Annotated[Paragraph | Preformatted | Items, BY_TYPE]] = Field(min_length=1)


class Markdown(Block):
    type: Literal["markdown"]
    text: Filled


class Cell(Shape):
    type: Literal["raw_text", "raw_number"]
    text: Filled
    value: float | None = None


class Table(Block):
    type: Literal["table"]
    rows: list[
        Annotated[list[Annotated[Cell | RichText, BY_TYPE]], Field(min_length=1, max_length=20)]
    ] = Field(min_length=1, max_length=100)
    column_settings: list[Json | None] = Field([], max_length=20)


class Input(Block):
    type: Literal["input"]
    label: Annotated[Plain, _at_most(2000)]
    element: Annotated[TextInput | Choice, BY_TYPE]
    hint: Annotated[Plain, _at_most(2000)] | None = None
    optional: bool = False


AnyBlock = Annotated[
    Section | Header | Divider | Context | Actions | RichText | Markdown | Table | Input, BY_TYPE
]


class Modal(Shape):
    type: Literal["modal"]
    title: Annotated[Plain, _at_most(24)]
    submit: Annotated[Plain, _at_most(24)] | None = None
    close: Annotated[Plain, _at_most(24)] | None = None
    blocks: list[AnyBlock] = Field(max_length=100)
    callback_id: Id | None = None
    private_metadata: str = Field("", max_length=3000)
    notify_on_close: bool = False
    clear_on_close: bool = False

    @model_validator(mode="after")
    def _inputs_can_be_sent(self) -> Self:
        if self.submit is None and any(isinstance(block, Input) for block in self.blocks):
            raise ValueError("a view with an input block needs submit")
        return self


class HomeTab(Shape):
    type: Literal["home"]
    blocks: list[AnyBlock] = Field(max_length=100)
    callback_id: Id | None = None
    private_metadata: str = Field("", max_length=3000)


_MESSAGE: TypeAdapter[Any] = TypeAdapter(
    Annotated[list[AnyBlock], Field(max_length=50)], config=ConfigDict(defer_build=True)
)


def check_blocks(blocks: Any) -> None:
    try:
        _MESSAGE.validate_python(blocks)
    except ValidationError as error:
        raise SlackError("invalid_blocks", _first_problem(error)) from None
    _check_ids(blocks, "invalid_blocks")
    if sum(block["type"] == "table" for block in blocks) > 1:
        raise SlackError("invalid_blocks", "only one table is allowed")
    if sum(len(block["text"]) for block in blocks if block["type"] == "markdown") > MAX_MARKDOWN:
        raise SlackError("msg_blocks_too_long", f"over {MAX_MARKDOWN} characters of markdown")
    rest = [block for block in blocks if block["type"] != "markdown"]
    size = len(json.dumps(rest, ensure_ascii=False, separators=(",", ":")))
    if size > MAX_TOTAL:
        raise SlackError("msg_blocks_too_long", f"{size} characters, but the limit is {MAX_TOTAL}")


def check_view(view: Any, shape: type[Modal | HomeTab] = Modal) -> None:
    try:
        shape.model_validate(view)
    except ValidationError as error:
        raise SlackError("invalid_arguments", _first_problem(error)) from None
    _check_ids(view["blocks"], "invalid_arguments")
    if len(json.dumps(view).encode()) > MAX_VIEW_BYTES:
        raise SlackError("view_too_large")


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return f"/{'/'.join(map(str, problem['loc']))}: {problem['msg']}"


def _check_ids(blocks: list[Json], error: str) -> None:
    _check_unique("block_id", blocks, error)
    for block in blocks:
        _check_unique("action_id", nodes(block), error)


def _check_unique(key: str, among: Iterable[Json], error: str) -> None:
    for value, count in Counter(node[key] for node in among if node.get(key)).items():
        if count > 1:
            raise SlackError(error, f"{key} {value!r} is used {count} times")
