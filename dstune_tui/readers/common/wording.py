"""Designer's words for the properties that an export stores under the engine's names."""

from operator import attrgetter

from dstune_tui.model.job import Property, StageKind
from dstune_tui.support.regex import regex

# Longer text under a name that is not known is an editor's own document, such as a Hierarchical Data assembly.
LONGEST = 500
_WORD_BREAK = regex(r"[._\s-]+|(?<=[a-z])(?=[A-Z])")

# Stage and link properties. A property that is not here is shown only on a stage whose kind is not modelled.
LABELS = {
    "key": "Key", "ci\\cs": "Case", "asc\\desc": "Sort order", "nulls": "Nulls position",
    "sorted\\clustered": "Sort key mode", "stable": "Stable sort", "unique": "Remove duplicates",
    "memory": "Restrict memory usage (MB)", "flagKey": "Create key change column", "stats": "Output statistics",
    "flagCluster": "Create cluster key change column", "workspace": "Workspace", "collation_sequence": "Collation",
    "method": "Method", "reduce": "Column for calculation", "rereduce": "Summary column for recalculation",
    "countField": "Count output column", "nul_res": "Allow null output",
    "defaultToDecimal": "Default to decimal output",
    "decimal": "Decimal output", "preserveType": "Preserve type", "keep": "Duplicate to retain",
    "dropBadMasters\\keepBadMasters": "Unmatched masters mode", "value": "Value", "doStats": "Log statistics",
    "nowarnBadMasters\\warnBadMasters": "Warn on unmatched masters", "codeField": "Code column name",
    "nowarnBadUpdates\\warnBadUpdates": "Warn on reject updates", "keepCopy\\dropCopy": "Output for copy",
    "keepInsert\\dropInsert": "Output for insert", "keepEdit\\dropEdit": "Output for edit",
    "keepDelete\\dropDelete": "Output for delete", "copyCode": "Copy code", "insertCode": "Insert code",
    "editCode": "Edit code", "deleteCode": "Delete code", "allValues": "All non-key columns are values",
    "tolerateUnsorted": "Tolerate unsorted inputs", "abortOnDifference": "Abort on difference", "field": "Column",
    "force": "Force", "where": "Where clause", "target": "Output link", "reject": "Output rejects", "case": "Case",
    "ifNotFound": "If not found", "discard": "Discard value", "modifyspec": "Specification", "all": "All rows",
    "nrecs": "Number of rows (per partition)", "skip": "Skip (per partition)", "period": "Period (per partition)",
    "part": "Partition number", "percent": "Percent", "sample": "Period (per partition)", "seed": "Seed",
    "records": "Number of records", "output_key": "Generated output column", "keysourcetype": "Source type",
    "sk_id": "Source name", "allow_dups": "Multiple rows returned", "diskpool": "Disk pool",
    "file": "File", "file ": "File", "filepattern": "File pattern", "filepath": "Root file string",
    "dataset": "File", "datasetmode": "Update policy", "fileset": "File set", "append\\overwrite": "File update mode",
    "create\\replace\\discard_records\\discard_schema_and_records": "File set update policy", "rejects": "Reject mode",
    "firstLineColumnNames": "First line is column names", "readers": "Number of readers per node",
    "multinode": "Read from multiple nodes", "keepPartitions": "Keep file partitions", "schemafile": "Schema file",
    "filter": "Filter", "first": "Read first rows", "missingFile": "Missing file mode",
    "maxFileSize": "Maximum file size",
    "sourceNameField": "File name column", "recordNumberField": "Row number column", "charset": "Character set",
    "tablename": "Table", "table": "Table", "query": "Query", "mode": "Write mode", "insert": "Insert SQL",
    "update": "Update SQL", "delete": "Delete SQL", "open": "Open command", "close": "Close command",
    "upsertmode": "Upsert order", "dbname": "Database", "server": "Server", "data_source": "Data source",
    "user": "User", "password": "Password", "dboptionssel": "DB options", "SERVER": "Server", "DATABASE": "Database",
    "USERNAME": "User", "USERID": "User", "PASSWORD": "Password", "DATASRC": "Data source", "TABLE": "Table",
    "USERSQL": "SQL", "BEFORESQL": "Before SQL", "AFTERSQL": "After SQL", "LOADUTIL": "Load utility",
    "LOADTYPE": "Load type", "LMETHOD": "Load method", "DATFILE": "Data file", "DIRPATH": "Output files path",
    "NAMEDPIPE": "Named pipe", "MAXSESS": "Maximum sessions", "ERRLIMIT": "Error limit", "PACKSIZE": "Pack size",
    "nocleanup": "No cleanup on failure", "DBNAME": "Database", "SERVICENAME": "Server", "DATASOURCE": "Data source",
    "dbuser": "User", "WHERE_CLAUSE": "Where clause", "OTHER_CLAUSES": "Other clauses", "GENSQL": "Generate SQL",
    "TARGETTABLE": "Target table", "SOURCETABLES": "Source tables",
}  # fmt: skip

# Where a name means something else on one kind of stage.
KIND_LABELS: dict[str, dict[str, str]] = {
    "sort": {"operator": "Sort utility"},
    "join": {"operator": "Join type"},
    "funnel": {"operator": "Funnel type"},
    "aggregator": {"key": "Group", "selection": "Aggregation type"},
    "change_capture": {"selection": "Change mode"},
    "change_apply": {"selection": "Change mode"},
    "filter": {"first": "Output row only once"},
    "switch": {"key": "Selector", "selection": "Selector mode"},
    "column_generator": {"schema": "Column to generate"},
    "peek": {"dataset": "Output to link"},
    "database": {"operator": "Write method", "selection": "Read method"},
}

# A property's value, where it is one of the engine's words.
WORDS = {
    "innerjoin": "Inner", "leftouterjoin": "Left outer", "rightouterjoin": "Right outer", "fullouterjoin": "Full outer",
    "tsort": "DataStage", "psort -sorter unix": "UNIX", "funnel": "Continuous", "sortfunnel": "Sort",
    "sequence": "Sequence", "hash": "Hash", "sort": "Sort", "reduce": "Calculation", "rereduce": "Recalculation",
    "count": "Count rows", "first": "First", "last": "Last", "allvalues": "Explicit keys, all values",
    "allkeys": "All keys, explicit values", "keepBadMasters": "Keep", "dropBadMasters": "Drop",
    "warnBadMasters": "True", "nowarnBadMasters": "False", "warnBadUpdates": "True", "nowarnBadUpdates": "False",
    "keepCopy": "Keep", "keepInsert": "Keep", "keepEdit": "Keep", "keepDelete": "Keep",
    "dropCopy": "Drop", "dropInsert": "Drop", "dropEdit": "Drop", "dropDelete": "Drop",
    ">| [ds": "Overwrite", ">> [ds": "Append", "> [ds": "Create", "overwrite": "Overwrite", "append": "Append",
    "replace": "Replace", "truncate": "Truncate", "create": "Create", "continue": "Continue", "fail": "Fail",
    "save": "Output", "okay": "OK", "yes": "Yes", "orawrite": "Load", "oraupsert": "Upsert", "db2write": "Write",
    "db2load": "Load", "db2upsert": "Upsert", "sqlsrvrwrite": "Write", "sqlsrvrupsert": "Upsert",
}  # fmt: skip
# The properties whose values are such words, and never the name of a column or a file.
CHOICES = frozenset(
    {"operator", "method", "selection", "keep", "datasetmode", "rejects", "mode", "missingFile", "multinode"}
)

# The properties whose values name columns, and so may happen to equal the property's own name.
COLUMN_NAMES = frozenset({"key", "value", "field", "schema", "count", "sum", "min", "max", "mean", "range"})

# A key's options, as they read after its name. Defaults read as nothing.
OPTION_WORDS = {
    "asc": "", "cs": "", "first": "", "desc": "descending", "ci": "case insensitive", "last": "nulls last",
    "sorted": "don't sort, previously sorted", "clustered": "don't sort, previously grouped",
}  # fmt: skip
KEY_OPTIONS = frozenset({"ci\\cs", "asc\\desc", "nulls", "sorted\\clustered"})

# The fields of activities and server stages, and of their links.
FIELD_LABELS = {
    "Jobname": "Job name", "Routinename": "Routine", "Path": "Command or file", "Parameters": "Parameters",
    "FinalMessage": "Final message", "DelimitedLoopValues": "Loop values", "NumericLoopStart": "From",
    "NumericLoopIncrement": "Step", "NumericLoopEnd": "To", "FileName": "File", "Directory": "Directory",
    "BeforeSubr": "Before subroutine", "AfterSubr": "After subroutine", "SequencerType": "Mode",
    "ExecutionType": "Execution action", "CheckPoint": "Do not checkpoint run", "WaitToAppear": "Wait for the file to",
    "Waitperiod": "Timeout (seconds)", "DontTimeOut": "Do not time out", "TerminationType": "Termination code",
    "JobSeqCodeGenOpts": "Sequence options", "NLSMapName": "NLS map", "DSN": "Data source", "TableName": "Table",
    "SqlPrimary": "Query", "SqlInsert": "Insert SQL", "SqlUpdate": "Update SQL", "SqlDelete": "Delete SQL",
}  # fmt: skip
# Their codes, as far as the code that DataStage generates from them shows. A default reads as nothing.
_SWITCH = {"0": "", "1": "Yes"}
FIELD_WORDS = {
    "SequencerType": {"0": "All", "1": "Any"}, "ExecutionType": {"0": "", "1": "Reset if required, then run"},
    "WaitToAppear": {"0": "Disappear", "1": "Appear"}, "Waitperiod": {"0": ""}, "CheckPoint": _SWITCH,
    "DontTimeOut": _SWITCH,
}  # fmt: skip

# A Connector's settings by path. Of its connection, only these are ever shown.
CONNECTION_LABELS = {
    "Server": "Server", "Database": "Database", "database": "Database", "DataSource": "Data source",
    "Instance": "Instance", "Hostname": "Host", "Host": "Host", "host": "Host", "URL": "URL", "url": "URL",
    "Username": "User name", "username": "User name", "DATABASE": "Database", "USERID": "User name",
}  # fmt: skip
USAGE_LABELS = {
    "Session/ArraySize": "Array size", "Transaction/RecordCount": "Record count", "Session/FetchSize": "Fetch size",
    "Session/BatchSize": "Batch size",
    "Session/PrefetchRowCount": "Prefetch row count", "Session/PrefetchMemorySize": "Prefetch buffer size",
    "SQL/WhereClause": "Where clause", "SQL/OtherClause": "Other clause", "Java/HeapSize": "Heap size (MB)",
    "Session/IsolationLevel": "Isolation level code", "Transaction/IsolationLevel": "Isolation level code",
}  # fmt: skip
USAGE_SWITCHES = {
    "GenerateSQL": "Generate SQL", "EnablePartitionedReads": "Enable partitioned reads",
    "SQL/EnablePartitionedReads": "Enable partitioned reads", "SQL/EnablePartitioning": "Enable partitioned reads",
    "Session/AutocommitMode": "Auto-commit", "Transaction/AutocommitMode": "Auto-commit",
    "Session/FailOnRowErrorPX": "Fail on row error", "Session/DropUnmatchedFields": "Drop unmatched fields",
    "Session/SchemaReconciliation/DropUnmatchedFields": "Drop unmatched fields",
}  # fmt: skip


def label(name: str, kind: StageKind) -> str:
    return KIND_LABELS.get(kind, LABELS).get(name) or LABELS.get(name, "")


def spelt_out(name: str) -> str:
    """For a name that has no label: `HeapSize` and `heap_size` are "Heap size"."""
    return _WORD_BREAK.sub(" ", name.encode(errors="replace").decode()).strip().capitalize()


def in_order(shown: list[Property]) -> list[Property]:
    """By name, since exports of one design store properties in different orders. Keys keep their own order."""
    return sorted(shown, key=attrgetter("name"))
