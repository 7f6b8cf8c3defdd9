"""A job's graph as a Mermaid flowchart, for a pull request or a wiki."""

from collections.abc import Iterator

from dstune_tui.advice.drawing import Drawing, DrawnLink
from dstune_tui.reports.graph.wording import Line, caption, label_lines, legend, title
from dstune_tui.support.regex import regex
from dstune_tui.support.text import one_line

# All else might be read as Mermaid, Markdown, HTML or an icon. So might an underscore at either end of a word.
# Mermaid takes any line with "direction LR" in it for an order, even between quotes.
_SYNTAX = regex(r"[^\w ,()+×·≤≥…✖▲●?]|(?<![^\W_])_|_(?![^\W_])|(?<=direction) |^[ +]|(?<=^\d)\)")


def mermaid_text(charts: list[tuple[str, Drawing]]) -> str:
    """One flowchart, in which each job has a frame. Names appear only as labels; ids are numbers."""
    lines, links = ["flowchart TB"], 0
    for number, (name, drawing) in enumerate(charts, 1):
        lines += _job(f"j{number}", name, drawing)
        heavy = [str(at) for at, link in enumerate(drawing.links, links) if link.is_heavy]
        lines += [f"  linkStyle {','.join(heavy)} stroke:#c2419a,stroke-width:4px"] if heavy else []
        links += len(drawing.links)
    lines.append("  classDef costliest stroke:#c2419a,stroke-width:4px")
    return "\n".join(lines) + "\n"


def _job(job: str, name: str, drawing: Drawing) -> Iterator[str]:
    ids = {stage.name: f"{job}s{number}" for number, stage in enumerate(drawing.stages, 1)}
    yield f'  subgraph {job}["{_text(name)}"]'
    yield "    direction TB"
    for part in legend(drawing, "Thick line:", "Dotted:", "Thick frame:"):
        yield f"    %% {part}"
    for stage in drawing.stages:
        style = ":::costliest" if stage.is_costly else ""
        yield f'    {ids[stage.name]}["{_words(title(stage))}<br>{_text(caption(stage))}"]{style}'
    for number, link in enumerate(drawing.links, 1):
        source = ids[link.source] if link.source else f'{job}e{number}(["no source"])'
        target = ids[link.target] if link.target else f'{job}e{number}(["no target"])'
        label = "<br>".join(map(_words, label_lines(link, compact=False)))
        yield f"    {source} {_arrow(link)}" + (f'|"{label}"| ' if label else " ") + target
    yield "  end"


def _arrow(link: DrawnLink) -> str:
    return "==>" if link.is_heavy else "-->" if link.kind == "stream" else "-.->"


def _words(line: Line) -> str:
    return _text(" ".join(word for word, _ in line))


def _text(text: str) -> str:
    return _SYNTAX.sub(lambda found: f"#{ord(found[0])};", one_line(text)) or "#32;"
