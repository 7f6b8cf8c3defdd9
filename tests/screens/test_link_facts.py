import pytest

from dstune_tui.model.options import Options
from dstune_tui.screens.stages.link_facts import link_facts
from dstune_tui.workspace import open_workspace
from tests.building.command import DEMO


@pytest.mark.parametrize(("logs", "label"), [([], "(predicted)"), (["LoadSales.log"], "(measured)")])
def test_an_inserted_sort_is_measured_once_a_log_shows_it(logs, label):
    workspace = open_workspace([DEMO / name for name in ("LoadSales.dsx", "4node.apt", *logs)], Options())
    analysis = workspace.analyze(workspace.jobs[0])
    link = next(each for each in analysis.job.links if each.name == "lnkCustomer")
    assert dict(link_facts(analysis, link))["Order"].plain.endswith(f"the engine's sort on this link {label}")
