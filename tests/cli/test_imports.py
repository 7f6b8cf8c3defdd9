"""What a quick command must not load. The times themselves are measured in benchmarks/."""

import subprocess
import sys
from pathlib import Path

JOB = Path(__file__).parents[2] / "fixtures" / "demo" / "LoadSales.dsx"
HEAVY = {"filelock", "jinja2", "lxml", "multiprocessing", "ruamel", "sqlglot", "yaml"}


def modules_after(script):
    command = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)", str(JOB)]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_a_plain_list_loads_no_analysis_and_no_heavy_library():
    loaded = modules_after(
        "import sys; from dstune_tui.cli.main import dstune\n"
        "dstune(['show', '--list', sys.argv[1]], standalone_mode=False)"
    )
    assert "LoadSales" in loaded
    assert not loaded & {*HEAVY, "textual", "dstune_tui.workspace", "dstune_tui.engine.prediction"}


def test_the_first_screen_loads_no_heavy_library_but_textual():
    loaded = modules_after("import dstune_tui.cli.app, dstune_tui.screens.app, dstune_tui.screens.stages.tab")
    assert "textual" in loaded
    assert not loaded & HEAVY


def test_one_dsx_job_loads_no_other_reader_and_no_other_tab():
    loaded = modules_after(
        "import sys, pathlib, dstune_tui.cli.app, dstune_tui.screens.app, dstune_tui.screens.stages.tab\n"
        "from dstune_tui.screens.opening.reading import Launch, open_session\n"
        "assert open_session(Launch((pathlib.Path(sys.argv[1]),)), '', None, lambda *_: None).findings"
    )
    others = "readers.flows.job readers.logs.runs project.linking review.change diff.changes reports.graph.layout"
    assert "dstune_tui.readers.classic.dsx" in loaded
    assert not loaded & {f"dstune_tui.{name}" for name in others.split()}
