# The datasets library.
version: 1
rules:
  - id: hf-datasets-version
    cause: version_mismatch
    patterns:
      - 'Dataset scripts are no longer supported'
      - 'Invalid pattern: ''\*\*'' can only be an entire path component'
      - 'Loading a dataset cached in a LocalFileSystem is not supported'
    title: This version of datasets cannot load the dataset
    explanation: The installed `datasets` is too old for the installed `fsspec`. The dataset and its path are not at fault.
    fix: ['Run `pip install -U datasets huggingface_hub fsspec`, or keep this `datasets` and pin `fsspec==2023.9.2`.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'no longer supported(?:, but found (?P<script>\S+\.py))?'}
        explanation: The dataset is built by a loading script[[, `{script}`]], and `datasets` 4 no longer runs such scripts.
        fix:
          - Pin `datasets==3.6.0`. If you trust the script, also pass `trust_remote_code=True`.
          - Or load a Parquet copy. Many datasets have one under `revision="refs/convert/parquet"`.
        example: 'RuntimeError: Dataset scripts are no longer supported, but found reviews.py'
    examples:
      - 'RuntimeError: Dataset scripts are no longer supported, but found squad.py'
      - 'ValueError: Invalid pattern: ''**'' can only be an entire path component'
      - 'NotImplementedError: Loading a dataset cached in a LocalFileSystem is not supported.'
    near_misses:
      - 'datasets version: 2.19.0'

  - id: hf-dataset-selection
    cause: config
    patterns:
      - 'Config name is missing'
      - 'ValueError: BuilderConfig \S+ not found'
      - 'ValueError: (?:Unknown|Bad) split'
    details:
      - '(?:BuilderConfig|Unknown split|Bad split:) .?(?P<asked>[\w.-]*\w)'
      - '(?:Available(?: splits)?:|one of|available configs:) \[(?P<offered>[^\]]+)'
    title: The dataset has no such config or split
    explanation: The job asked for a config or split[[, `{asked}`,]] that this dataset does not have[[. It has {offered}]].
    fix:
      - Pass one of the dataset's own names to `load_dataset`[[ in {place}]].
      - {when: {line: split, offered: '^.train.$'}, step: 'To make another split, use `train_test_split()`, or name each split''s files in `data_files`.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Config name is missing'}
        explanation: The dataset has several configs[[ ({offered})]], and the job named none.
        fix: ['Pass one as the second argument of `load_dataset`[[ in {place}]].']
        example: 'ValueError: Config name is missing.'
    examples:
      - 'ValueError: Config name is missing.'
      - 'ValueError: BuilderConfig ''en'' not found. Available: [''default'']'
      - 'ValueError: Unknown split "validation". Should be one of [''train'', ''test''].'
    near_misses:
      - 'Using custom data configuration default'

  - id: datasets-map-worker-died
    cause: host_oom
    role: symptom
    patterns:
      - 'One of the subprocesses has abruptly died during map operation'
    details: ['num_proc=(?P<workers>\d+)']
    title: A dataset worker process died
    explanation: A worker of `Dataset.map`[[ (one of {workers})]] ended with no Python error, most often because it was killed for using too much memory.
    fix:
      - Lower `num_proc` (`preprocessing_num_workers` in many scripts) and `writer_batch_size`, or ask for more memory.
      - If every rank runs the same `map`, run it once under `main_process_first()`, so that the others read the cache.
      - Run without `num_proc` to see any other error.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - 'RuntimeError: One of the subprocesses has abruptly died during map operation.To debug the error, disable multiprocessing.'
    near_misses:
      - 'Map (num_proc=8): 100%'

  - id: datasets-wrong-loader
    cause: user_code
    when: {exception: ValueError, message: 'saved using `save_to_disk`'}
    title: The dataset needs load_from_disk
    explanation: The folder was written by `save_to_disk`, and `load_dataset` cannot read that format.
    fix: ['Call `datasets.load_from_disk(path)` in place of `load_dataset`[[ in {place}]].']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: You are trying to load a dataset that was saved using `save_to_disk`. Please use `load_from_disk` instead.']
    near_misses: ['Saving the dataset (1/1 shards): 100%']

  - id: datasets-split-not-chosen
    cause: user_code
    when: {exception: 'KeyError|AttributeError', message: 'Please first select a split|DatasetDict. object has no attribute'}
    title: The code uses a whole DatasetDict as one dataset
    explanation: '`load_dataset` returned a dictionary of splits, and the code[[ in {place}]] treats it as a single dataset.'
    fix: ['Pick a split first, with `dataset["train"]` or `load_dataset(..., split="train")`.']
    retry: after_fix
    fix_by: user
    examples:
      - "AttributeError: 'DatasetDict' object has no attribute 'train_test_split'"
      - 'KeyError: "Invalid key: 0. Please first select a split."'
    near_misses: ["AttributeError: 'Dataset' object has no attribute 'split'"]

  - id: datasets-too-few-rows
    cause: bad_data
    when: {exception: IndexError, message: '(?:Index (?P<row>\d+) out of range for dataset of|Invalid key: (?P<key>\d+) is out of bounds for) size (?P<rows>[1-9]\d*)'}
    title: The dataset has fewer rows than the job asks for
    explanation: The job asked for row [[{row}]][[{key}]] of a dataset that has only {rows} rows.
    fix: ['Limit the selection[[ in {place}]] with `min(n, len(dataset))`. If you expected more rows, check the split and any filter.']
    retry: after_fix
    fix_by: user
    examples: ['IndexError: Index 999 out of range for dataset of size 872.']
    near_misses: ['IndexError: list index out of range']

  - id: datasets-map-changes-rows
    refines: data-schema-mismatch
    cause: user_code
    when:
      exception: ArrowInvalid
      message: 'Column \d+ named (?P<column>\S+) expected length (?P<expected>\d+) but got length (?P<got>\d+)'
      traceback: 'datasets/arrow_'
    title: A batched map returned columns of different lengths
    explanation: The function given to `map(batched=True)` returned {got} rows for `{column}`, while other columns have {expected}. The old columns are kept unless you remove them.
    fix:
      - If the function splits or joins examples, pass `remove_columns=dataset.column_names` to `map`[[ in {place}]].
      - If it was written for one example at a time, remove `batched=True`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/datasets/arrow_writer.py", line 571, in write_batch
        pyarrow.lib.ArrowInvalid: Column 2 named input_ids expected length 1000 but got length 1417
    near_misses: ['pyarrow.lib.ArrowInvalid: Parquet magic bytes not found in footer.']

  - id: datasets-batch-too-big
    cause: config
    when: {exception: 'Arrow|OverflowError', message: 'offset overflow while concatenating|array cannot contain more than \d+|overflow with type .*writer_batch_size'}
    title: A batch of the dataset is over Arrow's 2 GB limit
    explanation: One column of a batch passed the 2 GB that an Arrow array can hold, as images, audio and very long texts do. More memory will not help.
    fix:
      - Pass a small `writer_batch_size` and `batch_size` to `map`, such as 50.
      - Or store paths to the media, or cast the column to `large_string` or `LargeList`.
    retry: after_fix
    fix_by: user
    examples: ['pyarrow.lib.ArrowInvalid: offset overflow while concatenating arrays']
    near_misses: ['OverflowError: int too big to convert']

  - id: datasets-size-check-failed
    cause: bad_data
    when: {exception: '^(?:NonMatchingSplitsSizes|ExpectedMoreSplits|UnexpectedSplits)'}
    title: The dataset does not match its recorded sizes
    explanation: '`load_dataset` compared the files with the sizes and splits in the dataset''s card, and they differ. The cache is stale or incomplete, or only some files were loaded.'
    fix:
      - Load it once with `download_mode="force_redownload"`.
      - If you chose a subset with `data_files`, or the card is out of date, pass `verification_mode="no_checks"`.
    retry: after_fix
    fix_by: user
    examples: ["datasets.exceptions.ExpectedMoreSplitsError: {'validation'}"]
    near_misses: ['Generating validation split: 100%']

  - id: datasets-column-is-lazy
    cause: version_mismatch
    when: {exception: 'TypeError|AttributeError', message: '(?:not|type) Column\b|''Column'' object|datasets\.arrow_dataset\.Column', not traceback: 'pyspark|sqlalchemy|astropy'}
    title: datasets 4 returns a column that is not a list
    explanation: The job stopped on `{error}`. Since `datasets` 4, `dataset["name"]` gives a lazy `Column` where it used to give a list or tensor.
    fix: ['Write `list(dataset["name"])` or `dataset["name"][:]`[[ in {place}]], or pin `datasets<4`.']
    retry: after_fix
    fix_by: user
    examples: ["TypeError: stack(): argument 'tensors' (position 1) must be tuple of Tensors, not Column"]
    near_misses: ["TypeError: 'NoneType' object is not callable"]

  - id: datasets-decoder-missing
    refines: python-module-missing
    cause: missing_dependency
    when: {exception: 'ImportError|RuntimeError', message: 'To support (?:de|en)coding (?P<medium>\w+)[\w ]*, please install .(?P<package>\w+)'}
    title: datasets needs another package to decode the media
    explanation: The `datasets` library decodes {medium} with `{package}`, which is not installed.
    fix:
      - {when: {package: torchcodec}, step: 'Install FFmpeg and the `torchcodec` release that matches your PyTorch, or pin `datasets==3.6.0`, which does not use it.'}
      - {when: {not package: 'torchcodec'}, step: 'Run `pip install {package}`, and add `soundfile` for audio.'}
    retry: after_fix
    fix_by: user
    examples: ["ImportError: To support decoding audio data, please install 'torchcodec'."]
    near_misses: ['ImportError: To support plots, please install matplotlib']
