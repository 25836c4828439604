import pytest

from knowledge.decoding import decode, decode_log

LOG = "step 1 loss 2.31\nFileNotFoundError: '/home/José/données.csv'\n" * 80


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
def test_every_unicode_encoding_gives_the_same_text(encoding):
    assert decode(LOG.encode(encoding)) == LOG


@pytest.mark.parametrize("stray", [b"\xff", b"\0\xff", bytes(3000)], ids=["byte", "zero", "hole"])
def test_stray_bytes_do_not_make_utf_8_look_like_utf_16(stray):
    assert decode(stray + LOG.encode()).endswith(LOG)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_log_full_of_symbols_is_read_without_a_byte_order_mark(encoding):
    log = "\x1b[32m 50%|█████     | 5/10 [00:01<00:01]\x1b[0m\n#################\n" * 40
    assert decode(log.encode(encoding)) == log


def test_a_line_in_cp1252_does_not_garble_the_other_lines():
    assert decode_log(LOG.encode() + LOG.encode("cp1252")) == LOG * 2


def test_strict_decoding_refuses_a_stray_byte():
    with pytest.raises(UnicodeDecodeError):
        decode(b"hunter\xe92", "strict")
