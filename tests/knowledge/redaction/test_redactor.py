import base64
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.redaction import Redactor
from tests.fuzz.fuzzing import scaled

redact = Redactor()
MARK = "[redacted]"
HF = "hf_" + "a1" * 17
OPAQUE = "Zq7" + "x9Kp" * 6
TOKENS = [
    HF,
    "nvapi-" + "aB3_-" * 12,
    "wandb_v1_" + "aB3_" * 18,
    "ghp_" + "aB3" * 12,
    "github_pat_" + "aB3_" * 20,
    "glpat-" + "aB3x" * 5,
    "xoxb-" + "1234567890-" * 2 + "aB3" * 8,
    "xapp-" + "1-A012-" + "ab3" * 12,
    "AKIA" + "AB23" * 4,
    "AIza" + "aB3_-" * 7,
    "ya29." + "aB3_" * 20,
    "sk-ant-" + "api03-" + "aB3" * 20,
    ".".join(["eyJ" + "hbGc" * 5, "eyJ" + "zdWI" * 9, "aB3_" * 10]),
]
PLACES = [
    "WANDB_API_KEY=@@",
    "+ export AWS_SECRET_ACCESS_KEY='@@' && python train.py",
    "MY_SERVICE_KEY=@@ RANK=0",
    "Export=ALL,HF_TOKEN=@@,RANK=0",
    "token=None,password=@@",
    "      HF_TOKEN:   @@",
    "api_key = @@",
    "NEW_TOKEN=@@",
    "start token=@@",
    "Invalid user token: @@",
    "Namespace(hub_token='@@', lr=0.1)",
    "os.environ['HF_TOKEN'] = '@@'",
    "  wandb_api_key ................ @@",
    '{"accessToken": "@@", "n": 1}',
    "{'client_secret': b'@@'}",
    r'{"log": "{\"password\": \"@@\"}"}',
    '{"auths": {"registry.example": {"auth": "@@"}}}',
    '{"name": "X_TOKEN", "value": "@@"}',
    r"{\"name\":\"X_TOKEN\",\"value\":\"@@\"}",
    "- name: DB_PASSWORD\n  value: @@\n- name: RANK",
    "{'name': 'X_TOKEN',\n 'value': '@@',\n 'value_from': None}",
    "train.py --hf-token @@ --lr 3",
    "train.py --api-key=@@",
    "['train.py', '--token', '@@']",
    "wandb login @@",
    '    wandb.login(key="@@")',
    "wandb login --relogin @@",
    "docker login -u me -p @@ registry.example",
    "sshpass -p @@ ssh node1",
    "curl -s -u me:@@ https://example.org",
    "machine api.example login user password @@",
    "aws configure set aws_secret_access_key @@",
    "curl -H 'Authorization: Bearer @@' x",
    "{'Authorization': 'Basic @@'}",
    "X-Api-Key: @@",
    "Cookie: @@",
    "postgres://me:@@@db:5432/runs",
    "redis://:@@@cache",
    "git clone https://@@@example.org/a.git",
    "https://example.org/a?token=@@&page=2",
    "https://b.example/o?X-Amz-Expires=60&X-Amz-Signature=@@&x-id=GetObject",
    "https://b.example/o?sv=2022&sig=@@",
    "AccountName=a;AccountKey=@@;EndpointSuffix=example",
    "https://hooks.slack.com/services/@@",
    "\x1b[1mAPI_TOKEN\x1b[0m=\x1b[32m@@\x1b[0m",
    'cut short: {"password": "@@',
]
HARMLESS = [
    "tokens=4096 max_new_tokens=512 eos_token_id=2 tokenizer=meta-llama/Llama-2-7b",
    "pad_token=<pad> eos_token='</s>' 'unk_token': '[UNK]' bos_token='<|begin_of_text|>'",
    "token=None use_auth_token=True hub_token=<HUB_TOKEN> HF_TOKEN= RANK=0",
    "time_per_token=0.0312345 ms/token: 12.5 next_token=1234567890123",
    'secret "hf-token" not found',
    "KeyError: 'x'",
    "KeyError: 'HF_TOKEN'",
    "Invalid user token: The token is expired",
    "failed to fetch anonymous token: unexpected status: 401 Unauthorized",
    "failed to fetch oauth token: authentication required",
    "could not read Password: terminal prompts disabled",
    "SyntaxError: Unexpected token: 'something'",
    "    login(token=hf_token)",
    '    token = os.environ["HF_TOKEN"]',
    "    load(name, token=args.token, password=password)",
    "export HF_TOKEN=$HF_TOKEN API_KEY=${KEY}",
    "HF_TOKEN:  <set to the key 'token' in secret 'hf'>  Optional: false",
    "SecretName:  default-token-abc12",
    "GOOGLE_APPLICATION_CREDENTIALS=/var/secrets/key.json HF_TOKEN_PATH=/home/a/token",
    "pass --token to log in, or run wandb login --relogin",
    "train.py --use_auth_token --output_dir out --pad-token endoftext",
    "Authorization: failed; Bearer token is missing",
    "forward_pass=0.123456789012 CACHE_KEY=abc123def",
    "commit " + "0a1b" * 10,
    "sha256:" + "0a1b" * 16,
    "0a1B" * 16,
    "/scratch/Projects/LLM/Runs/Llama3/Checkpoints/GlobalStep1000/mp0",
    "docker://registry.example:5000/team/image@sha256:" + "0a1b" * 16,
    "ssh://git@example.org:22/a.git http://10.0.0.1:8080/a@b",
    "hf_hub_download hf_raise_for_status task-" + "0a1b" * 8,
    "\x1b[31mError\x1b[0m: caf\u00e9 \udcff",
]


def key_lines(seed):
    body = base64.b64encode(random.Random(seed).randbytes(1190)).decode()
    return [body[start : start + 64] for start in range(0, len(body), 64)]


def edge(word):
    return f"-----{word} RSA PRIVATE" + " KEY-----"


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize("line", ["@@", "got '@@'.", "12it/s@@ next", "\udcff@@\u00e9"])
def test_a_token_is_known_by_its_shape(token, line):
    assert redact(line.replace("@@", token)) == line.replace("@@", MARK)


@pytest.mark.parametrize("line", PLACES)
def test_a_secret_is_known_by_its_name_or_place(line):
    secret = f"a=1; id={OPAQUE}" if line.startswith("Cookie") else OPAQUE
    expected = line.replace("@@", MARK, 1)
    assert redact(line.replace("@@", secret, 1)) == expected
    assert redact(expected) == expected


@pytest.mark.parametrize(
    "secret",
    [
        "swordfish",
        "abc\\def9x",
        "/AbC12dEf34/GhI56jKl78",
        "1234",
        "p@ss,w0rd!",
        "a&b;c9",
        "Tr0ub(4dor",
        "$ecret9",
        "/aB3+x9Kp/Zq7",
    ],
)
@pytest.mark.parametrize("line", ["DB_PASSWORD=@@ next", "password: @@", '{"password": "@@"}'])
def test_a_password_is_hidden_whatever_it_looks_like(line, secret):
    assert redact(line.replace("@@", secret)) == line.replace("@@", MARK)


@pytest.mark.parametrize("line", ["login --token @@ -v", "token=@@", "['--token', '@@']"])
def test_the_value_of_a_token_is_hidden_though_it_reads_like_a_word(line):
    assert redact(line.replace("@@", "wombat2024")) == line.replace("@@", MARK)


def test_a_password_that_opens_a_bracket_is_no_placeholder():
    assert redact('PASSWORD="(x9!kkd"') == f'PASSWORD="{MARK}"'


@pytest.mark.parametrize("line", HARMLESS)
def test_ordinary_text_is_left_alone(line):
    assert redact(line) == line


@pytest.mark.parametrize("cut", range(1, len(HF)))
def test_a_colour_code_inside_a_token_does_not_hide_it(cut):
    assert redact(f"a {HF[:cut]}\x1b[0m{HF[cut:]} b") == f"a {MARK} b"


@pytest.mark.parametrize("joint", ["\n", "\r\n", "\n[rank0]: ", "\\n", " "])
def test_a_private_key_is_hidden_however_it_is_folded(joint):
    lines = key_lines(0)
    text = joint.join([edge("BEGIN"), *lines, edge("END")]) + "\nValueError: bad key"
    result = redact(text)
    assert not [line for line in lines if line in result]
    assert result.count("\n") == text.count("\n")
    assert result.endswith("\nValueError: bad key")


def test_a_key_with_no_end_does_not_swallow_the_log():
    text = f"{edge('BEGIN')}\n{key_lines(0)[0]}\nKilled\n"
    assert redact(text) == f"{edge('BEGIN')}\n{MARK}\nKilled\n"


def test_a_full_line_of_a_key_is_hidden_on_its_own():
    lines = [line for seed in range(20) for line in key_lines(seed)[:-1]]
    assert {redact(f"0: {line}") for line in lines} == {f"0: {MARK}"}


def test_a_team_pattern_hides_its_whole_match_and_keeps_the_lines():
    team = Redactor([r"corp-(\d+)", r"(?s)<<.*>>", "^id .+$"])
    assert team("corp-12 <<a\r\n\nb>>\nid 7\n") == f"{MARK} {MARK}\r\n\n{MARK}\n{MARK}\n"


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [("(", "not valid"), ("(?=a)b", "not valid"), ("a*", "empty"), ("", "empty"), (r"\b", "empty")],
)
def test_a_bad_team_pattern_is_refused(pattern, reason):
    with pytest.raises(ValueError, match=reason):
        Redactor([pattern])


PIECES = [*TOKENS, *PLACES, *HARMLESS, OPAQUE, MARK, edge("BEGIN"), edge("END"), *"\n\r \"'\\=:"]


@settings(derandomize=True, deadline=None, max_examples=scaled(500), database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join))
def test_redacting_twice_changes_nothing_and_lines_are_kept(text):
    for redactor in (redact, Redactor(["red", r"\d{3}\s"])):
        once = redactor(text)
        assert redactor(once) == once
        assert len(once.splitlines()) == len(text.splitlines())


def test_threads_can_share_a_redactor():
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(redact, [f"{n} {HF}" for n in range(400)]))
    assert results == [f"{n} {MARK}" for n in range(400)]


@pytest.mark.parametrize("text", ["use `token={}` now", "<Login token={}>", "(`token={}`)."])
def test_what_closes_a_quotation_is_not_part_of_the_secret(text):
    assert redact(text.format(OPAQUE)) == text.format(MARK)


@pytest.mark.parametrize("inner", ["`", ">"])
def test_a_password_may_hold_a_backtick_or_a_bracket(inner):
    assert redact(f"password=a1b{inner}c2d then") == f"password={MARK} then"


@pytest.mark.parametrize("style", ["|", "|-", ">"])
@pytest.mark.parametrize("password", ["correct horse battery", "wombat", "Two Words 7"])
def test_a_password_in_a_yaml_block_is_hidden_whatever_it_looks_like(style, password):
    text = f"db:\n  password: {style}\n    {password}\n  user: ana\n"
    assert Redactor()(text) == text.replace(password, "[redacted]")
