# The parallel engine's environment variables. dstune_tui/model/variable_catalogue.py explains each key.
# A project's own DSParams outranks the defaults and actions given here.

topics:
  sorting: Sorting and partitioning
  buffering: Buffering
  execution: Combination and execution
  disk: Disk, data sets and scratch
  files: Reading and writing files
  lookup: Lookup
  transport: Transport blocks and network
  monitor: Job monitor
  reporting: Reporting
  startup: Start-up
  stages: Databases and Transformer
  other: Other

presets:
  - id: score
    title: Score
    reason: Logs the operators, processes and inserted sorts that the engine really uses.
    flags: [APT_DUMP_SCORE]
  - id: counts
    title: Record counts
    reason: Logs each partition's rows, which gives volumes and shows skew.
    flags: [APT_RECORD_COUNTS]
  - id: schemas
    title: Schemas
    reason: Logs the run-time schemas, which show conversions and propagated columns.
    flags: [OSH_PRINT_SCHEMAS]
  - id: timing
    title: Timing
    reason: Logs the CPU time and heap growth of each player.
    flags: [APT_PM_PLAYER_TIMING, APT_PM_PLAYER_MEMORY]
  - id: uncombined
    title: No combination
    reason: Gives each operator a process, so that an error or a CPU time belongs to one stage.
    flags: [APT_DISABLE_COMBINATION]

variables:
  - name: APT_NO_SORT_INSERTION
    type: flag
    topic: sorting
    acts_on: inserted sorts
    action: 2
    effect: Stops the engine from sorting the input of a stage that needs order and is not known to have it.
    risk: results
    caution: A keyed stage that relied on an inserted sort gives wrong rows.
    interactions:
      - APT_SORT_INSERTION_CHECK_ONLY saves the same sorts, and aborts where this flag would give wrong rows.
      - With both on, probably no inserted sort remains to check the order (unverified).
    misspellings: [APT_INSERT_NO_SORT]
    sources: [dsparams, sorting]
  - name: APT_SORT_INSERTION_CHECK_ONLY
    type: flag
    topic: sorting
    acts_on: inserted sorts
    action: 2
    effect: Turns each inserted sort into a test that the rows are in order already.
    risk: abort
    caution: The first row out of order aborts the job. Set it on a job, never on a project.
    interactions: [IBM recommends it over APT_NO_SORT_INSERTION and APT_NO_PART_INSERTION.]
    misspellings: [APT_INSERT_SORT_CHECK_ONLY]
    sources: [dsparams, sorting, inserted-sorts]
  - name: APT_TSORT_STRESS_BLOCKSIZE
    type: integer
    topic: sorting
    acts_on: sorts
    unit: MB
    default: "20"
    minimum: 1
    maximum: 100000
    effect: Sets the memory of every sort on every partition. It is the only control over link sorts and inserted sorts.
    risk: abort
    caution: >-
      A host needs this much for each sort on each of its partitions. Practitioners give the unit as MB; no IBM
      reference page confirms it.
    interactions: [Restrict Memory Usage on a Sort stage is thought to outrank it (unverified).]
    sources: [sort-notes]
  - name: APT_TSORT_NO_OPTIMIZE_BOUNDED
    type: flag
    topic: sorting
    acts_on: sorts
    effect: Makes sorts carry bounded VarChars at their declared length, so short values take more scratch.
    risk: speed
    sources: [sorting]
  - name: APT_NO_PART_INSERTION
    type: flag
    topic: sorting
    acts_on: inserted partitioners
    action: 2
    effect: Stops the engine from partitioning on the keys where a link is left at Auto, for every stage in the job.
    risk: results
    caution: Rows with one key can end up in different partitions, where they never meet.
    sources: [dsparams, partitioning]
  - name: APT_NO_PARTSORT_OPTIMIZATION
    type: flag
    topic: sorting
    action: 4
    effect: >-
      Restores the behaviour before release 8.7. The engine no longer repartitions all inputs because one needs it,
      and it adds a sort after an unsuitable one instead of replacing it.
    risk: results
    caution: Row order and matching can change.
    sources: [partitioning, dsparams]
  - name: APT_SORT_INSERTION_OPTIMIZATION
    type: flag
    topic: sorting
    effect: Said to let the engine put right a designed sort that the next stage cannot use, instead of warning.
    risk: results
    sources: [recalled]
  - name: APT_PARTITION_COUNT
    type: integer
    topic: sorting
    read_only: true
    effect: >-
      The engine uses it to tell an operator how many partitions it runs on. To change that count, change the
      configuration file or the stage's node constraints.
    risk: none
    sources: [recalled]
  - name: APT_PARTITION_NUMBER
    type: integer
    topic: sorting
    read_only: true
    effect: The engine uses it to tell an operator which partition it is, counting from 0.
    risk: none
    sources: [recalled]

  - name: APT_BUFFERING_POLICY
    type: choice
    topic: buffering
    acts_on: buffers
    choices: [AUTOMATIC_BUFFERING, FORCE_BUFFERING, NO_BUFFERING]
    default: AUTOMATIC_BUFFERING
    action: 2
    effect: Decides which links get a buffer. Automatic picks those that could deadlock; the others mean all and none.
    risk: abort
    caution: With NO_BUFFERING, a job whose branches fork and meet again can hang.
    interactions: [It reaches only the links whose Buffering mode is (Default).]
    sources: [dsparams, sdk]
  - name: APT_BUFFER_MAXIMUM_MEMORY
    type: integer
    topic: buffering
    acts_on: buffers
    unit: bytes
    default: "3145728"
    minimum: 1
    action: 2
    effect: Sets how much each buffer holds on each partition before it writes to scratch. It adds no buffers.
    risk: speed
    interactions: [It must be at least 1.5 times APT_BUFFER_DISK_WRITE_INCREMENT.]
    sources: [buffering, scratch]
  - name: APT_BUFFER_FREE_RUN
    type: decimal
    topic: buffering
    acts_on: buffers
    default: "0.5"
    action: 2
    effect: Sets how full a buffer gets, as a multiple of its memory, before it slows the stage that feeds it.
    risk: speed
    caution: Above 1, each buffer holds that multiple of its memory size in memory before it writes to scratch.
    interactions: ["The link's own property is a percentage: its 50 is 0.5 here."]
    sources: [buffering, sdk]
  - name: APT_BUFFER_DISK_WRITE_INCREMENT
    type: integer
    topic: buffering
    acts_on: buffers
    unit: bytes
    default: "1048576"
    minimum: 1
    action: 2
    effect: Sets how much a full buffer moves to or from scratch at a time.
    risk: speed
    interactions: [It may not exceed two thirds of APT_BUFFER_MAXIMUM_MEMORY.]
    sources: [disk, dsparams]
  - name: APT_BUFFER_MAXIMUM_TIMEOUT
    type: integer
    topic: buffering
    acts_on: buffers
    unit: seconds
    default: "1"
    action: 2
    effect: Caps the time that a blocked buffer waits between attempts.
    risk: speed
    sources: [buffering]
  - name: APT_DISABLE_ROOT_FORKJOIN
    type: flag
    topic: buffering
    action: 4
    stages: [funnel]
    effect: Where a fork's branches meet again at a Funnel, leaves the Funnel's inputs unbuffered.
    risk: abort
    caution: The branches can deadlock.
    sources: [dsparams]

  - name: APT_DISABLE_COMBINATION
    type: flag
    topic: execution
    action: 2
    diagnostic: true
    effect: Runs each operator in a process of its own, so that the log can blame one stage for an error or a delay.
    risk: speed
    caution: The job starts far more processes.
    interactions: ["To split off one stage for good, set stage › Stage › Advanced › Combinability mode instead."]
    sources: [dsparams, combination]
  - name: APT_NO_ONE_NODE_COMBINING_OPTIMIZATION
    type: flag
    topic: execution
    default: "1"
    action: 4
    effect: Stops the engine from combining more operators than usual when there is one node. A stock project has it on.
    risk: speed
    sources: [dsparams]
  - name: APT_EXECUTION_MODE
    type: choice
    topic: execution
    choices: [PARALLEL, ONE_PROCESS, MANY_PROCESS, NO_SERIALIZE]
    default: PARALLEL
    action: 2
    diagnostic: true
    effect: Any value but PARALLEL is for a debugger. The data is still partitioned, but the conductor's node runs it all.
    risk: speed
    caution: The job loses all its parallelism.
    sources: [execution, dsparams]
  - name: APT_INSERT_COPY_BEFORE_MODIFY
    type: flag
    topic: execution
    action: 2
    effect: Has the engine feed every modify operator through a copy.
    risk: speed
    sources: [dsparams]

  - name: APT_IO_NOMAP
    type: flag
    topic: disk
    action: 2
    stages: [data_set]
    effect: Reads and writes data sets with ordinary calls instead of memory mapping, which can be slow over NFS.
    risk: speed
    interactions: [It is the opposite of APT_IO_MAP., AIX and HP-UX work this way without it.]
    sources: [mapping, dsparams]
  - name: APT_IO_MAP
    type: flag
    topic: disk
    action: 2
    stages: [data_set]
    effect: Memory-maps data sets, even on a platform that would not.
    risk: speed
    interactions: [IBM does not say what happens if APT_IO_NOMAP is on too.]
    sources: [mapping, dsparams]
  - name: APT_BUFFERIO_NOMAP
    type: flag
    topic: disk
    action: 2
    stages: [sequential_file, file_set]
    effect: Reads and writes sequential files with ordinary calls instead of memory mapping.
    risk: speed
    interactions: [It is the opposite of APT_BUFFERIO_MAP., APT_IO_NOMAP does the same for data sets.]
    sources: [mapping, dsparams]
  - name: APT_BUFFERIO_MAP
    type: flag
    topic: disk
    action: 2
    stages: [sequential_file, file_set]
    effect: Memory-maps sequential files, even on a platform that would not.
    risk: speed
    interactions: [It is the opposite of APT_BUFFERIO_NOMAP.]
    sources: [mapping, dsparams]
  - name: APT_CONSISTENT_BUFFERIO_SIZE
    type: integer
    topic: disk
    unit: bytes
    minimum: 1
    action: 2
    stages: [sequential_file, file_set]
    effect: Makes file and pipe transfers whole multiples of this size. Choose the size that the disk array reads ahead.
    risk: speed
    sources: [dsparams, file-tuning]
  - name: APT_PHYSICAL_DATASET_BLOCK_SIZE
    type: integer
    topic: disk
    unit: bytes
    default: "131072"
    minimum: 1
    action: 2
    stages: [data_set]
    effect: Sets the size of the blocks in which data sets are stored.
    risk: abort
    caution: A row wider than a block aborts the job.
    interactions: [It may not exceed APT_MAX_TRANSPORT_BLOCK_SIZE.]
    sources: [dsparams, wide-records]
  - name: APT_OLD_BOUNDED_LENGTH
    type: flag
    topic: disk
    effect: Stores a bounded VarChar without padding it to its declared length. That takes less disk and more CPU.
    risk: speed
    caution: Sources disagree on whether it reaches data sets or only scratch.
    interactions:
      - Current releases trim bounded fields while sorting anyway.
      - A stock project does not define it, so the value 0 or False leaves it on.
    sources: [bounded]
  - name: APT_COMPRESS_BOUNDED_FIELDS
    type: flag
    topic: disk
    stages: [data_set]
    effect: Leaves out the padding of bounded fields in data sets. It is unclear which releases obey it.
    risk: speed
    sources: [bounded]
  - name: APT_DATASET_FLUSH_NOFSYNC
    type: flag
    topic: disk
    stages: [data_set]
    effect: Writes a data set's descriptor without waiting for the disk to confirm it.
    risk: results
    caution: A crash of the host can leave the data set incomplete.
    sources: [miscellaneous]
  - name: APT_DATASET_FLUSH_NOSYNC
    type: flag
    topic: disk
    stages: [data_set]
    effect: Sites define it to spare data sets the sync call. IBM's current pages list only APT_DATASET_FLUSH_NOFSYNC.
    risk: results
    caution: A crash of the host can leave the data set incomplete.
    sources: [recalled]
  - name: APT_DATASET_FLUSH_SYNC
    type: flag
    topic: disk
    stages: [data_set]
    effect: Waits for the disks each time a data set is closed, which trades speed for safety in a crash.
    risk: speed
    sources: [miscellaneous]
  - name: APT_CLOBBER_OUTPUT
    type: flag
    topic: disk
    action: 2
    stages: [data_set, sequential_file, file_set, lookup_file_set]
    effect: Lets a stage replace a file or data set that exists, where it would otherwise stop with an error.
    risk: results
    caution: The old data is lost.
    sources: [administration]
  - name: TMPDIR
    type: path
    topic: disk
    default: /tmp
    action: 1
    effect: Names the folder for pipes and Transformers' temporary files. Sorts and buffers use it when scratch is full.
    risk: abort
    caution: Jobs abort when it fills, so it should not share a file system with the installation.
    sources: [guide, scratch]

  - name: APT_FILE_IMPORT_BUFFER_SIZE
    type: integer
    topic: files
    unit: KB
    default: "128"
    minimum: 8
    action: 2
    stages: [sequential_file, file_set]
    effect: Sets how much of a file is read at a time. Larger reads can help when the file server is busy.
    risk: speed
    caution: The unit is KB, not bytes. The engine raises anything below 8 to 8.
    sources: [import-buffer, files]
  - name: APT_FILE_EXPORT_BUFFER_SIZE
    type: integer
    topic: files
    unit: KB
    default: "128"
    minimum: 8
    action: 2
    stages: [sequential_file, file_set]
    effect: Sets how much of a file is written at a time. Larger writes can help when the file server is busy.
    risk: speed
    caution: The unit is KB, not bytes.
    sources: [dsparams]
  - name: APT_IMPORT_BUFFER_SIZE
    type: integer
    topic: files
    unit: KB
    default: "128"
    stages: [sequential_file, file_set]
    replaced_by: APT_FILE_IMPORT_BUFFER_SIZE
    effect: An old or undocumented name for the read buffer's size, which tuning guides repeat.
    risk: speed
    caution: The engine may ignore it.
    sources: [file-tuning]
  - name: APT_EXPORT_BUFFER_SIZE
    type: integer
    topic: files
    unit: KB
    default: "128"
    stages: [sequential_file, file_set]
    replaced_by: APT_FILE_EXPORT_BUFFER_SIZE
    effect: An old or undocumented name for the write buffer's size, which tuning guides repeat.
    risk: speed
    caution: The engine may ignore it.
    sources: [file-tuning]
  - name: APT_EXPORT_FLUSH_COUNT
    type: integer
    topic: files
    unit: rows
    minimum: 1
    action: 2
    stages: [sequential_file, file_set]
    effect: Sends a file's rows to disk after this many. A low count is for real-time jobs; it slows a batch.
    risk: speed
    sources: [disk]
  - name: APT_DELIMITED_READ_SIZE
    type: integer
    topic: files
    unit: bytes
    default: "500"
    minimum: 2
    stages: [sequential_file, file_set]
    effect: Sets how far a reader first searches for the end of a record. It is of use on pipes and sockets.
    risk: speed
    interactions: ["Once it is set, each further search is twice as long instead of four times."]
    sources: [files]
  - name: APT_MAX_DELIMITED_READ_SIZE
    type: integer
    topic: files
    unit: bytes
    default: "100000"
    minimum: 1
    stages: [sequential_file, file_set]
    effect: Sets how far a reader will search for the end of a record before it gives up.
    risk: abort
    caution: A longer record aborts the job.
    interactions: ["This is the one to raise for long records, rather than APT_DELIMITED_READ_SIZE."]
    sources: [long-records, wide-records]
  - name: APT_IMPORT_PATTERN_USES_FILESET
    type: flag
    topic: files
    acts_on: file patterns
    action: 2
    stages: [sequential_file]
    effect: Gives each file that a File Pattern matches a reader of its own, instead of reading them end to end.
    risk: results
    caution: Rows arrive in another order.
    sources: [dsparams]
  - name: APT_IMPORT_REJECT_STRING_FIELD_OVERRUNS
    type: flag
    topic: files
    action: 2
    stages: [sequential_file, file_set]
    effect: Rejects a record in which a string is too long for its column.
    risk: results
    caution: Records that were let through, probably cut short, no longer arrive.
    sources: [dsparams]
  - name: APT_STRING_PADCHAR
    type: text
    topic: files
    default: "0x0"
    action: 2
    effect: Chooses the character that fills out a Char column. 0x20 is a space.
    risk: results
    caution: Keys padded with different characters are not equal.
    sources: [dsparams, practices]

  - name: APT_LUTCREATE_NO_MMAP
    type: flag
    topic: lookup
    stages: [lookup, lookup_file_set]
    effect: Keeps a lookup table on the heap while it is built, for hosts that write mapped files slowly.
    risk: speed
    sources: [lookup]
  - name: APT_LOOKUP_POOL_SIZE
    type: integer
    topic: lookup
    unit: bytes
    minimum: 1048576
    stages: [lookup]
    effect: Limits the memory that a Lookup uses, so that a reference larger than the host's memory can be searched.
    risk: speed
    caution: The engine raises anything below 1 MB to 1 MB.
    sources: [lookup]
  - name: APT_NO_LOOKUP_BUFFER
    type: boolean
    topic: lookup
    default: "0"
    stages: [lookup]
    effect: When true, a Lookup's input gets no buffer, as in older releases. Unlike a flag's, its value is read.
    risk: abort
    caution: The job can hang.
    sources: [lookup]

  - name: APT_DEFAULT_TRANSPORT_BLOCK_SIZE
    type: integer
    topic: transport
    unit: bytes
    default: "131072"
    minimum: 8192
    maximum: 268435456
    action: 2
    effect: Sets the size of the blocks in which rows pass from one player to the next.
    risk: abort
    caution: A row wider than a block aborts the job. A link holds two blocks, and many more if it repartitions.
    interactions: ["A stock project's help gives 1 MB as the limit; IBM's current pages give 256 MB."]
    sources: [transport, dsparams, wide-records, memory-notes]
  - name: APT_MIN_TRANSPORT_BLOCK_SIZE
    type: integer
    topic: transport
    unit: bytes
    default: "8192"
    minimum: 8192
    action: 2
    effect: Sets the smallest block that the engine may choose for rows of fixed length.
    risk: speed
    interactions: [It should not exceed APT_MAX_TRANSPORT_BLOCK_SIZE.]
    sources: [transport]
  - name: APT_MAX_TRANSPORT_BLOCK_SIZE
    type: integer
    topic: transport
    unit: bytes
    default: "1048576"
    minimum: 8192
    action: 2
    effect: Sets the largest block that the engine may choose.
    risk: abort
    caution: A stock project's help gives 1 MB as the limit. Later releases are thought to accept more.
    interactions: [It caps APT_PHYSICAL_DATASET_BLOCK_SIZE too.]
    sources: [dsparams]
  - name: APT_AUTO_TRANSPORT_BLOCK_SIZE
    type: flag
    topic: transport
    effect: Leaves the choice of each link's block size to the engine.
    risk: speed
    sources: [transport]
  - name: APT_LATENCY_COEFFICIENT
    type: integer
    topic: transport
    unit: writes
    default: "5"
    action: 2
    effect: Sets how many writes of fixed-length rows fill a block. At 0, no row waits for another.
    risk: speed
    sources: [transport]
  - name: APT_IO_MAXIMUM_OUTSTANDING
    type: integer
    topic: transport
    acts_on: other hosts
    unit: bytes
    default: "2097152"
    minimum: 1
    action: 2
    effect: Sets the memory that each node of a cluster keeps for TCP. If repartitioning leaves CPUs idle, try twice as much.
    risk: abort
    caution: Too much shows as paging or as broken pipes.
    interactions: [APT_SENDBUFSIZE and APT_RECVBUFSIZE outrank it.]
    sources: [network]
  - name: APT_SENDBUFSIZE
    type: integer
    topic: transport
    acts_on: other hosts
    unit: bytes
    minimum: 1
    effect: Sets the send buffer of each TCP connection between hosts.
    risk: speed
    interactions: [APT_RECVBUFSIZE takes the same value., It outranks APT_IO_MAXIMUM_OUTSTANDING.]
    sources: [network]
  - name: APT_RECVBUFSIZE
    type: integer
    topic: transport
    acts_on: other hosts
    unit: bytes
    minimum: 1
    effect: Sets the receive buffer of each TCP connection between hosts.
    risk: speed
    interactions: [APT_SENDBUFSIZE takes the same value., It outranks APT_IO_MAXIMUM_OUTSTANDING.]
    sources: [network]

  - name: APT_MONITOR_TIME
    type: integer
    topic: monitor
    unit: seconds
    default: "10"
    action: 1
    effect: Sets how often the job monitor takes row counts. Older manuals are said to give 5 as the default.
    risk: speed
    interactions: ["Away from its default, it is thought to switch APT_MONITOR_SIZE off (unverified)."]
    sources: [dsparams]
  - name: APT_MONITOR_SIZE
    type: integer
    topic: monitor
    unit: rows
    default: "50000"
    action: 1
    effect: Has the job monitor take its counts after this many rows.
    risk: speed
    interactions: [It is thought to act only while APT_MONITOR_TIME is at its default (unverified).]
    sources: [dsparams]
  - name: APT_MONITOR_MINTIME
    type: integer
    topic: monitor
    unit: seconds
    default: "10"
    action: 3
    effect: Keeps the counts that APT_MONITOR_SIZE triggers at least this far apart.
    risk: speed
    sources: [dsparams]
  - name: APT_NO_JOBMON
    type: flag
    topic: monitor
    action: 2
    effect: Switches off the job monitor, and with it the process metadata.
    risk: none
    caution: Director and Designer will probably show no row counts.
    interactions: ["APT_MONITOR_TIME, APT_MONITOR_SIZE and APT_MONITOR_MINTIME then do nothing."]
    sources: [dsparams]
  - name: APT_PERFORMANCE_DATA
    type: path
    topic: monitor
    action: 2
    diagnostic: true
    effect: Names a folder in which each run leaves its data for Performance Analysis.
    risk: speed
    caution: It takes a folder, not True or False, and the files pile up.
    sources: [dsparams]

  - name: APT_DUMP_SCORE
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Writes the score to the job log, with every operator, data set and process that the engine settled on.
    risk: none
    sources: [reporting]
  - name: APT_RECORD_COUNTS
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Has each player log the rows that it read and wrote. Uneven counts reveal skew.
    risk: none
    caution: The log grows with operators × partitions.
    sources: [reporting]
  - name: APT_PM_PLAYER_TIMING
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Has each player log its CPU time.
    risk: none
    caution: The log grows with operators × partitions.
    interactions: [Add APT_DISABLE_COMBINATION to get a time for each stage instead of each combined group.]
    sources: [reporting]
  - name: APT_PM_PLAYER_MEMORY
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Has each player log how its heap grew. Despite the name, it gives players no memory.
    risk: none
    caution: The log grows with operators × partitions.
    sources: [reporting]
  - name: APT_PM_SHOW_PIDS
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Has each player log its process id, by which to find it in top or ps.
    risk: none
    sources: [dsparams]
  - name: APT_STARTUP_STATUS
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Adds a log entry for each step of start-up, which shows where a slow start waits.
    risk: none
    sources: [dsparams]
  - name: APT_MSG_FILELINE
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Puts the engine's own diagnostic details into each message.
    risk: none
    sources: [reporting]
  - name: OSH_PRINT_SCHEMAS
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Writes every link's and operator's real schema to the log, with propagated columns and converted types.
    risk: none
    caution: The log grows with links × columns.
    misspellings: [OSH_PRINT_SCHEMA]
    sources: [dsparams]
  - name: OSH_DUMP
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Describes the job's step in the log, at length, ahead of the run.
    risk: none
    sources: [reporting]
  - name: OSH_ECHO
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Writes the job's OSH script to the log, with the parameters' values filled in.
    risk: none
    sources: [dsparams]
  - name: OSH_EXPLAIN
    type: flag
    topic: reporting
    action: 2
    diagnostic: true
    effect: Describes the job's step in the log, briefly, ahead of the run.
    risk: none
    sources: [dsparams]

  - name: APT_CONFIG_FILE
    type: path
    topic: startup
    action: 3
    effect: >-
      Names the configuration file, and so the job's nodes, disks and scratch. A stock project points it at
      Server/Configurations/default.apt; Cloud Pak generates one while it is unset.
    risk: results
    caution: A job that partitions wrongly gives different rows on a different number of nodes.
    sources: [dsparams, cloud-configuration]
  - name: APT_PM_NODE_TIMEOUT
    type: integer
    topic: startup
    unit: seconds
    minimum: 1
    action: 2
    effect: >-
      Sets the conductor's patience at start-up. While it is unset, a section leader has 30 seconds to start and 120
      to load the score.
    risk: abort
    caution: If it is too short, a busy host fails to start the job.
    sources: [dsparams]
  - name: APT_CONNECTION_PORT_RANGE
    type: integer
    topic: startup
    unit: ports
    effect: Has the engine draw its ports at random from this many, which can be quicker than trying each in order.
    risk: speed
    interactions: [The conductor's ports start at APT_PM_STARTUP_PORT.]
    sources: [administration]
  - name: APT_PM_STARTUP_PORT
    type: integer
    topic: startup
    default: "10000"
    maximum: 65535
    effect: Sets the first port that the conductor tries.
    risk: abort
    caution: A firewall between the hosts must let the ports through.
    sources: [administration]
  - name: APT_STARTUP_SCRIPT
    type: path
    topic: startup
    action: 2
    effect: Names a script that prepares the shell on each processing node.
    risk: abort
    caution: Whatever variables the script sets, dstune cannot see.
    interactions: [APT_NO_STARTUP_SCRIPT cancels it.]
    sources: [dsparams]
  - name: APT_NO_STARTUP_SCRIPT
    type: flag
    topic: startup
    action: 2
    effect: Starts the processing nodes without their start-up script.
    risk: abort
    caution: The nodes may lack settings that they need.
    sources: [dsparams]
  - name: APT_V6_SCORE
    type: flag
    topic: startup
    action: 1
    effect: Sends the score to the nodes as version 6 did, which takes much more memory for a large job.
    risk: speed
    sources: [dsparams]

  - name: APT_RDBMS_COMMIT_ROWS
    type: integer
    topic: stages
    unit: rows
    default: "2048"
    action: 2
    stages: [database]
    database: Db2
    effect: Sets how many rows a Db2 Enterprise stage writes in one transaction. Connectors are thought to ignore it.
    risk: speed
    caution: It also decides how much is committed when a run fails.
    sources: [db2]
  - name: APT_ORAUPSERT_COMMIT_ROW_INTERVAL
    type: integer
    topic: stages
    unit: rows
    default: "5000"
    action: 2
    stages: [database]
    database: Oracle
    effect: Sets how many rows an Oracle Enterprise stage upserts between commits. Connectors are thought to ignore it.
    risk: speed
    interactions: [APT_ORAUPSERT_COMMIT_TIME_INTERVAL is thought to commit sooner if its time runs out first.]
    sources: [dsparams]
  - name: APT_ORAUPSERT_COMMIT_TIME_INTERVAL
    type: integer
    topic: stages
    unit: seconds
    default: "2"
    action: 2
    stages: [database]
    database: Oracle
    effect: Sets how long an Oracle Enterprise stage upserts between commits. The unit is unverified.
    risk: speed
    interactions: [APT_ORAUPSERT_COMMIT_ROW_INTERVAL is thought to commit sooner if its count is reached first.]
    sources: [dsparams]
  - name: CC_JVM_OPTIONS
    type: text
    topic: stages
    effect: Passes options, such as -Xmx, to each Java-based connector. The heap is 256 MB without it.
    risk: abort
    caution: Each such stage has a heap of its own on each partition.
    sources: [memory-notes]
  - name: APT_DECIMAL_INTERM_SCALE
    type: integer
    topic: stages
    unit: digits
    default: "10"
    action: 1
    effect: Sets how many decimal places a calculation keeps between its steps.
    risk: results
    interactions: [APT_DECIMAL_INTERM_PRECISION limits the digits in all.]
    sources: [dsparams]
  - name: APT_DECIMAL_INTERM_PRECISION
    type: integer
    topic: stages
    unit: digits
    default: "38"
    minimum: 1
    action: 1
    effect: Sets how many digits a decimal calculation keeps between its steps.
    risk: results
    sources: [dsparams]
  - name: APT_DECIMAL_INTERM_ROUNDMODE
    type: choice
    topic: stages
    choices: [ceil, floor, round_inf, trunc_zero]
    default: round_inf
    effect: Chooses how a decimal calculation rounds between its steps.
    risk: results
    sources: [rounding]
  - name: APT_DECIMAL_INTERM_ROUND_MODE
    type: choice
    topic: stages
    choices: [ceil, floor, round_inf, trunc_zero]
    default: round_inf
    action: 1
    replaced_by: APT_DECIMAL_INTERM_ROUNDMODE
    effect: A stock project's spelling of the rounding mode.
    risk: results
    caution: An engine without fix JR47403 ignores this spelling.
    sources: [rounding, dsparams]
  - name: APT_TRANSFORM_COMPILE_OLD_NULL_HANDLING
    type: flag
    topic: stages
    action: 4
    stages: [transformer]
    effect: Compiles Transformers so that a row whose expression meets an untested null is rejected, or else dropped.
    risk: results
    caution: Nothing changes until the job is force-compiled.
    sources: [dsparams]

  # The rest of what a stock project defines.
  - {name: APT_CHECKPOINT_DIR, type: path, action: 2}
  - {name: APT_COLLATION_STRENGTH, type: choice, choices: [default, identical, primary, secondary, tertiary, quarternary], default: default, action: 2}
  - {name: APT_COMPILEOPT, type: text, default: "-c -O -fPIC -Wno-deprecated -m64 -mtune=generic -mcmodel=small", action: 3}
  - {name: APT_COMPILER, type: text, default: "g++", action: 3}
  - {name: APT_COPY_TRANSFORM_OPERATOR, type: flag, action: 2}
  - {name: APT_DATE_CENTURY_BREAK_YEAR, type: integer, default: "1900", action: 1}
  - {name: APT_DB2INSTANCE_HOME, type: text, action: 2}
  - {name: APT_DB2READ_LOCK_TABLE, type: flag, action: 2}
  - {name: APT_DBNAME, type: text, action: 2}
  - {name: APT_DEBUG_SUBPROC, type: flag, action: 2}
  - {name: APT_HASH_TO_SASHASH, type: flag, action: 2}
  - {name: APT_IOMGR_CONNECT_ATTEMPTS, type: integer, default: "2", action: 2}
  - {name: APT_ISVALID_BACKCOMPAT, type: flag, action: 4}
  - {name: APT_LINKER, type: text, default: "g++", action: 3}
  - {name: APT_LINKOPT, type: text, default: "-shared -m64", action: 3}
  - {name: APT_NO_SASOUT_INSERT, type: flag, action: 2}
  - {name: APT_NO_SAS_TRANSFORMS, type: flag, action: 2}
  - {name: APT_OPERATOR_REGISTRY_PATH, type: path, action: 3}
  - {name: APT_ORACLE_LOAD_DELIMITED, type: text, action: 2}
  - {name: APT_ORACLE_LOAD_OPTIONS, type: text, action: 2}
  - {name: APT_ORACLE_PRESERVE_BLANKS, type: flag, action: 2}
  - {name: APT_ORA_IGNORE_CONFIG_FILE_PARALLELISM, type: flag, action: 2}
  - {name: APT_ORA_WRITE_FILES, type: text, action: 2}
  - {name: APT_ORCHHOME, type: path, action: 3}
  - {name: APT_OUTPUT_ACCESSOR_BINDING_BUG_COMPATIBILITY, type: flag, action: 2}
  - {name: APT_PM_CONDUCTOR_HOSTNAME, type: text, action: 2}
  - {name: APT_PM_NO_NAMED_PIPES, type: flag, action: 2}
  - {name: APT_PM_SHOWRSH, type: flag, action: 2}
  - {name: APT_PREVIOUS_FINAL_DELIM_COMPATIBLE, type: flag, action: 2}
  - {name: APT_PXDEBUGGER_FORCE_SEQUENTIAL, type: text, action: 2}
  - {name: APT_RTLD_GLOBAL, type: flag, action: 4}
  - {name: APT_SASINT_COMMAND, type: text, action: 2}
  - {name: APT_SAS_ACCEPT_ERROR, type: flag, action: 2}
  - {name: APT_SAS_CHARSET_ABORT, type: flag, action: 2}
  - {name: APT_SAS_COMMAND, type: text, action: 2}
  - {name: APT_SAS_DEBUG, type: flag, action: 2}
  - {name: APT_SAS_DEBUG_IO, type: flag, action: 2}
  - {name: APT_SAS_DEBUG_LEVEL, type: choice, choices: ["0", "1", "2", "3"], default: "0", action: 2}
  - {name: APT_SAS_DEBUG_VERBOSE, type: flag, action: 2}
  - {name: APT_SAS_SCHEMASOURCE_DUMP, type: flag, action: 2}
  - {name: APT_SAS_SHOW_INFO, type: flag, action: 2}
  - {name: APT_SAS_S_ARGUMENT, type: integer, default: "0", action: 2}
  - {name: APT_SAS_TRUNCATION, type: choice, choices: [TRUNCATE, ABORT, "NULL"], default: TRUNCATE, action: 2}
  - {name: APT_SHOW_COMPONENT_CALLS, type: flag, action: 2}
  - {name: APT_STACK_TRACE, type: text, default: "10", action: 2}
  - {name: APT_TERA_64K_BUFFERS, type: flag, action: 2}
  - {name: APT_TERA_NO_ERR_CLEANUP, type: flag, action: 2}
  - {name: APT_THREAD_SAFE_FAST_ALLOC, type: choice, choices: [DISABLE, THREADSAFE, LEGACY], default: LEGACY, action: 2}
  - {name: APT_TRANSFORM_LOOP_WARNING_THRESHOLD, type: integer, default: "-1", minimum: -1, action: 1}
  - {name: APT_USE_CRLF, type: flag, action: 4}
  - {name: APT_USE_IPV4, type: flag, action: 4}
  - {name: APT_WRITE_DS_VERSION, type: choice, choices: [v3_0, v3, v4, v4_0_3, v41], default: v41, action: 2}
  - {name: DSIPC_OPEN_TIMEOUT, type: integer, default: "30", action: 3}
  - {name: DS_ENABLE_RESERVED_CHAR_CONVERT, type: boolean, default: "0", action: 3}
  - {name: DS_OPERATOR_BUILDOP_DIR, type: path, default: buildop, action: 3}
  - {name: DS_OPERATOR_WRAPPED_DIR, type: path, default: wrapped, action: 3}
  - {name: DS_OPTIMIZE_FILE_BROWSE, type: boolean, default: "0", action: 3}
  - {name: DS_TDM_PIPE_OPEN_TIMEOUT, type: integer, default: "720", action: 3}
  - {name: DS_TDM_TRACE_SUBROUTINE_CALLS, type: boolean, default: "0", action: 3}
  - {name: LD_LIBRARY_PATH, type: path, default: "/usr/lib:.", action: 3}
  - {name: OSH_PRELOAD_LIBS, type: path, action: 2}
  - {name: PATH, type: path, default: "/usr/kerberos/bin:/usr/local/bin:/bin:/usr/bin:/usr/X11R6/bin:.", action: 3}
  - {name: PX_DBCONNECTHOME, type: path, action: 3}

sources:
  administration:
    grade: ibm
    title: Job administration variables
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/5.4.x?topic=variables-general-job-administration
  bounded:
    grade: field
    title: A note on bounded-length data
    url: http://itexcerpts.blogspot.com/2016/04/what-is-bounded-length-variable-data.html
  buffering:
    grade: ibm
    title: Buffering variables
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/5.1.x?topic=variables-buffering
  cloud-configuration:
    grade: ibm
    title: Setting a configuration file in Cloud Pak
    url: https://www.ibm.com/docs/en/software-hub/5.4.x?topic=administering-creating-setting-apt-config-file
  combination:
    grade: field
    title: DSXchange on operator combination
    url: http://dsxchange.com/viewtopic.php?f=8&t=102567
  db2:
    grade: ibm
    title: Db2 variables
    url: https://www.ibm.com/docs/en/watsonx/wdi/2.4.x?topic=variables-db2-support
  disk:
    grade: ibm
    title: Disk I/O variables
    url: https://www.ibm.com/docs/en/watsonx/wdi/2.4.x?topic=variables-disk-io
  dsparams:
    grade: ibm
    title: The stock DSParams, in a third party's copy
    url: https://github.com/codesheff/DataStage-Tools/blob/dc664c45110f7370e73a1ed0414697a9717e1856/TestFiles/DSParams.template
  execution:
    grade: ibm
    title: APT_EXECUTION_MODE
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/4.8.x?topic=debugging-apt-execution-mode
  file-tuning:
    grade: field
    title: Tuning Sequential File stages
    url: http://directutor.com/content/data-stage-sequential-file-stages-import-and-export-performance-tuning
  files:
    grade: ibm
    title: Variables for reading and writing files
    url: https://www.ibm.com/docs/en/watsonx/wdi/saas?topic=variables-reading-writing-files-environment-in-datastage
  guide:
    grade: ibm
    title: Guide to setting environment variables
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/5.1.x?topic=variables-guide-setting-environment-in-datastage
  import-buffer:
    grade: ibm
    title: APT_FILE_IMPORT_BUFFER_SIZE
    url: https://www.ibm.com/support/knowledgecenter/en/SSZJPZ_11.5.0/com.ibm.swg.im.iis.ds.parjob.adref.doc/topics/r_deeadvrf_APT_FILE_IMPORT_BUFFER_SIZE.html
  inserted-sorts:
    grade: field
    title: A note on inserted sorts
    url: https://ds851.blogspot.com/2014/01/inserted-sorts.html
  long-records:
    grade: ibm
    title: APT_MAX_DELIMITED_READ_SIZE
    url: https://www.ibm.com/support/knowledgecenter/en/SSZJPZ_11.5.0/com.ibm.swg.im.iis.ds.parjob.adref.doc/topics/r_deeadvrf_APT_MAX_DELIMITED_READ_SIZE.html
  lookup:
    grade: ibm
    title: Lookup variables
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/5.4.x?topic=variables-look-up-support
  mapping:
    grade: ibm
    title: The memory-mapping variables
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/4.8.x?topic=di-apt-io-mapapt-io-nomap-apt-bufferio-mapapt-bufferio-nomap
  memory-notes:
    grade: field
    title: IBM's assistant notes on memory
    url: https://github.com/IBM/ibm-watsonx-data-integration-skills/blob/5ea74cbcfea63aefbab91235a3d23e0cc1415a1c/agent/skills/di-agent-knowledge-engine-datastage/optimization/MemoryManagementGuidelines.md
  miscellaneous:
    grade: ibm
    title: Miscellaneous variables
    url: https://www.ibm.com/docs/en/watsonx/wdi/2.4.x?topic=variables-miscellaneous
  network:
    grade: ibm
    title: Network variables of the parallel engine
    url: https://www.ibm.com/support/knowledgecenter/en/SSZJPZ_11.5.0/com.ibm.swg.im.iis.productization.iisinfsv.install.doc/topics/wsisinst_config_pe_envars.html
  partitioning:
    grade: ibm
    title: Partitioning variables
    url: https://www.ibm.com/docs/en/watsonx/wdi/2.4.x?topic=variables-partitioning
  practices:
    grade: field
    title: A collection of DataStage practices
    url: https://www.scribd.com/document/70192464/DS-Best-Practices-Collection
  recalled:
    grade: unverified
    title: Commonly held; no source was found
  reporting:
    grade: ibm
    title: Reporting variables
    url: https://www.ibm.com/docs/en/cloud-paks/cp-data/5.2.x?topic=variables-reporting-environment-in-datastage
  rounding:
    grade: ibm
    title: Technote on the rounding mode
    url: https://ibm.com/support/pages/datastage-environment-variable-aptdecimalintermroundmode-has-no-effect-decimal-rounding-results-parallel-jobs
  scratch:
    grade: ibm
    title: Technote on buffers and scratch disks
    url: https://www.ibm.com/support/pages/how-does-datastage-parallel-engine-use-scratch-disk-buffer-data
  sdk:
    grade: ibm
    title: The stage models in ibm-watsonx-data-integration 2.1.0
  sort-notes:
    grade: field
    title: IBM's assistant notes on the Sort stage
    url: https://github.com/IBM/ibm-watsonx-data-integration-skills/blob/671144e18b0312448862f94e9afbb08328b6eed6/agent/skills/di-agent-knowledge-engine-datastage/optimization/SortStageAdvancedConfig.md
  sorting:
    grade: ibm
    title: Sorting variables (Japanese edition)
    url: https://dataplatform.cloud.ibm.com/docs/content/dstage/com.ibm.swg.im.iis.ds.parjob.adref.doc/topics/r_deeadvrf_Sorting.html?context=cpdaas&locale=ja
  transport:
    grade: ibm
    title: Transport block variables
    url: https://www.ibm.com/docs/en/ws-and-kc?topic=variables-transport-blocks
  wide-records:
    grade: ibm
    title: Technote on records too large for a block
    url: http://www-01.ibm.com/support/docview.wss?uid=swg21660153
