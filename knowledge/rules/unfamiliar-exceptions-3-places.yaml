# Guesses from where an exception was raised, when its type and its words have not decided. The first that holds answers.
version: 1
rules:
  - id: guess-infrastructure
    cause: unknown
    weight: generic
    when:
      error: 'CUDA|cuda[A-Z]|NCCL|\bHIP\b|\bMPI|\[Errno|\b(?:INTERNAL|UNKNOWN|UNAVAILABLE|RESOURCE_EXHAUSTED|FAILED_PRECONDITION|DEADLINE_EXCEEDED):|^(?:OS|IO)Error|(?i:cudnn|cublas|gloo|timed? ?out|internal assert|\bconnect|\bsocket|\bdriver\b|\bserver\b|\bsignal\b|(?:[^a-z]|^)memory(?:$|[^a-z _]| [^lf]|_[^f])|\b(?:disk|licen[cs]e|http|status code|died|crashed)\b)'
      not message: '^[^\n]*\b(?:must|should|(?:not|only) supported|(?i:invalid|unknown) (?:parameter|option)|exceeds (?:the )?maximum)\b'
    title: Failed with an unfamiliar system error
    explanation: The job stopped on `{error}`[[, raised {site}]]. The message is about the machine or a service, and the log does not show what was wrong with it.
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Run it again, on another node if you can. If it then works, tell an administrator which node failed, and when.
      - If it fails at the same place, search {library|the library}'s issues for the message, with the versions that the job uses.
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        RuntimeError: the licence has lapsed
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        RuntimeError: the spool is odd

  - id: guess-choice-refused
    cause: config
    weight: generic
    when:
      error: '^(?:Value|Assertion|NotImplemented|Runtime|)(?:Error|Exception): (?i:(?:unknown|unsupported|unrecogni[sz]ed|no such) \w|(?:invalid|wrong|undefined) (?:\w+ )?(?:name|type|mode|option|model|method|dataset|task|optimizer|arch\w*)\b|.*\bnot (?:yet )?(?:supported|implemented|recogni[sz]ed)\b|only .*\b(?:supported|implemented))'
      raised_in: own code
    title: The job's code does not know a setting's value
    explanation: The job stopped on `{error}`[[, raised {site}]]. The code has no branch for this value.
    fix:
      - when: {error: '\bNone\b'}
        step: 'The value is `None`, so set the option that it comes from, on the command line or in the config.'
      - Check the spelling and case of the value against those that {place|the check} and the lines above it accept, or add a branch for it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            raise ValueError(f"Unknown weave: {name}")
        ValueError: Unknown weave: twil
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        ValueError: the spool is odd

  - id: guess-own-report-of-failure
    cause: unknown
    weight: generic
    when:
      raised_in: own code
      not exception: '^ValueError$'
      error: '(?i)\bfailed\b|(?:unable to|could not|couldn''t) (?:start|run|launch|download|create|initiali[sz]e|load|allocate|get|fetch|write|save)'
    title: The job's code reports that a step failed
    explanation: The job stopped on `{error}`[[, raised {site}]]. The message does not say why that step failed.
    fix:
      - Make {place|that code} print the error or the output of the step that it checks, or run that step by itself.
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            raise RuntimeError("weaving failed")
        RuntimeError: weaving failed
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        RuntimeError: the spool is odd

  - id: guess-own-check
    cause: user_code
    weight: generic
    when: {raised_in: own code}
    title: Exception in the job's code
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - 'Correct what the message objects to, in the values that reach {place|that line}[[: {variables}]].'
    retry: after_fix
    fix_by: user
    situations:
      - when:
          not last_code: '^(?:raise|assert)\b'
          error: '(?i)\b(?:shapes?|dim(?:ension)?s?|dtypes?|axis|axes|d?tensors?|arrays?|ind(?:ex|ices)|scalars?|broadcast\w*|grad(?:ient)?s?|operands?|channels|\d-?d)\b|\b(?:same|input|output|target|image) size|numbers of samples|handle a mix of'
        title: An operation refused the arrays that it was given
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - 'Compare the shape and type of {variables|each array on that line} with what the message asks for, and convert what differs.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              run(batch)
          RuntimeError: the weft has an odd dimension
      - when: {last_code: '^raise\b', error: '(?i:(?P<subject>\w+)):? [''"]?None[''"]? (?:is |was )?(?:not (?:found|supported|recogni|regist|a valid|in )|does not exist|unknown|invalid)'}
        title: An option that the code needs is not set
        cause: config
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. The name that the code looked up is `None`, so its option was probably never set.'
        fix:
          - 'Set the option that the message calls "{subject}", on the command line or in the config.[[ The call comes from {caller_place}.]]'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              raise ValueError(text)
          ValueError: Weave 'None' not found.
      - when: {last_code: '^(?:raise|assert)\b', error: '(?i)already exists?|not empty|overwrit'}
        title: The output of an earlier run is in the way
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. The code will not overwrite what an earlier run left.
        fix:
          - when: {message: '\b(?:[Uu]se|[Pp]ass|[Ss]et|[Aa]dd) (?P<offered>\W?--[\w-]+\W?(?: or \W?--[\w-]+\W?)?)(?:\s|$)'}
            step: Pass {offered}, as the message offers. Overwriting deletes the earlier run's output.
          - Choose a new output path or run name, or move the old output away. To continue that run, use the option to resume, if the code has one.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              raise ValueError(text)
          ValueError: runs/a already exists
      - when:
          last_code: '^(?:raise|assert)\b'
          error: '(?i)[\s'']--[a-z]|\b(?:args|cfg)\.|\bconfig(?:uration)?\b|divisible|multiple of|world.?size|parallel.size|batch.size|\b(?:specif(?:y|ied)|(?:be|please) set|exclusive|enabled?|disabled?)\b|\w=(?:True|False)'
        title: The settings fail a check
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. This is the code's own check on its settings.
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - Change the settings that the message names, on the command line or in the config, so that they meet it.
          - when: {error: '(?i)world.?size|gpus|ranks|parallel'}
            step: The check depends on the number of GPUs, so see how many the job really got.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              raise ValueError(text)
          ValueError: the batch size must be divisible by 3
      - when:
          last_code: '^(?:raise|assert)\b'
          error: '(?i)\b(?:shapes?|dim(?:ension)?s?|dtypes?|axis|axes|d?tensors?|arrays?|ind(?:ex|ices)|scalars?|broadcast\w*|grad(?:ient)?s?|operands?|channels|\d-?d)\b|\b(?:same|input|output|target|image) size|numbers of samples|handle a mix of'
        title: An array is not as the code demands
        explanation: The job stopped on `{error}`[[, raised {site}]]. This is the code's own check on an array.
        fix:
          - Make the input's shape or type, or the model's setting for it, match what the message asks for.[[ The call comes from {caller_place}.]]
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              raise ValueError(text)
          ValueError: the weft has an odd shape
      - when:
          last_code: '^(?:raise|assert)\b'
          function: '^__getitem__$|^_?(?:load|read|parse)_?(?:data|sample|record|ann|label|line|row)'
        title: A record of the data fails a check
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. This is the code's own check on the data that it reads.
        fix:
          - Print the index or the file of the record that fails. Correct it or leave it out, or relax the check if such records are valid.
        example: |
          Traceback (most recent call last):
            File "data.py", line 40, in __getitem__
              raise ValueError(text)
          ValueError: the spool is odd
      - when: {last_code: '^(?:raise|assert)\b'}
        title: A check in the job's code failed
        explanation: The job stopped on `{error}`[[, raised {site}]]. This is the code's own check.
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - when: {last_code: '^assert (?P<demand>[^,"''(]+(?:\([^()"'']*\)[^,"''(]*)*),'}
            step: 'Make `{demand}` hold, by correcting the argument, the setting or the data that it tests.[[ The call comes from {caller_place}.]]'
          - when: {not last_code: '^assert [^,"''(]+(?:\([^()"'']*\)[^,"''(]*)*,'}
            step: 'Correct what the message objects to in the argument, the setting or the data that reaches the check[[ in `{own_function}`]].[[ The call comes from {caller_place}.]]'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              raise ValueError(text)
          ValueError: the spool is odd
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        RuntimeError: the spool is odd
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: state 7

  - id: guess-library-report-of-failure
    cause: unknown
    weight: generic
    when: {raised_in: library, error: '(?i)\b(?:failed|unable to|could not|couldn''t)\b'}
    title: A library reports that a step failed
    explanation: The job stopped on `{error}`[[, raised {site}]]. The log does not show why that step failed.
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Run that call by itself in one process, with {library|the library}'s debug logging on, to see the error behind it.
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: weaving failed
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: state 7

  - id: guess-arrays-refused
    cause: user_code
    weight: generic
    when:
      place: '.'
      not message: '(?i)^[^\n]*\b(?:supported|compatible|implemented|allowed)\b[^\n]*\b(?:enabled|disabled|is set|is on)\b'
      error: '(?i)\b(?:shapes?|dim(?:ension)?s?|dtypes?|axis|axes|d?tensors?|arrays?|ind(?:ex|ices)|scalars?|broadcast\w*|grad(?:ient)?s?|operands?|channels|\d-?d)\b|\b(?:same|input|output|target|image) size|numbers of samples|handle a mix of'
    title: A library refused the arrays that it was given
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - 'Compare the shape and type of what {place} passes[[ to `{called_function}`]][[ ({variables})]] with what the message asks for, and convert what differs.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {called_function: '^(?:train|fit|main|run\w*|learn|validate|test|evaluate|predict)$'}
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - Print the shape and type of each field of one batch, and compare them with what the message asks for.
          - 'If the batch is right, look at how the model was loaded and wrapped: its type, its device and its parallel settings.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in fit
              check(options)
          RuntimeError: the weft has an odd dimension
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: the weft has an odd dimension
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: state 7

  - id: guess-setting-refused
    cause: config
    weight: generic
    when:
      raised_in: library
      error: '(?i)\s''?--[a-z]|\bconfig(?:uration)?\b|\b(?:not|only) (?:yet |currently )?supported|does not (?:yet |currently )?support|unsupported|must be (?:one of|set|div)|Error: (?:unknown|unrecogni[sz]ed) \w|\bdivisible\b|\b(?:unknown|invalid|unrecognized) \w*\s?(?:option|argument|value|type|name|mode)|\b(?:specify|specified|please set|(?:mutually|is) exclusive|incompatible with)\b'
    title: A library refused a setting
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Change the setting that the message names, in the job's config or command line[[, or where the code sets it up for {place}]].
      - '[[If these settings used to work, install the version of {library} that the project pins.]]'
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        ValueError: twill is only supported with two spools
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: state 7

  - id: guess-call-refused
    cause: user_code
    weight: generic
    when:
      place: '.'
      error: '(?i): .*\b(?:must|should|cannot|can''t|can only|expect(?:ed|s)?|requires?|required|needs?|already|invalid|not (?:allowed|a valid|been|initiali[sz]ed)|does(?: not|n''t)|has to|have to|before|first|at least|missing|got)\b'
    title: A library refused the way that it was called
    explanation: The job stopped on `{error}`[[, raised {site}]]. This is a check that {library|the library} makes on how it is used.
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - 'Change what {place} passes[[ to `{called_function}`]][[ ({variables})]], or what is set up before it, so that it meets the demand in the message.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {called_function: '^(?:train|fit|main|run\w*|learn|validate|test|evaluate|predict)$'}
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - Change the setting, the model or the data that the message objects to, where the job sets it up before {place|this call}.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in fit
              check(options)
          RuntimeError: a spool must be given
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        loomkit.errors.Error: You must call start() before weave()
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: state 7

  - id: guess-value-refused
    cause: config
    weight: generic
    when: {raised_in: library, exception: '^(?:Value|Assertion|NotImplemented)Error$', error: ': \S+ \S+ \S+ \S'}
    title: A library refused a value
    explanation: The job stopped on `{error}`[[, raised {site}]]. This is a check that {library|the library} makes on what it is given.
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Find the value that the message describes in the job's config or command line[[, or in the call at {place}]], and correct it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/opt/env/bin/loom", line 40, in <module>
            sys.exit(main())
          File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
            check(options)
        ValueError: three spools are too many for a loom
    near_misses:
      - |
        Traceback (most recent call last):
          File "/opt/env/bin/loom", line 40, in <module>
            sys.exit(main())
          File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
            check(options)
        ValueError: state 7

  - id: guess-call-failed
    cause: user_code
    weight: generic
    when:
      place: '.'
      error: ': \S+ \S+ \S+ \S+ \S'
      not library_frames: '-packages/(?:torch/(?:distributed|cuda|_inductor|_dynamo|serialization|multiprocessing)|(?:ray|vllm|sglang|deepspeed|triton|requests|urllib3|httpx|aiohttp|botocore|grpc|fsspec|openai|mlflow|wandb)/)|/(?:multiprocessing|concurrent|asyncio)/'
    title: A call to a library failed
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - 'Compare the arguments at {place}[[ ({variables})]] with what {called_library|the library} documents[[ for `{called_function}`]].'
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: the loom has two wefts and no warp
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        RuntimeError: state 7
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/ray/worker.py", line 57, in build
            check(options)
        RuntimeError: the loom has two wefts and no warp
