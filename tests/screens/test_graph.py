import pytest

from tests.building.command import DEMO
from tests.building.exports import write_dsx
from tests.screens import samples
from tests.screens.driving import running, running_demo

SMALL, LARGE = (80, 24), (160, 45)


def here(user):
    stage, link = user.shell.tab.place.names
    return link or stage


async def visit(user, *keys):
    visited = []
    for key in keys:
        await user.press(key)
        visited.append(here(user))
    return visited


def long_job():
    chain = "\n".join(f"copy stage{number:02}" for number in range(30))
    sources = "\n\n".join(f"row_generator source_with_a_long_name_{number}\n@stage01" for number in range(6))
    return write_dsx("long.dsx", f"row_generator first\n{chain}\npeek last\n\n{sources}".replace("copy", "funnel", 2))


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_one_key_draws_the_graph_and_goes_back_with_the_same_cursor_and_details(size):
    async with running(samples.orders(), samples.config(), size=size) as user:
        details = user.details
        assert "v graph" in user.lines[-1]
        await user.press("v")
        assert "║" in user.screen
        assert "jnCustomer ✖" in user.screen
        assert (here(user), user.details) == ("lnkPriced", details)
        await user.press("down")
        assert "jnCustomer · Join" in user.screen
        await user.press("v")
        assert "║" not in user.screen
        assert "jnCustomer" in user.cursor
        await user.press("down")
        assert "lnkPriced" in user.cursor


async def test_the_arrow_keys_follow_links_and_cross_to_the_next():
    async with running(samples.orders(), size=LARGE) as user:
        await user.press("v", "home")
        down = ["sfOrders", "lnkOrders", "xfmPrice", "lnkPriced", "jnCustomer"]
        assert await visit(user, *["down"] * 5) == down
        assert await visit(user, "up", "right", "up", "up", "left") == [
            *("lnkPriced", "lnkCustomer", "oraCustomer", "oraCustomer", "xfmPrice")
        ]
        await user.find("cpSplit")
        assert await visit(user, "down", "right", "down", "down") == ["lnkKept", "lnkAudit", "dsAudit", "dsAudit"]


async def test_the_trees_keys_work_in_the_graph():
    async with running(samples.orders(), size=LARGE) as user:
        in_tree = await visit(user, "n", "n", "p", "p")
        await user.press("v")
        assert await visit(user, "n", "n", "p", "p") == in_tree
        await user.find("lnkOrders")
        await user.type(["r", *"2.5M", "enter"])
        assert "lnkPriced 2.5M" in user.screen
        assert here(user) == "lnkOrders"
        await user.press("d")
        assert user.screen.index("│ dsSales") < user.screen.index("│ xfmPrice")
        assert await visit(user, "up", "up") == ["xfmPrice", "lnkPriced"]


async def test_a_large_job_starts_compact_and_the_view_follows_the_cursor():
    async with running(long_job(), size=SMALL) as user:
        await user.press("v", "end")
        assert "[last" in user.screen
        assert "[first" not in user.screen
        await user.press("-")
        assert "│ last" in user.screen
        await user.find("source_with_a_long_name_5")
        assert "│ source_with_a_long_name_5" in user.screen
        await user.press("shift+left", "shift+left")
        assert "│ source_with_a_long_name_5" not in user.screen
        assert here(user) == "source_with_a_long_name_5"


async def test_the_cursor_shows_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(samples.orders(), size=LARGE) as user:
        await user.press("v", "up", "up")
        assert here(user) == "lnkOrders"
        marked = [s.text for strip in user.app.screen._compositor.render_strips()[3:] for s in strip if s.style.reverse]
        assert "lnkOrders" in marked
        assert not {"xfmPrice", "lnkPriced"} & set(marked)


async def test_a_click_picks_a_stage_or_a_link():
    async with running(samples.orders(), size=LARGE) as user:
        await user.press("v")
        await user.click("cpSplit")
        assert "cpSplit · Copy" in user.screen
        await user.click("lnkAudit")
        assert here(user) == "lnkAudit"


async def test_a_sequences_graph_is_one_key_from_its_call_tree():
    async with running(samples.project(), job="Nightly") as user:
        await user.press("down", "v")
        assert "runs Orders" in user.screen
        assert here(user) == "runOrders"
        await user.press("g")
        assert "Orders" in user.lines[0]
        assert "│ cpSplit" in user.screen
        await user.press("escape")
        assert here(user) == "runOrders"
        await user.press("v")
        assert "Call tree" in user.screen
        assert "Orders" in user.cursor


async def test_a_job_that_is_too_large_to_draw_says_so_and_the_tree_is_still_there(monkeypatch):
    monkeypatch.setattr("dstune_tui.reports.graph.layers.MOST_NODES", 5)
    async with running(samples.orders()) as user:
        await user.press("v", "down", "end", "pagedown", "-", "d", "n")
        assert "too large to draw" in user.screen
        await user.press("v")
        assert "jnCustomer" in user.screen


async def test_the_graph_stays_through_a_reload():
    async with running(samples.orders()) as user:
        await user.press("v", "down", "ctrl+r")
        assert "║" in user.screen
        assert here(user) == "jnCustomer"


async def test_a_small_screen_gives_the_tree_thirteen_rows():
    async with running(DEMO / "LoadSales.dsx", size=SMALL) as user:
        titles = [number for number, line in enumerate(user.lines) if line.startswith("─ ")]
        assert titles[1] - titles[0] - 1 == 13


async def test_a_small_screen_leaves_out_what_it_cannot_show_whole():
    link, keys = "lnk_" + "LongLinkName" * 5, "CUSTOMER_CONTRACT_NUMBER"
    job = f'sequential_file src\n-> {link} hash({keys}) columns="{keys} Integer"\npeek {"Wide" * 17}'
    async with running(write_dsx("wide.dsx", job), size=SMALL, rows=(f"{link}=12500000",)) as user:
        await user.find(link)
        assert link in user.cursor
        assert "Wide" * 17 in user.screen
        assert not any(word[-2:-1].isalpha() for word in user.screen.split() if word.endswith("…"))


async def test_the_zoom_is_the_same_after_a_fix_was_tried_on_another_tab():
    async with running_demo(size=SMALL) as user:
        await user.press("v")
        assert "Graph, compact" in user.screen
        await user.press("n", "n", "t", "escape")
        assert "with plan" in user.lines[0]
        assert "Graph, compact" in user.screen
