"""Text reads the same in each encoding that people save it in."""

import io

import pytest

from tf1compat import decoding

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
}


def opened(raw):
    return decoding.open_text(io.BufferedReader(raw, decoding.SAMPLE_BYTES), newline="")


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_with_one_accent_or_symbol_reads_back(form):
    words = ["", "plain", "café", "€", "±", "°C", "µ", "Ã", "m²"]
    tables = ["{}", "{},y\n1,2\n", "a;{}\r\n1;2\r\n", "x,y\n1,{}", "x,y\n" + "1,{0}\n" * 300]
    texts = [table.format(word) for table in tables for word in words]
    assert [opened(io.BytesIO(SAVED_AS[form](text))).read() for text in texts] == texts


@pytest.mark.parametrize("form", [form for form in SAVED_AS if form != "cp1252"])
def test_the_sample_may_end_inside_a_character(form):
    for padding in range(16):
        text = "x" * padding + "1,损😊😊\n" * 10_000
        assert opened(io.BytesIO(SAVED_AS[form](text))).read() == text


def test_another_encoding_costs_only_its_own_characters():
    assert opened(io.BytesIO("名前、y\n1,2\n".encode("shift_jis"))).readlines()[1:] == ["1,2\n"]


def test_a_large_file_is_streamed():
    raw = io.BytesIO(b"1,caf\xe9\n" * 1_000_000)
    text = opened(raw)
    assert text.readline() == "1,café\n"
    assert raw.tell() <= 2 * decoding.SAMPLE_BYTES
