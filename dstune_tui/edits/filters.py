"""Moving the tests with which a Filter or a Transformer discards rows upstream, or into a source's query."""

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.edits.canvas import EditCanvas, EditError, MovedFilter, unused_name
from dstune_tui.edits.columns import set_query
from dstune_tui.edits.dialects import constraint_as_sql, suits_a_transformer
from dstune_tui.edits.places import PlaceError, find_link, find_stage
from dstune_tui.edits.stages import make_copy
from dstune_tui.engine.columns.lineage import Lineage
from dstune_tui.engine.expressions.conditions import RowTest, condition_tests, earlier_places
from dstune_tui.engine.expressions.functions import is_harmless
from dstune_tui.engine.expressions.parsing import Tokens, calls_in, conjuncts, spelt, tokens_of
from dstune_tui.engine.expressions.row_state import row_state
from dstune_tui.engine.score.rows import is_one_for_one
from dstune_tui.model import edits
from dstune_tui.model.access import TableAccess
from dstune_tui.model.columns import Column
from dstune_tui.model.edits import Edit
from dstune_tui.model.job import Job, Link, Property, Stage
from dstune_tui.model.stage_settings import FilterSettings, TransformerSettings, Where
from dstune_tui.sql.rewriting import with_condition
from dstune_tui.sql.select_list import is_plain_query
from dstune_tui.support.regex import regex

_WHOLE = 10**6
# Operators and exponents that `tokens_of` cuts in two.
_ONE_TOKEN = regex(r"=[<>]|><|#[<>]|\*\*|-?[\d.]+e[-+]\d*", re.IGNORECASE)


class Move(Struct, frozen=True):
    """Where a stage's tests go, and how they read there."""

    stage: Stage
    link: Link
    tests: tuple[RowTest, ...]
    # From `link` to the stage's input.
    path: tuple[Link, ...]
    # The tested columns' names on `link`, by their names at the stage in lower case.
    names: Mapping[str, str]

    def new_stage(self, job: Job) -> str:
        """The name of the stage that makes the tests, where the link's source cannot."""
        return unused_name(f"{'flt' if self.stage.kind == 'filter' else 'xfm'}_{self.link.name}", job.stage_named)

    def condition(self, spelling: Mapping[str, str]) -> str:
        """`spelling` says how to write each of the link's columns."""
        return _all_of([self._respelt(test, spelling) for test in self.tests])

    def as_sql(self, job: Job) -> str:
        """Raises EditError."""
        as_named, parameters = {name: name for name in self.names.values()}, [each.name for each in job.parameters]
        terms = [self._respelt(test, as_named) for test in self.tests]
        if self.stage.kind != "filter":
            pairs = zip(terms, self.tests, strict=True)
            terms = [constraint_as_sql(term, self.columns(test), parameters) for term, test in pairs]
        return _all_of([tuple(map(_single_quoted, term)) for term in terms])

    def columns(self, test: RowTest) -> list[Column]:
        """Those that it tests, as they are on `link`. One that is only propagated has no type."""
        declared = {column.name: column for column in self.link.columns}
        return [declared.get(name) or Column(name) for name in (self.names[each.lower()] for each in test.columns)]

    def _respelt(self, test: RowTest, spelling: Mapping[str, str]) -> Tokens:
        prefix = f"{self.path[-1].name}.".lower()

        def word(token: str) -> str:
            is_column = self.stage.kind == "filter" or token.lower().startswith(prefix)
            name = self.names.get(token.lower().removeprefix(prefix)) if is_column else None
            return spelling[name] if name else token

        return tuple(map(word, test.tokens))


def plan_move(job: Job, lineage: Lineage, edit: edits.MoveFilter) -> Move:
    stage, link = find_stage(job, edit.from_stage), find_link(job, edit.stage, edit.link)
    if stage.kind == "switch":
        raise EditError(f"{stage.name} is a Switch, and only the tests of a Filter or a Transformer can move")
    variables = lineage.variables(stage)
    tests = []
    path: tuple[Link, ...] = ()
    names: dict[str, str] = {}
    discarding = [test for test in condition_tests(stage, lineage).tests if test.discards]
    for test in discarding:
        places = dict(earlier_places(job, lineage, test))
        stands_alone = all(map(is_harmless, test.functions)) and not any(t.lower() in variables for t in test.tokens)
        if link in places and stands_alone:
            tests.append(test)
            path = (link, *reversed([*takewhile(lambda each: each is not link, places)]))
            names |= {old.lower(): new for old, new in zip(test.columns, places[link], strict=True)}
    if not discarding:
        raise PlaceError(f"{stage.name} makes no test that discards rows")
    if not tests:
        raise EditError(f"no test of {stage.name} can be made on {link.name} with the same result")
    return Move(stage, link, tuple(tests), path, names)


def move_filter(canvas: EditCanvas, edit: edits.MoveFilter, lineage: Lineage) -> Edit:
    move = plan_move(canvas.job, lineage, edit)
    link, source = move.link, canvas.stages[move.link.source]
    as_named = {name: name for name in move.names.values()}
    is_spent = _remove_tests(canvas, move)
    if edit.into_sql:
        read = link.read
        if not isinstance(read, TableAccess) or source.inputs or read.row_limit or not _has_query(read):
            raise EditError(f"{source.name} has no query that can take a WHERE clause")
        columns = [column.name for column in link.columns]
        query = read.select or f"SELECT {', '.join(columns) or '*'} FROM {read.table}"
        set_query(canvas, link, with_condition(query, columns, move.as_sql(canvas.job)))
    elif spelling := constraint_spelling(canvas.job, lineage, move):
        terms = [tokens_of(text) for text in (link.constraint, move.condition(spelling)) if text.strip()]
        canvas.set_link(link, constraint=_all_of(terms))
    elif move.stage.kind == "filter":
        name, condition = move.new_stage(canvas.job), move.condition(as_named)
        settings, shown = FilterSettings((Where(condition, 0),)), (Property("Where clause", condition),)
        canvas.split(link, Stage(name, "PxFilter", "filter", settings=settings, properties=shown))
    else:
        assert isinstance(move.stage.settings, TransformerSettings)
        own = TransformerSettings(legacy_null_handling=move.stage.settings.legacy_null_handling)
        name = move.new_stage(canvas.job)
        feed = canvas.split(link, Stage(name, move.stage.type, "transformer", settings=own))
        canvas.set_link(link, constraint=move.condition({name: f"{feed.name}.{name}" for name in as_named}))
    _note_fewer_rows(canvas, move, is_spent)
    return replace(edit, stage=link.target, link=link.name, from_stage=move.stage.name)


def constraint_spelling(job: Job, lineage: Lineage, move: Move) -> dict[str, str] | None:
    """Each tested column as a constraint in the link's source would name it; None if that stage cannot take one."""
    link, source = move.link, job.stage_named[move.link.source]
    settings = source.settings
    if not isinstance(settings, TransformerSettings) or settings.loop_condition or row_state(source).depends_on_order:
        return None
    # A constraint would also keep these from being called.
    if routines_in(column.derivation for column in link.columns):
        return None
    # These links would pick up the rows that a new constraint rejects.
    if any(output.otherwise or output.kind == "reject" for output in source.outputs) or link.row_limit:
        return None
    if move.stage.kind == "filter" and not all(
        suits_a_transformer(test.tokens, move.columns(test)) for test in move.tests
    ):
        return None
    spelling = {}
    for name in move.names.values():
        made, column = lineage.derivation(link, name), lineage.columns(link).get(name)
        if made.kind != "copy" or column is None:
            return None
        earlier, old_name = made.inputs[0]
        old = lineage.columns(earlier).get(old_name)
        # Stages differ on nulls, and a Filter and a Transformer on the padding of a Char.
        padded = move.stage.kind == "filter" and column.type == "Char" and column.length != 1
        if old is None or old.type_text != column.type_text or old.nullable or padded:
            return None
        spelling[name] = f"{earlier.name}.{old_name}"
    return spelling


def routines_in(expressions: Iterable[str]) -> list[str]:
    """The calls that may do more than give a value."""
    calls = {tokens[at] for tokens in map(tokens_of, expressions) for at, _ in calls_in(tokens)}
    return sorted(name for name in calls if not is_harmless(name.lower()))


def _remove_tests(canvas: EditCanvas, move: Move) -> bool:
    """True if the stage then passes every row."""
    stage, moved = move.stage, {_likeness(test.tokens) for test in move.tests}

    def rest(condition: str) -> str:
        terms = conjuncts(tokens_of(condition))
        kept = [term for term in terms if _likeness(term) not in moved]
        return condition if len(kept) == len(terms) else _all_of(kept)

    if isinstance(settings := stage.settings, FilterSettings):
        conditions = [rest(clause.condition) for clause in settings.clauses]
        if conditions == [""]:
            make_copy(canvas, stage)
            return True
        clauses = tuple(
            Where(text or "true", old.output) for text, old in zip(conditions, settings.clauses, strict=True)
        )
        shown = [Property("Where clause", f"{each.condition} (output link = {each.output})") for each in clauses]
        shown += [each for each in stage.properties if each.name != "Where clause"]
        canvas.set_stage(stage, settings=replace(settings, clauses=clauses), properties=tuple(shown))
        return False
    for output in stage.outputs:
        canvas.set_link(output, constraint=rest(output.constraint))
    return len(stage.outputs) == 1 and is_one_for_one(stage, canvas.link(stage.outputs[0]))


def _note_fewer_rows(canvas: EditCanvas, move: Move, is_spent: bool) -> None:
    origin, same_rows = canvas.before.origin, True
    kept = origin(move.stage.outputs[0]) if is_spent else None
    for link in reversed(move.path):
        same_rows = same_rows and not (link.sort and link.sort.unique)
        moved = MovedFilter(move.stage.name, origin(move.path[-1]), kept, same_rows)
        # It counts as changed, though only its rows are fewer.
        canvas.set_link(link)
        canvas.filtered[link] = (*canvas.filtered.get(link, ()), moved)
        source = canvas.job.stage_named[link.source]
        same_rows = same_rows and len(source.inputs) == 1 and is_one_for_one(source, link)


def _likeness(tokens: Tokens) -> Tokens:
    return tuple(f"'{token[1:-1]}'" if token[0] in "'\"" else token.lower() for token in tokens)


def _all_of(terms: list[Tokens]) -> str:
    def needs_brackets(term: Tokens) -> bool:
        return len(terms) > 1 and any(token.lower() in ("or", "!", "if") for token in term)

    return " AND ".join(f"({_text(term)})" if needs_brackets(term) else _text(term) for term in terms)


def _text(tokens: Tokens) -> str:
    """The tokens of a number, of an operator, and of text with a doubled quote, are joined again."""
    joined: list[str] = []
    for token in tokens:
        last = joined[-1] if joined else ""
        is_sign = last == "-" and (len(joined) < 2 or joined[-2][-1] in "(=<>,")
        is_same_text = token[0] in "'\"" and last[-1:] == token[0]
        if (
            is_sign
            or is_same_text
            or _ONE_TOKEN.fullmatch(last + token)
            or last == "."
            or (token == "." and last[-1:].isdigit())
        ):
            joined[-1] += token
        else:
            joined.append(token)
    return spelt(tuple(joined), _WHOLE)


def _single_quoted(token: str) -> str:
    return "'" + token[1:-1].replace("'", "''") + "'" if token[0] == '"' else token


def _has_query(read: TableAccess) -> bool:
    return is_plain_query(read.select) if read.select else bool(read.table)
