"""A short digest of what a finding rests on, so that a stored answer can tell when it no longer applies.

Only the names, numbers and methods among a finding's values count. Prose, paths of inputs and line numbers do not,
so a new export of the same design, or a reworded guideline, gives the same digest.
"""

import re
from collections import Counter
from functools import cached_property
from hashlib import sha256

from dstune_tui.advice.findings import Finding
from dstune_tui.engine.prediction import Prediction
from dstune_tui.support.regex import regex

_METHODS = frozenset({"auto", "hash", "modulus", "range", "entire", "robin", "random", "db2", "desc"})
_WORD = regex(r"[\w$#@]+")
_LINE = regex(r"(?<=\0):\d+|\blines? \d+")
_FIELD = regex(r"\{\w+\}")


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def short_digest(text: str) -> str:
    return digest(text)[:12]


class Evidence:
    def __init__(self, prediction: Prediction) -> None:
        self._prediction = prediction

    def fingerprint(self, finding: Finding) -> str:
        template = _FIELD.sub(" ", finding.wording.message)
        facts = Counter(self._data_words(finding.message)) - Counter(self._data_words(template))
        # A team's choice of severity is no evidence.
        severity = finding.wording.severity or finding.guideline.severity
        return short_digest("\n".join([severity, *sorted(facts.keys() - {finding.job, finding.stage, finding.link})]))

    def _data_words(self, text: str) -> list[str]:
        for file in self._files:
            text = text.replace(file, "\0")
        words = _WORD.findall(_LINE.sub("", text))
        return [word for word in words if not word.isalpha() or _is_code(word) or word in self._names]

    @cached_property
    def _files(self) -> list[str]:
        scenario = self._prediction.scenario
        files = {scenario.job.file, scenario.config.file, *(each.file for each in scenario.environment.files)}
        files |= {scenario.run.file} if scenario.run else set()
        files |= {re.split(r"[\\/]", file)[-1] for file in files}
        return sorted(filter(None, files), key=lambda file: (-len(file), file))

    @cached_property
    def _names(self) -> frozenset[str]:
        job = self._prediction.job
        columns = {column.name for link in job.links for column in link.columns}
        return _METHODS | columns | {each.name for part in (job.stages, job.links, job.parameters) for each in part}


def _is_code(word: str) -> bool:
    """`CUST` or `svTotal`, which no sentence would hold as a plain word."""
    return len(word) > 1 and not word[1:].islower()
