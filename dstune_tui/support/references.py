"""`#name#`, as a job refers to a parameter."""

from dstune_tui.support.regex import regex

REFERENCE = regex(r"#(\$?[A-Za-z_][\w.$]*)#")
