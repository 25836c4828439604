# Guesses for an exception that no other rule knows. The first that holds answers, and the files are read in order:
# first by its type, then by its words, then by where it was raised.
version: 1
clues:
  # Advice that a message gives beyond the part of it that an explanation quotes.
  - when:
      message: '^(?:.{130,}?[.!]\s+|.+\n(?:.*\n){0,3}?(?:.*?[.!] )?\s*)(?P<remedy>(?:Please|Try|Use|Either|Consider|Make sure|You (?:can|should|must|need to)|To fix this,?|Did you mean) (?:[^.\n]|\.\S){10,180}[.?]?)'
      not remedy: '(?i)report|issue|weights_only|trust_remote|verif|unsafe|insecure|CUDA_LAUNCH|TORCH_|FULL_ERROR|\babove\b'
  # The path in a message of any wording. A name such as `lab/model` may be a repository's, unless the message is about files.
  - when:
      error: '(?i)file|folder|dir|path|(?:^|\s)\W?/\w|/[\w.-]+\.[a-z]{2,}\b'
      message: '^(?:[^\n]*?[\s''"`(\[=])?(?P<named_path>(?:~|\.{1,2}|[\w.-]{2,})?(?:/[\w.+=@-]*[\w-])+)/?(?:$|[\s''"`)\],:.])'
      not named_path: '^(?:and/or|[\d./]+|(?i:files?|dirs?|folders?)/(?i:files?|dir|directory|folders?))$'
  - when: {exception: '^FileNotFoundError$', message: '^(?P<named_path>[\w.-]+\.[a-z]\w+)$'}
  - when: {error: '\b(?P<unset_variable>[A-Z][A-Z0-9]*_[A-Z0-9_]+)\b'}
  # An error that the job only logged has no exception to quote.
  - when: {not exception: '.', line: '(?i)^(?:.{0,120}?\b(?:error|fatal|critical)\b\W*)?(?P<logged_error>.*[^.\s])'}
rules:
  - id: guess-import-of-own-name
    cause: user_code
    weight: generic
    when:
      exception: '^ImportError$'
      error: 'cannot import name ''(?P<name>\w+)'' .*\((?P<file>\S+\.py)\)'
      not file: '-packages|/lib(?:64)?/python'
    title: A module of the project lacks an imported name
    explanation: The job stopped on `{error}`[[, raised {site}]]. `{file}` does not define `{name}`.
    fix:
      - Correct the import if `{name}` was renamed or moved. If that file is an old copy, or has the name of a library, update or rename it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            from weave import Loom
        ImportError: cannot import name 'Loom' from 'weave' (/home/ana/weave.py)
    near_misses:
      - Step 5 finished without an error

  - id: guess-import-version
    cause: version_mismatch
    weight: generic
    when:
      exception: '^ImportError$'
      error: '(?i)\bsymbol\b|\bversion\b.*not found|version (?:mismatch|conflict)|(?:incompatible|unsupported) \w* ?version|please (?:upgrade|downgrade)|requires? \S+ ?(?:version )?[>=]= ?\d+\.\d'
    title: An installed version does not fit
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Install the version that the message asks for. If it names none, reinstall {importing|the package} so that it is built for the packages beside it.
    retry: after_fix
    fix_by: user
    examples:
      - 'ImportError: loomkit found a version conflict with its backend'
    near_misses:
      - 'ImportError: the loom backend is absent'

  - id: guess-import-failed
    cause: missing_dependency
    weight: generic
    when: {exception: '^(?:Import|ModuleNotFound|PackageNotFound)Error$'}
    title: Something that the job needs is not installed
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Install what the message names in the job's environment[[, `{env_path}`]], with that environment's own `python -m pip install`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ImportError: the loom backend is absent'
    near_misses:
      - Step 5 finished without an error

  - id: guess-bug-inside-library
    cause: unknown
    weight: generic
    when:
      exception: '^(?:Type|Attribute|Key|Index|ZeroDivision|Recursion|Overflow|Name|UnboundLocal|Syntax|Indentation|Tab)Error$'
      raised_in: library
      not place: '.'
    title: A library failed in its own code
    explanation: The job stopped on `{error}`[[, raised {site}]].[[ That line is `{last_code}`.]] None of the job's own code is in the traceback, so a setting, the data or a package's version led there.
    fix:
      - Compare the settings and the data with an example of {library|the library} that works, starting with those that this line reads.
      - Install the versions that the project pins in its `requirements.txt` or lock file, in a fresh environment.
    situations:
      - when: {last_code: '^raise ', error: ': \S+ \S+ \S+ \S'}
        title: A library refused a value
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. This is a check that {library|the library} makes on what it is given.
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - Find the value that the message describes in the job's config or command line, and correct it.
        example: |
          Traceback (most recent call last):
            File "/opt/env/bin/loom", line 40, in <module>
              sys.exit(main())
            File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
              raise TypeError(text)
          TypeError: spools must be a list
    examples:
      - |
        Traceback (most recent call last):
          File "/opt/env/bin/loom", line 40, in <module>
            sys.exit(main())
          File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
            check(options)
        TypeError: odd state
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        TypeError: odd state

  - id: guess-bug
    cause: user_code
    weight: generic
    when:
      exception: '^(?:Type|Attribute|Key|Index|ZeroDivision|Recursion|Overflow|Name|UnboundLocal|Syntax|Indentation|Tab)Error$'
    title: Exception in the job's code
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - when: {place: '.', called_function: '.', called_library: '.'}
        step: Compare what {place} passes to `{called_function}`[[ ({variables})]] with the types that this version of {called_library} documents for it.
      - when: {not called_library: '.'}
        step: 'A value at {place|the line that raised it} is not of the kind that the operation needs.[[ Check the type of {variables} there.]] Convert it, or correct it where it is made.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {called_function: '^(?:train|fit|main|run\w*|learn|validate|test|evaluate|predict)$'}
        explanation: The job stopped on `{error}`[[, raised {site}]].[[ The line that failed there is `{last_code}`.]]
        fix:
          - when: {remedy: '.'}
            step: 'Do as the message goes on to say: "{remedy}"'
          - Print one batch and what the model returns for it, and compare their types and fields with what that line expects.
          - Install the versions that the project pins in its `requirements.txt` or lock file, in a fresh environment.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in fit
              check(options)
          TypeError: odd state
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        TypeError: odd state
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        TypeError: odd state
    near_misses:
      - |
        Traceback (most recent call last):
          File "/opt/env/bin/loom", line 40, in <module>
            sys.exit(main())
          File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
            check(options)
        TypeError: odd state

  - id: guess-not-found-by-type
    cause: not_found
    weight: generic
    when: {exception: '(?:File|Dataset|Entry|Path|Model|Checkpoint|Resource|Repo\w*)NotFound'}
    title: Something that the job reads does not exist
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - when: {named_path: '^[^/~]'}
        step: '`{named_path}` is a relative path, so it starts at the job''s working directory. Start the job from the folder that holds it, or give the path in full.'
      - when: {named_path: '^[/~]'}
        step: Check `{named_path}` with `ls` from where the job runs, and correct it in the config or command if it is wrong.
      - when: {not named_path: '.'}
        step: Check the name's spelling, and that it exists on the compute node. A relative path starts from the job's working directory, so give it in full.
      - when: {named_path: '.'}
        step: If an earlier step should have written or downloaded it, check that this step succeeded.
    retry: after_fix
    fix_by: user
    situations:
      - when: {named_path: '.'}
        title: A file or folder does not exist
        example: 'FileNotFoundError: no spools under ''looms/spools'''
    examples:
      - 'loomkit.EntryNotFoundError: spools'
    near_misses:
      - Step 5 finished without an error

  - id: guess-permission
    cause: permission
    weight: generic
    when: {exception: '^PermissionError$'}
    title: Permission denied
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Compare the account that the job runs as (`id`) with the owner of what it opens (`ls -ld`), and use a location that this account may use.
    retry: after_fix
    fix_by: user
    examples:
      - 'PermissionError: the loom is locked'
    near_misses:
      - Step 5 finished without an error

  - id: guess-network
    cause: network
    weight: generic
    when:
      exception: '^(?:Connection(?:Refused)?Error|Connect(?:Error|Timeout)|ReadTimeout|URLError|SSLError|DistNetworkError)$|(?:API|Client|New)Connect'
    title: A connection failed
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Try the address from a compute node, and check that its server was up before the job started.
      - If compute nodes cannot reach the internet, download what the job needs beforehand, or set the site's proxy in `HTTPS_PROXY`.
    examples:
      - 'loomkit.ConnectError: no answer'
    near_misses:
      - Step 5 finished without an error

  - id: guess-credentials-by-type
    cause: credentials
    weight: generic
    when: {exception: 'Authenticat|Unauthori[sz]ed|Credential'}
    title: A key or token is missing or was refused
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - 'Check that the key[[ for {library}]] is still valid, and export it in the job''s script: a job may not inherit your shell''s variables.'
    retry: after_fix
    fix_by: user
    examples:
      - 'loomkit.AuthenticationError: refused'
    near_misses:
      - Step 5 finished without an error

  - id: guess-rate-limited
    cause: rate_limited
    weight: generic
    when: {exception: 'RateLimit|TooManyRequests'}
    title: A service is limiting requests
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Send fewer requests at once, and retry each with a growing delay. All ranks and jobs that share a key count against one limit.
    examples:
      - 'loomkit.RateLimitError: slow down'
    near_misses:
      - Step 5 finished without an error

  - id: guess-setting-by-type
    cause: config
    weight: generic
    when:
      exception: '^(?:MisconfigurationException|ValidationError|ArgumentError)$|Config(?:uration)?(?:Error|Exception)'
    title: A setting is missing or was refused
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Correct the setting that the message names, in the job's config or on its command line.
      - '[[If it used to work, check whether this version of {library} renamed or dropped it.]]'
    retry: after_fix
    fix_by: user
    examples:
      - 'loomkit.ConfigError: spools is 0'
    near_misses:
      - Step 5 finished without an error

  - id: guess-floating-point
    cause: numerical
    weight: generic
    when: {exception: '^FloatingPointError$'}
    title: A value became NaN or infinite
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Check the batch for NaN and for a division by zero. If the loss had been rising, lower the learning rate and resume from an earlier checkpoint.
    retry: after_fix
    fix_by: user
    examples:
      - 'FloatingPointError: underflow in weave'
    near_misses:
      - Step 5 finished without an error
