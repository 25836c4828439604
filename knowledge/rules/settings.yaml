version: 1
rules:
  - id: hydra-override-invalid
    cause: config
    patterns:
      - 'Could not override '''
      - 'Could not append to config\. An item is already at'
      - '(?:ConfigComposition|OverrideParse|MissingConfig)Exception'
      - 'Cannot find primary config '''
      - ''': Could not find '''
      - 'Error parsing override '''
      - 'LexerNoViableAltException'
      - 'mismatched input ''\S+'' expecting <EOF>'
    details:
      - 'Could not override ''(?P<key>[^'']+)'''
      - 'already at ''(?P<key>[^'']+)'''
    title: Hydra could not compose the config
    explanation: An override[[ of `{key}`]] or a config name does not fit the project's config files.
    fix:
      - Check the spelling against the config folder. Use `+key=value` to add a key, and quote values that hold `=`, commas or brackets.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Could not override', key: '.'}
        explanation: The command line sets `{key}`, which the config does not have.
        fix:
          - Correct the spelling, which `--cfg job` shows. If `{key}` is meant to be new, write `+{key}=VALUE`.
        example: 'Could not override ''optim.decay''.'
      - when: {line: 'Could not append', key: '.'}
        explanation: The command line adds `{key}` with `+`, and the config has it already.
        fix:
          - Drop the `+`, or write `++{key}=VALUE`, which works either way.
        example: 'Could not append to config. An item is already at ''optim.decay'''
      - when: {line: 'Could not find ''(?P<config>[^'']+)'''}
        explanation: Hydra has no config named `{config}`.
        fix:
          - Create `{config}.yaml` in the config folder, or choose one of the options that the error lists. A file that ends in `.yml` is not found.
        example: 'In ''main'': Could not find ''data/birds'''
      - when: {line: 'Cannot find primary config ''(?P<config>[^'']+)'''}
        explanation: Hydra did not find the main config, `{config}`.
        fix:
          - Check `--config-name` and `--config-path`. A relative config path starts at the script's folder, not at the working directory.
        example: 'Cannot find primary config ''sweep''. Check that it''s in your config search path.'
      - when: {line: 'parsing override|LexerNoViableAlt|mismatched input|OverrideParse'}
        explanation: Hydra could not parse an override on the command line.
        fix:
          - when: {nearby: 'parsing override ''(?P<override>[^'']*)'''}
            step: Write `{override}` as `key=value`, with no spaces round the `=` and no leading `--`.
          - Quote a value that holds `=`, commas, spaces or brackets for both the shell and Hydra, as in `'ckpt="epoch=3.ckpt"'`. Check for a space after a `\`.
        example: 'mismatched input ''='' expecting <EOF>'
    examples:
      - 'Could not override ''trainer.lr''.'
      - 'Could not append to config. An item is already at ''trainer.lr'''
      - 'hydra.errors.ConfigCompositionException: Error merging override'
      - 'Cannot find primary config ''train''. Check that it''s in your config search path.'
      - 'In ''config'': Could not find ''model/resnet'''
      - 'Error parsing override ''lr'''
      - 'LexerNoViableAltException: lr=[1'
      - 'mismatched input ''='' expecting <EOF>'
    near_misses:
      - 'Composing config with overrides: [''trainer.lr=0.1'']'

  - id: config-key-invalid
    cause: config
    patterns:
      - 'omegaconf\.errors\.\w+: '
      - 'Missing mandatory value: '
      - 'Key ''\S+'' is not in struct'
      - 'Interpolation key ''\S+'' not found'
    details:
      - 'full_key: (?P<key>\S+)'
      - '(?:Missing mandatory value: |Missing key |Key '')(?P<key>[\w.]+)'
    title: A config value is missing or invalid
    explanation: 'The config lacks {key|a key that the code reads}, or its value cannot be used[[: `{error}`]].'
    fix:
      - Add or correct that key in the config file or on the command line. For a Hydra app, `--cfg job` prints the composed config.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Missing mandatory value', key: '.'}
        explanation: '`{key}` is `???` in the config, which means that each run must give it.'
        fix:
          - Pass `{key}=VALUE` on the command line, or set it in the config file.
        example: 'omegaconf.errors.MissingMandatoryValue: Missing mandatory value: data.root'
      - when: {line: 'Environment variable ''(?P<variable>\w+)'' not found'}
        explanation: The config reads the environment variable `{variable}`, which is not set in the job.
        fix:
          - Export `{variable}` in the job script, or give the `oc.env` interpolation a default.
        example: 'omegaconf.errors.InterpolationResolutionError: KeyError raised while resolving interpolation: "Environment variable ''DATA_ROOT'' not found"'
      - when: {line: 'Interpolation key ''(?P<reference>\S+)'' not found'}
        explanation: '{key|A value in the config} refers to `{reference}`, which the config does not have.'
        fix:
          - Define `{reference}`, or correct the reference. It starts at the config's root, and an environment variable needs `oc.env:` before its name.
        example: 'omegaconf.errors.InterpolationKeyError: Interpolation key ''paths.out'' not found'
      - when: {line: 'Unsupported interpolation type (?P<resolver>\S+)'}
        explanation: The config uses the resolver `{resolver}`, which has not been registered.
        fix:
          - Call `OmegaConf.register_new_resolver` for it before the config is read. The `hydra` and `now` resolvers exist only inside a Hydra app.
        example: 'omegaconf.errors.UnsupportedInterpolationType: Unsupported interpolation type eval'
      - when: {line: 'is not in struct|Missing key', key: '.'}
        explanation: The config has no `{key}`[[, which is used in {place}]].
        fix:
          - Add `{key}` to the config file, or correct its spelling. In a Hydra app, `+{key}=VALUE` adds it for one run.
        example: 'omegaconf.errors.ConfigAttributeError: Missing key warmup'
    examples:
      - 'omegaconf.errors.ConfigAttributeError: Key ''lr'' is not in struct'
      - 'Missing mandatory value: data.path'
      - 'Key ''lr'' is not in struct'
      - 'Interpolation key ''paths.root'' not found'
    near_misses:
      - 'Set the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.'

  - id: hydra-target-missing
    cause: config
    weight: generic
    patterns:
      - 'Error locating target '''
    details:
      - 'locating target ''(?P<target>(?P<target_package>\w*)[^'']*)'''
    title: Hydra could not import a configured class
    explanation: The `_target_`[[ `{target}`]] is misspelled, or its module fails to import.
    fix:
      - If it is your own code, put the folder that holds its top package[[, `{target_package}`,]] on `PYTHONPATH`, or run `pip install -e .` there.
      - Otherwise check its spelling, and run with `HYDRA_FULL_ERROR=1` to see the import error.
    retry: after_fix
    fix_by: user
    examples:
      - 'Error locating target ''src.models.Net'', set env var HYDRA_FULL_ERROR=1 to see chained exception.'
    near_misses:
      - '_target_: src.models.Net'

  - id: hydra-target-failed
    cause: user_code
    weight: generic
    patterns:
      - 'Error in call to target ''(?P<target>[^'']+)'''
    when:
      not exception: '.'
      nearby: 'call to target ''[^'']+'':\s+(?:\S+ +)?(?P<inner>\w+\(.*)'
    details:
      - 'full_key: (?P<config_key>\S+)'
    title: An object that Hydra builds raised an error
    explanation: '`{target}`[[, from the config key `{config_key}`,]] raised `{inner}` while Hydra was creating it.'
    fix:
      - Check the values in its entry of the config[[ (`{config_key}`)]] against the arguments that `{target}` takes.
      - &full-error Run with `HYDRA_FULL_ERROR=1` to see the line that raised it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {inner: '^FileNotFoundError'}
        cause: not_found
        title: A file that a configured object opens does not exist
        fix:
          - Check each path in its entry of the config[[ (`{config_key}`)]], such as a checkpoint's. Hydra may change the working directory, so make them absolute.
          - Run with `HYDRA_FULL_ERROR=1` to see which file it is.
        example: "Error in call to target 'lab.Reader':\nFileNotFoundError(2, 'No such file or directory')"
      - when: {inner: '^PermissionError'}
        cause: permission
        fix:
          - Point the paths in its entry of the config[[ (`{config_key}`)]] at folders that you may use.
          - *full-error
        example: "Error in call to target 'lab.Writer':\nPermissionError(13, 'Permission denied')"
    examples:
      - "Error in call to target 'lab.Net':\nAssertionError()\nfull_key: net"
    near_misses:
      - '_target_: lab.Net'

  - id: settings-validation
    cause: config
    weight: generic
    patterns:
      - 'ValidationError: \d+ validation errors? for'
    details:
      - 'validation errors? for (?P<model>\w+)'
    title: Settings failed validation
    explanation: Some values do not fit {model|the settings' schema}.
    fix:
      - Correct those fields. If they worked before, check whether the library renamed them.
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: 'validation errors? for .*\n(?:.*[\]:] )?(?P<field>[\w.]+)\n.*?  (?P<reason_given>[A-Za-z][^\[\n]*\w)'}
        explanation: '{model|The settings'' schema} rejected `{field}`: {reason_given}.'
        fix:
          - when: {reason_given: '(?i)extra'}
            step: Remove `{field}` or correct its spelling. If it worked before, this version of the library has renamed it.
          - when: {reason_given: '(?i)field required'}
            step: Set `{field}` in the config or the environment.
          - when: {not reason_given: '(?i)extra|field required'}
            step: Correct the value of `{field}`.
        example: |
          pydantic_core._pydantic_core.ValidationError: 1 validation error for RunConfig
          optim.lr
            Input should be a valid number [type=float_parsing, input_value='fast', input_type=str]
      - when: {nearby: 'Value error, (?P<reason_given>[^\[\n]*\w)'}
        explanation: '{model|The settings'' schema} rejected the settings: {reason_given}.'
        fix:
          - Change the setting that this message names.
        example: |
          pydantic_core._pydantic_core.ValidationError: 1 validation error for RunConfig
            Value error, warmup must be below steps [type=value_error]
    examples:
      - 'pydantic_core._pydantic_core.ValidationError: 1 validation error for TrainConfig'
    near_misses:
      - 'validation error: 0.041'

  - id: config-file-syntax
    cause: config
    patterns:
      - 'scanner\.ScannerError: '
      - 'yaml\.parser\.ParserError: '
      - 'constructor\.ConstructorError: '
      - 'TOMLDecodeError: '
      - 'configparser\.\w+Error: '
    details:
      - 'in "(?P<file>[^"]+)", line (?P<line_number>\d+)'
      - '\(at line (?P<line_number>\d+)'
    title: A config file has a syntax error
    explanation: 'The job could not read {file|its config file}[[ near line {line_number}]][[: `{error}`]].'
    fix:
      - when: {nearby: 'found character ''\\t'''}
        step: Indent with spaces. YAML does not allow tabs.
      - when: {line: 'mapping values are not allowed'}
        step: Quote any value there that holds a colon and a space, and line the key up with its neighbours.
      - when: {line: 'determine a constructor'}
        step: The file holds a tag that this loader does not know, often a Python object from `yaml.dump`. Write it as plain lists and mappings.
      - when: {line: 'NoSectionError'}
        step: Check the file's path from the job's working directory. `configparser` silently skips a file that does not exist.
      - when: {not line: 'mapping values|determine a constructor|NoSectionError'}
        step: Check the indentation, quotes and brackets there and on the line before.
    retry: after_fix
    fix_by: user
    examples:
      - 'yaml.scanner.ScannerError: mapping values are not allowed here'
      - 'yaml.parser.ParserError: while parsing a block mapping'
      - 'yaml.constructor.ConstructorError: could not determine a constructor for the tag'
      - 'tomllib.TOMLDecodeError: Invalid value (at line 4, column 7)'
      - 'configparser.NoSectionError: No section: ''train'''
    near_misses:
      - 'Loaded config.yaml'

  - id: hyperparameter-invalid
    cause: config
    weight: generic
    patterns:
      - 'ValueError: Invalid (?:learning rate|beta parameter|epsilon value|weight_decay value|momentum value)'
      - 'batch_size should be a positive integer'
      - 'embed_dim must be divisible by num_heads'
      - 'sampler option is mutually exclusive with shuffle'
      - 'prefetch_factor option could only be specified in multiprocessing'
      - 'persistent_workers option needs num_workers > 0'
      - 'Tried to step \d+ times\. The specified number of total steps is'
      - 'has to be a strictly positive float'
      - '(?i)ValueError: (?:Unknown|Unsupported|Invalid) (?:model|dataset|optimizer|scheduler|arch|architecture|task|backbone|loss|mode|method|activation)\b'
    title: A setting has a value that the code rejects
    explanation: 'One of the job''s settings is out of range, unknown, or at odds with another[[: `{error}`]].'
    fix:
      - Correct the setting that the error names, in the config or on the command line.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'batch_size should be'}
        fix:
          - Give an integer of at least 1. A global batch size that is divided by the number of GPUs may have become 0 or a float.
        example: 'ValueError: batch_size should be a positive integer value, but got batch_size=0.5'
      - when: {line: 'embed_dim must be divisible'}
        fix:
          - Choose a number of attention heads that divides the model's width.
        example: 'AssertionError: embed_dim must be divisible by num_heads'
      - when: {line: 'mutually exclusive with shuffle'}
        fix:
          - Remove `shuffle=True` from the `DataLoader`[[ in {place}]], and let the sampler shuffle.
        example: 'ValueError: sampler option is mutually exclusive with shuffle'
      - when: {line: '(?P<option>prefetch_factor|persistent_workers) option'}
        fix:
          - Set `num_workers` above 0, or leave `{option}` out.
        example: 'ValueError: persistent_workers option needs num_workers > 0'
      - when: {line: 'Tried to step'}
        fix:
          - Set the scheduler's `total_steps` to the real number of optimizer steps. After resuming with more epochs, create a new scheduler.
        example: 'ValueError: Tried to step 501 times. The specified number of total steps is 500'
      - when: {line: 'temperature.* strictly positive'}
        fix:
          - For greedy decoding, pass `do_sample=False` and leave `temperature` out.
        example: 'ValueError: `temperature` (=0) has to be a strictly positive float'
    examples:
      - 'ValueError: Invalid learning rate: -0.1'
      - 'ValueError: batch_size should be a positive integer value, but got batch_size=0'
      - 'AssertionError: embed_dim must be divisible by num_heads'
      - 'ValueError: sampler option is mutually exclusive with shuffle'
      - 'ValueError: prefetch_factor option could only be specified in multiprocessing.'
      - 'ValueError: persistent_workers option needs num_workers > 0'
      - 'ValueError: Tried to step 1002 times. The specified number of total steps is 1000'
      - 'ValueError: `temperature` (=0.0) has to be a strictly positive float'
      - 'ValueError: Unknown optimizer: adamx'
    near_misses:
      - 'learning rate: 0.0003'

  - id: name-not-registered
    cause: config
    patterns:
      - 'is not in the \S+ registry'
      - 'No object named ''\S+'' found in ''\S+'' registry'
      - 'Non-existent config key: '
      - 'Undefined dataset \S+ in dataset_info'
      - 'ValueError: Template \S+ does not exist'
      - 'device type at start of device string'
      - 'RuntimeError: Invalid device string'
      - 'gym\w*\.error\.(?:NameNotFound|UnregisteredEnv|NamespaceNotFound)'
    title: The config names something unknown
    explanation: 'The program does not know a name that its config or command line gives[[: `{error}`]].'
    fix:
      - Check the spelling against the choices that the program offers. If it is your own class or dataset, register or import it first.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'device type at start of device string: (?P<device>\S+)'}
        explanation: PyTorch does not know the device `{device}`[[, which is used in {place}]].
        fix:
          - Name the device as `cpu`, `cuda` or `cuda:N`, with one index that is 0 or more.
        example: 'RuntimeError: Expected one of cpu, cuda, xpu device type at start of device string: GPU'
      - when: {line: 'device string'}
        fix:
          - Name the device as `cpu`, `cuda` or `cuda:N`, with one index that is 0 or more.
        example: 'RuntimeError: Invalid device string: ''cuda:0,1'''
      - when: {line: 'Undefined dataset (?P<dataset>\S+)'}
        fix:
          - Add `{dataset}` to `dataset_info.json`, or point `dataset_dir` at the folder whose copy has it.
        example: 'ValueError: Undefined dataset support_chats in dataset_info.json.'
      - when: {line: 'Template (?P<template>\S+) does not'}
        fix:
          - Correct the `template` setting, or upgrade LLaMA-Factory to a release that has `{template}`.
        example: 'ValueError: Template nova2 does not exist.'
      - when: {line: 'gym\w*\.error'}
        fix:
          - Import the package that registers the environment before `gym.make`, such as `ale_py` for Atari, and check the id and its version.
        example: 'gymnasium.error.NamespaceNotFound: Namespace ALE not found.'
    examples:
      - 'KeyError: ''Foo is not in the mmdet::model registry.'''
      - 'KeyError: "No object named ''Foo'' found in ''BACKBONE'' registry!"'
      - 'KeyError: ''Non-existent config key: MODEL.DEPTH'''
      - 'ValueError: Undefined dataset chat in dataset_info.json.'
      - 'ValueError: Template llama9 does not exist.'
      - 'RuntimeError: Expected one of cpu, cuda device type at start of device string: gpu'
      - 'RuntimeError: Invalid device string: ''cuda:-1'''
      - 'gymnasium.error.NameNotFound: Environment `Foo` doesn''t exist.'
    near_misses:
      - 'Registered Foo in the model registry'
