import random

from dstune_tui.diff.design import design_text
from dstune_tui.readers.classic import isx
from dstune_tui.readers.classic.sections import find_word
from dstune_tui.readers.inputs import load_inputs
from tests.building.isx import isx_bytes


def test_find_word_agrees_with_find():
    chance = random.Random(1)
    for _ in range(500):
        pieces = (chance.choice([b"J", b"JO", b"JOB", b" " * chance.randrange(1015, 1030)]) for _ in range(8))
        buffer = b"".join(pieces)
        start, end = sorted(chance.randrange(len(buffer) + 1) for _ in range(2))
        assert find_word(buffer, b"JOB", start, end) == buffer.find(b"JOB", start, end)


def test_an_isx_job_that_is_kept_compressed_reads_the_same(tmp_path, monkeypatch):
    path = tmp_path / "jobs.isx"
    path.write_bytes(isx_bytes("job Load\nsequential_file source\nsort srt keys=ID\ndata_set target"))
    (plain,) = load_inputs([path]).jobs
    monkeypatch.setattr(isx, "MAX_UNPACKED_BYTES", 0)
    (packed,) = load_inputs([path]).jobs
    assert packed.text.__self__.source.size < plain.text.__self__.source.size / 2
    assert (packed.text(), design_text(packed.load())) == (plain.text(), design_text(plain.load()))
