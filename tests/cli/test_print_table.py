import pandas as pd

from sortal.cli.tables import print_table

FRAME = pd.DataFrame({"term": ["[red]owl\x1b[0m"], "score": [0.12345]})


def test_a_piped_table_is_tsv_with_a_header(capsys):
    print_table(FRAME)
    assert capsys.readouterr().out == "term\tscore\n[red]owl\x1b[0m\t0.12345\n"


def test_a_terminal_gets_a_drawn_table_in_which_text_stays_text(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    print_table(FRAME)
    drawn = capsys.readouterr().out
    assert "[red]owl [0m" in drawn
    assert "0.123 " in drawn
