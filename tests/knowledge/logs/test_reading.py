import gzip
import io

import pytest

from knowledge.logs.reading import NotALog, Reader


def test_a_gzip_bomb_is_refused_early():
    bomb = io.BytesIO(gzip.compress(b"step 1\n" * 2**20) * 1000)
    with pytest.raises(NotALog, match="over 100 times its size"):
        sum(map(len, Reader(bomb)))
    assert bomb.tell() < 2**20
