needless-wait:
  fires:
    two loads share nothing:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      at: [runB]
      says: ['A and B run one after another', start runB together with runA]
    three or more are a warning:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
        -> trigger=ok
        activity runC target=C
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
        - |
          job C
          database src table=SRC_C
          database out table=DIM_C
      at: [runB]
      severity: warning
      says: ['A, B and C']
    both only read one table:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_A
          database out table=DIM_B
      at: [runB]
    the chain starts after the job that feeds it:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
        -> trigger=ok
        activity runC target=C
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
        - |
          job C
          data_set src paths=/data/a.ds
          database out table=DIM_C
      at: [runC]
      says: ['B and C run']
    OK and Warning meet in an Any sequencer:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity either as=CSequencer target="" activity=any
        activity runB target=B

        @runA
        -> trigger=warning
        @either
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      at: [runB]
    one job is run for two tables:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity one target=Load arguments="Table='X'"
        -> trigger=ok
        activity two target=Load arguments="Table='Y'"
      others:
        - |
          job Load
          parameter Table
          database src table=SRC
          database out table=#Table#
      at: [two]
      says: [Allow multiple instances]
    times show what it would save:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      runs: |
        JobName,RunStartTimestamp,RunEndTimestamp
        A,2024-03-04 00:00:00,2024-03-04 00:10:00
        B,2024-03-04 00:10:00,2024-03-04 00:14:00
      at: [runB]
      severity: warning
      says: ['took 14m 00s; without this wait, 10m 00s', 'saves at most 4m 00s']
    times show that a longer job hides it:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B

        activity runC target=C
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
        - |
          job C
          database src table=SRC_C
          database out table=DIM_C
      runs: |
        JobName,RunStartTimestamp,RunEndTimestamp
        A,2024-03-04 00:00:00,2024-03-04 00:01:00
        B,2024-03-04 00:01:00,2024-03-04 00:01:30
        C,2024-03-04 00:00:00,2024-03-04 00:15:00
      at: [runB]
      says: [would have ended no sooner]
    a sequencer holds a job for one that it does not need:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity both as=CSequencer target=""
        activity runC target=C

        activity runB target=B
        -> trigger=ok
        @both
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
        - |
          job C
          data_set src paths=/data/a.ds
          database out table=DIM_C
      runs: |
        JobName,RunStartTimestamp,RunEndTimestamp
        A,2024-03-04 00:00:00,2024-03-04 00:01:00
        B,2024-03-04 00:00:00,2024-03-04 00:10:00
        C,2024-03-04 00:10:00,2024-03-04 00:15:00
      at: [runC]
      severity: warning
      says: ['C waits for B', 'only for runA and', 'saves at most 5m 00s']
    After SQL calls a procedure:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A after_sql="CALL REFRESH_ALL()"
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      at: [runB]
      severity: question
      says: [REFRESH_ALL]
    tables of one name are in two schemas:
      job: |
        job Nightly type=sequence
        activity runA target=A
        activity runB target=B
      others:
        - |
          job A
          data_set src paths=/east/sales.ds
          database out table=EAST.SALES
        - |
          job B
          data_set src paths=/west/sales.ds
          database out table=WEST.SALES
      at: [runB]
    a link has lost its source:
      job: |
        job Nightly type=sequence
        activity runA target=A
        activity runB target=B
      others:
        - |
          job A
          data_set src
          database out table=DIM_A
        - |
          job B
          @outside
          database out table=DIM_B
      at: [runB]
      severity: question
      says: [lacks a stage at one end]
    a parameter has no value:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          parameter Table
          database src table=SRC_A
          database out table=#Table#
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      at: [runB]
      severity: question
      says: ['no value is known for #Table#']
    a command runs between them:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        activity move as=CExecCommandActivity target=""
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      at: [runB]
      severity: question
      says: [move runs a command between them]
    the jobs are not among the inputs:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
        -> trigger=ok
        activity runC target=C
      at: [runB]
      severity: question
      says: ['The inputs lack A, B and C']
  silent:
    the second reads the first's data set:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
    the second empties what the first reads:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B after_sql="TRUNCATE TABLE SRC_A"
    Before SQL reads the first's table:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B before_sql="DELETE FROM DIM_B WHERE ID IN (SELECT ID FROM DIM_A)"
    one names the table with its schema:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=DWH.DIM_A
          database out table=DIM_B
    a pattern takes in the first's file:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          sequential_file out paths=/data/a_1.txt
        - |
          job B
          sequential_file src paths=/data/a_*.txt pattern=1
          database out table=DIM_B
    one job is run twice for one table:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity one target=Load arguments="Table='X'"
        -> trigger=ok
        activity two target=Load arguments="Table='X'"
      others:
        - |
          job Load
          parameter Table
          database src table=SRC
          database out table=#Table#
    the second takes a value from the first:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B arguments="Day=runA.$UserStatus"
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
    the second runs on a condition:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> constraint="runA.$UserStatus = 7"
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
    the second runs if the first fails:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=failed
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
    a nested sequence's job reads the first's data set:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runInner target=Inner
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
        - |
          job Inner type=sequence
          activity runB target=B
    two jobs that are not among the inputs:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      status: could not check

concurrent-access:
  fires:
    two parameters with no value may name two databases:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        parameter East
        parameter West
        activity one target=Load arguments="DB=East"

        activity two target=Load arguments="DB=West"
      others:
        - |
          job Load
          parameter DB
          row_generator rows
          database out table=SALES database=#DB# table_action=truncate
      at: [two]
      severity: question
    a reader beside the writer:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
      at: [runB]
      says: ['A writes the data set /data/a.ds while B may be reading it']
    the reader is in a nested sequence:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runInner target=Inner
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
        - |
          job Inner type=sequence
          activity runB target=B
      at: [runInner]
    a pattern takes in the file that is being written:
      job: |
        job Nightly type=sequence
        activity runA target=A

        activity runB target=B
      others:
        - |
          job A
          data_set src
          sequential_file out paths=/data/a_1.txt
        - |
          job B
          sequential_file src paths=/data/a_*.txt pattern=1
          data_set out
      at: [runB]
    two writers of one file:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          database src table=SRC_B
          data_set out paths=/data/a.ds
      at: [runB]
      says: [at the same time]
    two jobs insert into one table:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_A
      at: [runB]
      severity: hint
    the folder is a parameter with no value:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runB target=B
      others:
        - |
          job A
          parameter Dir
          database src table=SRC_A
          data_set out paths=#Dir#/a.ds
        - |
          job B
          parameter Dir
          data_set src paths=#Dir#/a.ds
          database out table=DIM_B
      at: [runB]
      severity: question
  silent:
    a trigger orders them:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
    both only read:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_A
          database out table=DIM_B
    one job is run for two tables:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity one target=Load arguments="Table='X'"

        activity two target=Load arguments="Table='Y'"
      others:
        - |
          job Load
          parameter Table
          database src table=SRC
          database out table=#Table#
    a condition chooses one of them:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity which as=CCondition target=""
        -> constraint="Mode = 1"
        activity runA target=A

        @which
        -> otherwise
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
    one follows OK and the other Warning:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runC target=C
        -> trigger=ok
        activity runA target=A

        @runC
        -> trigger=warning
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
        - |
          job C
          database src table=SRC_C
          database out table=DIM_C
    the reader waits for a file:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity flag as=CWaitForFileActivity target=""
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          data_set out paths=/data/a.ds
        - |
          job B
          data_set src paths=/data/a.ds
          database out table=DIM_B
    the jobs are not among the inputs:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A

        activity runB target=B
      status: could not check

job-in-loop:
  fires:
    the log shows that start-up is most of its time:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity each as=CStartLoopActivity target="" activity=50
        activity runA target=A
        -> trigger=ok
        activity next as=CEndLoopActivity target=""
        -> trigger=repeat
        @each
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
      logs:
        - |
          Event Id: 1
          Time: 2024-03-04 02:00:00
          Type: Control
          Message: Starting Job A.
          Event Id: 2
          Time: 2024-03-04 02:00:09
          Type: Info
          Message: main_program: Startup time, 0:08; production run time, 0:01.
          Event Id: 3
          Time: 2024-03-04 02:00:10
          Type: Control
          Message: Finished Job A.
      at: [runA]
      says: ['8s of the 10s', '50 runs = 6m 40s']
    it runs often, for seconds:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity each as=CStartLoopActivity target=""
        activity runA target=A
        -> trigger=ok
        activity next as=CEndLoopActivity target=""
        -> trigger=repeat
        @each
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
      runs: |
        JobName,RunStartTimestamp,RunEndTimestamp
        A,2024-03-04 00:00:00,2024-03-04 00:00:09
        A,2024-03-04 00:00:10,2024-03-04 00:00:19
        A,2024-03-04 00:00:20,2024-03-04 00:00:29
        A,2024-03-04 00:00:30,2024-03-04 00:00:39
      at: [runA]
      severity: question
      says: ['4 runs = 36s']
    nothing is measured:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity each as=CStartLoopActivity target=""
        activity runA target=A
        -> trigger=ok
        activity next as=CEndLoopActivity target=""
        -> trigger=repeat
        @each
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
      at: [runA]
      severity: question
  silent:
    it has real work to do:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity each as=CStartLoopActivity target="" activity=50
        activity runA target=A
        -> trigger=ok
        activity next as=CEndLoopActivity target=""
        -> trigger=repeat
        @each
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
      logs:
        - |
          Event Id: 1
          Time: 2024-03-04 02:00:00
          Type: Control
          Message: Starting Job A.
          Event Id: 2
          Time: 2024-03-04 02:00:09
          Type: Info
          Message: main_program: Startup time, 0:08; production run time, 5:00.
          Event Id: 3
          Time: 2024-03-04 02:05:08
          Type: Control
          Message: Finished Job A.
    the loop runs twice:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity each as=CStartLoopActivity target="" activity=2
        activity runA target=A
        -> trigger=ok
        activity next as=CEndLoopActivity target=""
        -> trigger=repeat
        @each
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
    it is a server job:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity each as=CStartLoopActivity target=""
        activity runA target=A
        -> trigger=ok
        activity next as=CEndLoopActivity target=""
        -> trigger=repeat
        @each
      others:
        - |
          job A type=server
          database src table=SRC_A
          database out table=DIM_A

unhandled-failure:
  fires:
    an unconditional trigger starts the next job:
      job: |
        job Nightly type=sequence
        activity runA target=A
        activity runB target=B
      at: [runA]
      says: ['If A aborts, B still runs']
    OK triggers end the branch in silence:
      job: |
        job Nightly type=sequence
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      at: [runA]
      says: ['runA and runB']
    a pipeline goes on after an error:
      job: |
        job Nightly type=sequence sequence=pipeline
        activity runA target=A
        activity runB target=B
      at: [runA]
      says: [error policy]
    a pipeline tests only for success:
      job: |
        job Nightly type=sequence sequence=pipeline
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      at: [runA]
      severity: hint
  silent:
    the sequence handles failures by itself:
      job: |
        job Nightly type=sequence sequence=handleaborts
        activity runA target=A
        activity runB target=B
    an Otherwise trigger leads to a Terminator:
      job: |
        job Nightly type=sequence
        activity runA target=A
        -> otherwise
        activity stop as=CTerminatorActivity target=""
    a later condition tests the status:
      job: |
        job Nightly type=sequence
        activity runA target=A
        activity check as=CCondition target=""
        -> constraint="runA.$JobStatus = 3"
        activity stop as=CTerminatorActivity target=""

no-restart:
  fires:
    there are no checkpoints:
      job: |
        job Nightly type=sequence
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      at: ['']
      says: [Automatically handle]
    it takes an hour:
      job: |
        job Nightly type=sequence sequence=handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      others:
        - |
          job A
          database src table=SRC_A
          database out table=DIM_A
        - |
          job B
          database src table=SRC_B
          database out table=DIM_B
      runs: |
        JobName,RunStartTimestamp,RunEndTimestamp
        A,2024-03-04 00:00:00,2024-03-04 00:30:00
        B,2024-03-04 00:30:00,2024-03-04 01:00:00
      at: ['']
      says: ['1h 00m 00s']
    a pipeline uses no cache:
      job: |
        job Nightly type=sequence sequence=pipeline
        activity runA target=A
        -> trigger=ok
        activity runB target=B
      at: ['']
      says: [cache]
  silent:
    it has checkpoints:
      job: |
        job Nightly type=sequence sequence=checkpoints,handleaborts
        activity runA target=A
        -> trigger=ok
        activity runB target=B
    it runs one job:
      job: |
        job Nightly type=sequence
        activity runA target=A

intermediate-table:
  silent:
    the sequence runs the reader before the writer:
      job: |
        data_set src
        database out table=FINAL table_action=truncate
      others:
        - |
          job Reader
          database src table=FINAL
          data_set out paths=/data/b.ds
        - |
          job Nightly type=sequence sequence=checkpoints,handleaborts
          activity runReader target=Reader
          -> trigger=ok
          activity runJob target=Job
  fires:
    the sequence runs the reader after the writer:
      job: |
        data_set src
        database out table=WORK table_action=truncate
      others:
        - |
          job Reader
          database src table=WORK
          data_set out paths=/data/b.ds
        - |
          job Nightly type=sequence sequence=checkpoints,handleaborts
          activity runJob target=Job
          -> trigger=ok
          activity runReader target=Reader
      at: [out to_out]
