"""What every tab shares: moving about, help, the palette, copying, themes, and opening files."""

import threading
from importlib.resources import files
from pathlib import Path

import pytest

from dstune_tui.screens.app import Dstune
from dstune_tui.screens.launch import Launch
from dstune_tui.screens.opening import opener
from tests.building.exports import dsx_text, write_dsx
from tests.screens import samples
from tests.screens.driving import User, running

BAD_FILES = {
    "empty.dsx": b"",
    "binary.dsx": bytes(range(256)) * 4,
    "cut.dsx": dsx_text(samples.ORDERS).encode()[:3000],
    "letter.txt": b"Dear Sir or Madam,\n",
}


async def test_tabs_are_reached_by_number_by_bracket_and_by_mouse():
    async with running(samples.orders()) as user:
        await user.press("3")
        assert "Predicted score" in user.screen
        await user.press("[")
        assert user.shell.tab_name == "findings"
        await user.click("Guide")
        assert user.shell.tab_name == "guide"
        await user.click("processes")
        assert user.shell.tab_name == "score"


async def test_several_jobs_start_with_the_list_of_jobs():
    async with running(samples.project()) as user:
        assert "3 jobs" in user.screen
        await user.type(["/", *"plain", "enter"])
        assert "Jobs › Plain" in user.lines[0]
        assert "dsOut" in user.screen


async def test_a_tab_that_was_asked_for_opens_once_a_job_is_chosen():
    async with running(samples.project(), tab="review") as user:
        await user.type(["/", *"plain", "enter"])
        assert user.shell.tab_name == "review"


@pytest.mark.parametrize(("key", "title"), [("3", "Predicted score"), ("4", "Before and after")])
async def test_a_tabs_number_opens_the_job_under_the_cursor(key, title):
    async with running(samples.project()) as user:
        await user.press("end")
        chosen = user.shell.tab.rows.current
        await user.press(key)
        assert user.session.entry is chosen
        assert title in user.screen
        await user.press("escape")
        assert "3 jobs" in user.screen


async def test_a_message_goes_at_the_next_key():
    async with running(samples.orders()) as user:
        await user.press("4", "x")
        assert user.toasts[0].startswith("Nothing is planned yet")
        await user.press("down")
        assert user.toasts == []


async def test_with_only_a_log_the_stages_tab_says_how_to_get_the_export():
    async with running(files("dstune_tui.fixtures") / "demo" / "LoadSales.log") as user:
        assert user.shell.tab_name == "run"
        await user.press("1")
        assert "Export › DataStage Components" in user.words
        await user.type(["+", "ctrl+u", *"LoadSales.dsx", "enter"])
        assert "jnCustomer" in user.screen


async def test_help_has_the_marks_and_the_keys_of_the_tab():
    async with running(samples.orders(), size=(120, 60)) as user:
        await user.press("?")
        assert "kept The link is Auto" in user.words
        assert "c Trace a column" in user.words
        assert "ctrl+r Read the inputs again" in user.words
        await user.press("?")
        assert "Everywhere" not in user.screen


async def test_the_palette_runs_a_command_typed_at_full_speed():
    async with running(samples.orders()) as user:
        await user.type(["ctrl+p", *"from the sources", "enter"])
        assert "Stages, from the sources on" in user.screen


async def test_copy_takes_the_whole_details_unwrapped():
    async with running(samples.orders(), size=(80, 24)) as user:
        await user.find("oraCustomer")
        await user.press("y")
        assert "SELECT ID, REGION FROM CUSTOMER WHERE KIND = 'retail'" in user.app.clipboard
        assert user.toasts[-1].startswith("Copied")


async def test_saving_asks_before_it_replaces_and_never_replaces_an_input():
    Path("notes.txt").write_text("mine")
    async with running(samples.orders()) as user:
        await user.type(["ctrl+p", *"save the details", "enter", "ctrl+u", *"orders.dsx", "enter"])
        assert "is one of the inputs" in user.screen
        await user.type(["ctrl+u", *"notes.txt", "enter", "n"])
        assert Path("notes.txt").read_text() == "mine"
        await user.press("enter", "y")
        assert "split-groups" in Path("notes.txt").read_text("utf-8")


async def test_both_themes_have_their_own_colours(monkeypatch):
    def colours(user):
        style = user.style_of("✖ error")
        return style.color, style.bgcolor

    async with running(samples.orders()) as user:
        dark = colours(user)
        await user.press("ctrl+t")
        light = colours(user)
        assert user.app.current_theme.dark is False
    assert dark[1] != light[1]
    monkeypatch.setenv("TEXTUAL_THEME", "dstune-light")
    async with running("orders.dsx") as user:
        assert colours(user) == light


async def test_without_colour_the_cursor_and_the_tab_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(samples.orders()) as user:
        assert "✖" in user.cursor
        assert user.style_of("Stages  2").reverse
        assert not user.style_of("Findings  3").reverse


async def test_reload_shows_the_edit_and_keeps_the_place():
    async with running(samples.project(), job="Orders") as user:
        await user.find("dsAudit")
        write_dsx("project.dsx", samples.COPY, samples.ORDERS.replace("hash(ID, DAY)", "hash(ID)"))
        await user.press("ctrl+r")
        assert "Orders" in user.lines[0]
        assert "✖" not in user.lines[0]
        assert "dsAudit" in user.cursor


async def test_a_reload_of_a_file_that_has_gone_changes_nothing():
    async with running(samples.orders(), samples.config()) as user:
        Path("orders.dsx").unlink()
        await user.press("ctrl+r")
        assert "Nothing has changed" in user.screen
        await user.press("escape")
        assert "lnkPriced" in user.cursor


async def test_open_replaces_the_inputs_and_add_joins_them():
    write_dsx("plain.dsx", samples.COPY)
    samples.config(3)
    async with running(samples.orders()) as user:
        await user.type(["+", *"3node", "enter"])
        assert "Orders · 3 nodes" in user.lines[0]
        await user.type(["o", *"plain", "enter"])
        assert user.lines[0].startswith(" Plain · 2 nodes (assumed)")


@pytest.mark.parametrize("key", ["o", "+"])
@pytest.mark.parametrize("name", BAD_FILES)
async def test_a_bad_file_is_named_and_what_was_open_stays(name, key):
    Path(name).write_bytes(BAD_FILES[name])
    async with running(samples.orders()) as user:
        await user.type([key, *name, "enter"])
        assert "✖ Nothing" in user.screen
        assert name in user.screen
        await user.press("escape")
        assert "lnkPriced" in user.cursor


@pytest.mark.parametrize("name", BAD_FILES)
async def test_a_bad_file_on_the_command_line_ends_the_app_with_the_reason(name):
    Path(name).write_bytes(BAD_FILES[name])
    async with running(name) as user:
        assert name in str(user.app.return_value[0])


async def test_with_no_input_a_file_is_picked_from_a_folder():
    Path("exports").mkdir()
    write_dsx("exports/orders.dsx", samples.ORDERS)
    async with running() as user:
        await user.type([*"exp", "enter", *"ord", "enter"])
        assert "lnkPriced" in user.cursor


async def test_while_a_large_input_loads_there_is_a_bar_and_the_keys_work(monkeypatch):
    may_finish, open_session = threading.Event(), opener.open_session

    def slowly(*arguments):
        arguments[-1](1, 4)
        may_finish.wait(60)
        return open_session(*arguments)

    monkeypatch.setattr(opener, "open_session", slowly)
    async with Dstune(Launch((samples.orders(),))).run_test() as pilot:
        user = User(pilot)
        try:
            await user.until("25%  Reading orders.dsx")
            user.send("?")
            await user.until("Everywhere")
            user.send("escape", "3")
        finally:
            may_finish.set()
        await user.until("Predicted score")
