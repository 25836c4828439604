# Exceptions from the smaller libraries of research code, whose messages each have a known fix.
version: 1
rules:
  - id: dates-unsuitable
    cause: bad_data
    when:
      message: 'time data .* does(?:n.t| not) match format|unconverted data remains|tz-naive and tz-aware|offset-naive and offset-aware|Out of bounds nanosecond timestamp'
    title: Dates cannot be read or compared
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'time data .* does(?:n.t| not) match format|unconverted data remains'}
        step: Give the `format` that the dates really have, with `dayfirst=True` if the day comes first. If they vary, pandas takes `format="mixed"`.
      - when: {message: 'tz-naive and tz-aware|offset-naive and offset-aware'}
        step: Give both sides a time zone, as with `pd.to_datetime(..., utc=True)`, or remove it from both.
      - when: {message: 'Out of bounds nanosecond timestamp'}
        step: Pass the right `unit` for numeric times, or `errors="coerce"` to blank dates outside the years 1677 to 2262.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: time data ''31/01/2020'' does not match format ''%m/%d/%Y'''
      - 'TypeError: Cannot compare tz-naive and tz-aware timestamps'
      - 'ValueError: Out of bounds nanosecond timestamp: 9999-01-01'
    near_misses:
      - 'ValueError: the time is up'

  - id: table-columns-unsuitable
    cause: bad_data
    when:
      message: 'DataFrame\.dtypes for data must be|pandas dtypes must be int, float or bool|special JSON characters in feature name|feature_names must be string, and may not contain|This sheet is too large'
    title: A table's columns do not suit the library
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'DataFrame\.dtypes for data must be|pandas dtypes must be int, float or bool'}
        step: Convert the text columns[[ (`{refused_columns}`)]] to numbers or to `category`. For categories, XGBoost also needs `enable_categorical=True`.
      - when: {message: 'special JSON characters in feature name|feature_names must be string, and may not contain'}
        step: Rename the columns so that they hold only letters, digits and `_`, and stay distinct.
      - when: {message: 'This sheet is too large'}
        step: An Excel sheet holds 1,048,576 rows. Save with `to_parquet` or `to_csv`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: DataFrame.dtypes for data must be int, float, bool or category. Invalid columns:town: object'
      - 'LightGBMError: Do not support special JSON characters in feature name.'
      - 'ValueError: This sheet is too large! Your sheet size is: 3000000, 4'
    near_misses:
      - 'ValueError: the sheet is blank'

  - id: sklearn-parameter-unknown
    cause: config
    when:
      message: 'Invalid parameter \S+ for estimator Pipeline|Invalid parameter \S+ for estimator (?:[^P]|P[^i])'
    title: The estimator has no such parameter
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Invalid parameter \S+ for estimator Pipeline'}
        step: Put the name of the pipeline's step and two underscores before the parameter, as in `svc__C`.
      - when: {message: 'Invalid parameter \S+ for estimator (?:[^P]|P[^i])'}
        step: Use a name that `estimator.get_params()` lists. The parameters of a wrapped estimator begin with `estimator__`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Invalid parameter ''alpha'' for estimator Pipeline(steps=[(''fit'', Ridge())]).'
      - 'ValueError: Invalid parameter ''depth'' for estimator Ridge().'
    near_misses:
      - 'ValueError: Invalid parameter count'

  - id: lightgbm-gpu-unusable
    cause: gpu_unavailable
    when:
      message: 'No OpenCL device found|Tree Learner was not enabled in this build'
    title: LightGBM cannot use a GPU
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'No OpenCL device found'}
        step: '`device="gpu"` needs a GPU and its OpenCL driver in the job. Ask for a GPU, use a CUDA build with `device="cuda"`, or use the CPU.'
      - when: {message: 'Tree Learner was not enabled in this build'}
        step: Install a LightGBM that was built for that `device`, or use the CPU.
    retry: after_fix
    fix_by: user
    examples:
      - 'LightGBMError: No OpenCL device found'
      - 'LightGBMError: CUDA Tree Learner was not enabled in this build.'
    near_misses:
      - 'LightGBMError: no trees were grown'

  - id: optuna-study-unusable
    cause: user_code
    when:
      message: 'No trials are completed yet|Another study with name|does not support dynamic value space'
    title: The Optuna study cannot be used this way
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'No trials are completed yet'}
        step: Every trial failed or was pruned, so there is no best one. Mend the first trial's error, and check that the objective returns a number that is not NaN.
      - when: {message: 'Another study with name'}
        step: Pass `load_if_exists=True` to `create_study` to continue that study, or choose a new `study_name`.
      - when: {message: 'does not support dynamic value space'}
        step: The choices of a parameter differ from those stored in the study. Use a new `study_name`, or a new name for the parameter.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: No trials are completed yet.'
      - 'optuna.exceptions.DuplicatedStudyError: Another study with name ''a'' already exists.'
      - 'ValueError: CategoricalDistribution does not support dynamic value space.'
    near_misses:
      - 'ValueError: No trials were asked for'

  - id: lmdb-limit
    cause: config
    when:
      message: 'MDB_MAP_FULL|MDB_READERS_FULL|MDB_BAD_RSLOT'
    title: An LMDB database reached one of its limits
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'MDB_MAP_FULL'}
        step: Pass a larger `map_size` to `lmdb.open`, such as `2**40`. On Linux, only the part that is used takes disk space.
      - when: {message: 'MDB_READERS_FULL|MDB_BAD_RSLOT'}
        step: Open the database once in each worker. If nothing writes to it, pass `readonly=True, lock=False`; otherwise raise `max_readers`.
    retry: after_fix
    fix_by: user
    examples:
      - 'lmdb.MapFullError: mdb_put: MDB_MAP_FULL: Environment mapsize limit reached'
      - 'lmdb.ReadersFullError: mdb_txn_begin: MDB_READERS_FULL: Environment maxreaders limit reached'
    near_misses:
      - 'ValueError: the map is full'

  - id: faiss-too-few-points
    cause: config
    when:
      message: 'Number of training points \((?P<points>\d+)\) should be at least as large as number of clusters \((?P<clusters>\d+)\)'
    title: FAISS has fewer vectors than clusters
    explanation: FAISS was asked for {clusters} clusters, and given only {points} vectors to train on[[, at {place}]].
    fix:
      - Lower `nlist` or `k`, or train on more vectors. FAISS wants about 39 for each cluster.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Error: ''nx >= k'' failed: Number of training points (90) should be at least as large as number of clusters (256)'
    near_misses:
      - 'RuntimeError: no training points'

  - id: faiss-dimension-mismatch
    cause: user_code
    when: {exception: '^AssertionError$', last_code: '^assert d == self\.d\b'}
    title: The vectors do not have the index's dimension
    explanation: The vectors[[ passed at {place}]] are of another length than the FAISS index was built for.
    fix:
      - Build the index with `vectors.shape[1]`. If it was loaded from a file, use the embedding model that made it, or rebuild it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/lib/python3.11/site-packages/faiss/class_wrappers.py", line 12, in replacement_search
            assert d == self.d
        AssertionError
    near_misses:
      - 'AssertionError: the index is empty'

  - id: coco-results-unusable
    cause: bad_data
    when: {exception: '^(?:Index|Key)Error$', function: '^loadRes$', last_code: 'anns\[0\]|\[''info''\]'}
    title: COCO evaluation cannot load the results
    explanation: The list of detections is empty, and pycocotools cannot evaluate that.[[ The call is in {place}.]]
    fix:
      - Skip the evaluation when there are no detections. If the model is trained, lower the score threshold and check that its weights were loaded.
    retry: after_fix
    fix_by: user
    situations:
      - when: {exception: 'Key'}
        explanation: This release of pycocotools needs an `info` entry, and the annotation file has none.
        fix:
          - Add an empty `info` object to the top level of the annotation file, or upgrade pycocotools.
        example: |
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/pycocotools/coco.py", line 12, in loadRes
              info = self.dataset['info']
          KeyError: 'info'
    examples:
      - |
        Traceback (most recent call last):
          File "/env/lib/python3.11/site-packages/pycocotools/coco.py", line 12, in loadRes
            first = anns[0]
        IndexError: list index out of range
    near_misses:
      - 'IndexError: list index out of range'

  - id: loss-input-out-of-range
    cause: user_code
    when:
      message: 'all elements of input should be between 0 and 1|all elements of target should be between 0 and 1|Detected more unique values in .(?:target|preds)'
    title: A loss or metric got values outside its range
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'all elements of input should be between 0 and 1'}
        step: '`BCELoss` takes probabilities. Give the raw outputs to `BCEWithLogitsLoss`. If there is a sigmoid already, the outputs are NaN: check the inputs and lower the learning rate.'
      - when: {message: 'all elements of target should be between 0 and 1'}
        step: Scale the targets to run from 0 to 1, as by dividing a mask by 255. For more than two classes, use `CrossEntropyLoss`.
      - when: {message: 'Detected more unique values in .(?:target|preds)'}
        step: Set the metric's `num_classes` to the number of labels, and pass a value that marks unlabelled items, such as 255, as `ignore_index`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: all elements of input should be between 0 and 1'
      - 'RuntimeError: all elements of target should be between 0 and 1'
      - 'RuntimeError: Detected more unique values in `target` than expected. Expected only 4 but found 5'
    near_misses:
      - 'RuntimeError: all elements are equal'

  - id: size-unsuitable-for-operation
    cause: user_code
    when:
      message: 'quantile\(\) input tensor is too large|num_channels must be divisible by num_groups|Expected image height and width divisible by (?:\d+)|win_size exceeds image extent|\[E088\] Text of length|Vocabulary size (?:is )?too high.*value <= (?:\d+)'
    title: An operation cannot take an input of this size
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'quantile\(\) input tensor is too large'}
        step: '`torch.quantile` takes about 16 million elements. Use a random sample, `torch.kthvalue` or `np.quantile`.'
      - when: {message: 'num_channels must be divisible by num_groups'}
        step: Give `GroupNorm` a number of groups that divides the channels. With the usual 32 groups, every width must be a multiple of 32.
      - when: {message: 'Expected image height and width divisible by (?P<multiple>\d+)'}
        step: Pad or resize the images and masks so that both sides are multiples of {multiple}.
      - when: {message: 'win_size exceeds image extent'}
        step: For colour images, pass `channel_axis=-1` (or 0 if the channels come first), one image at a time. `multichannel=True` no longer has any effect.
      - when: {message: '\[E088\] Text of length'}
        step: Split the text into parts. Raise `nlp.max_length` only if the parser and NER are off, or memory is plentiful.
      - when: {message: 'Vocabulary size (?:is )?too high.*value <= (?P<most>\d+)'}
        step: Set `vocab_size` to {most} or less, or train the tokenizer on more text.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: quantile() input tensor is too large'
      - 'ValueError: num_channels must be divisible by num_groups'
      - 'RuntimeError: Wrong input shape height=100, width=100. Expected image height and width divisible by 32.'
      - 'ValueError: win_size exceeds image extent.'
      - 'ValueError: [E088] Text of length 3000000 exceeds maximum of 1000000.'
      - 'RuntimeError: Vocabulary size too high (8000). Please set it to a value <= 900.'
    near_misses:
      - 'RuntimeError: the input is too plain'

  - id: onnx-refused
    cause: user_code
    when:
      message: 'Support for this operator was added in version (?:\d+)|Unexpected input data type.*expected: \(tensor\((?:\w+)\)|Got invalid dimensions for input'
    title: ONNX cannot take this model or input
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Support for this operator was added in version (?P<opset>\d+)'}
        step: Pass `opset_version={opset}` or higher to `torch.onnx.export`.
      - when: {message: 'Unexpected input data type.*expected: \(tensor\((?P<wanted>\w+)\)'}
        step: Cast the input to the model's type, `{wanted}`, with `.astype`. ONNX's `float` is `np.float32`.
      - when: {message: 'Got invalid dimensions for input'}
        step: Give the input the shape that the model was exported with, or export it again with `dynamic_axes`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Exporting the operator ''aten::triu'' to ONNX opset version 11 is not supported. Support for this operator was added in version 14'
      - 'RuntimeError: Unexpected input data type. Actual: (tensor(int32)) , expected: (tensor(int64))'
      - 'RuntimeError: Got invalid dimensions for input: pixels for the following indices'
    near_misses:
      - 'RuntimeError: the opset is fine'

  - id: random-arguments-invalid
    cause: user_code
    when:
      message: 'Seed must be between 0 and 2\*\*32|(?i:probabilities do not sum to 1)'
    title: A random function got a value that it cannot use
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Seed must be between 0 and 2\*\*32'}
        step: Reduce the seed with `seed % 2**32`. If -1 means "no seed" in your settings, pass `None` for it.
      - when: {message: '(?i:probabilities do not sum to 1)'}
        step: Convert the weights to `float64`, and divide them by their sum just before the call.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Seed must be between 0 and 2**32 - 1'
      - 'ValueError: probabilities do not sum to 1'
    near_misses:
      - 'ValueError: Seed must be given'

  - id: solver-failed
    cause: numerical
    when:
      message: 'Optimal parameters not found|underflow in dt|^Imaginary component|in x_new is (?:above|below) the interpolation range'
    title: A numerical routine found no answer
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Optimal parameters not found'}
        step: Give `curve_fit` a first guess in `p0`, scale the data, and raise `maxfev`. If only some fits fail, catch the error and skip those.
      - when: {message: 'underflow in dt'}
        step: The ODE became stiff or its state became NaN. Lower the learning rate, use smooth activations, or try a fixed-step `method` such as `rk4`.
      - when: {message: '^Imaginary component'}
        step: The covariance for FID is close to singular. Use more images than the features have dimensions, usually 2,048. If you do already, try another SciPy release.
      - when: {message: 'in x_new is (?:above|below) the interpolation range'}
        step: Clip the new points to the range of the data, or pass `bounds_error=False` with a `fill_value`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Optimal parameters not found: Number of calls to function has reached maxfev = 600.'
      - 'AssertionError: underflow in dt nan'
      - 'ValueError: Imaginary component 0.2'
      - 'ValueError: A value in x_new is below the interpolation range.'
    near_misses:
      - 'ValueError: the optimum was found'

  - id: scientific-file-unreadable
    cause: bad_data
    when:
      message: 'Please use HDF reader for matlab v7\.3|NetCDF: (?:HDF error|Unknown file format)'
    title: A data file cannot be opened with this reader
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Please use HDF reader for matlab v7\.3'}
        step: Read the file with `h5py` or `mat73`, or save it again in MATLAB with `-v7`.
      - when: {message: 'NetCDF: (?:HDF error|Unknown file format)'}
        step: Run `ncdump -h` on the file, and fetch it again if that fails. If it works, check that no other process writes to it, and open it separately in each worker.
    retry: after_fix
    fix_by: user
    examples:
      - 'NotImplementedError: Please use HDF reader for matlab v7.3 files'
      - 'OSError: [Errno -51] NetCDF: Unknown file format: ''rain.nc'''
    near_misses:
      - 'ValueError: NetCDF output is off'

  - id: xarray-backend-missing
    cause: missing_dependency
    when:
      message: 'xarray''s currently installed IO backends|found the following matches with the input file in xarray'
    title: xarray has no reader for this file
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Install `netCDF4` for NetCDF, `cfgrib` for GRIB or `zarr` for Zarr. If it is installed, check that the file exists and is complete.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: did not find a match in any of xarray''s currently installed IO backends [''scipy''].'
    near_misses:
      - 'ValueError: xarray has no such dimension'

  - id: environment-setting-refused
    cause: config
    when:
      message: 'Environment version v\d+ for \S+ is deprecated\. Please use .(?:[\w/-]+)|You must use .MultiInputPolicy'
    title: The RL environment does not fit its settings
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Environment version v\d+ for \S+ is deprecated\. Please use .(?P<newer>[\w/-]+)'}
        step: Use `{newer}`, or install the Gym release that the project pins. Scores can differ between versions of an environment.
      - when: {message: 'You must use .MultiInputPolicy'}
        step: Pass `"MultiInputPolicy"` as the policy, or wrap the environment in `FlattenObservation`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Environment version v0 for `Pendulum` is deprecated. Please use `Pendulum-v1` instead.'
      - 'ValueError: You must use `MultiInputPolicy` when working with dict observation space, not CnnPolicy'
    near_misses:
      - 'ValueError: the policy is fine'

  - id: native-arguments-refused
    cause: user_code
    when:
      message: 'Python argument types in\s+rdkit\S*\(NoneType|Python argument types in\s+(?:[\w.]+\((?:[^N]|N[^o])[^)]*\))|Failed in nopython mode pipeline.*\n(?:.+)'
    title: A compiled function got the wrong types
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Python argument types in\s+rdkit\S*\(NoneType'}
        step: RDKit returns `None` for a molecule that it cannot parse. Check the result of `MolFromSmiles`, and skip or mend those records.
      - when: {message: 'Python argument types in\s+(?P<call>[\w.]+\((?:[^N]|N[^o])[^)]*\))'}
        step: The call was `{call}`. Convert its arguments to the C++ signature that the error lists; NumPy numbers need `int()` or `float()`.
      - when: {message: 'Failed in nopython mode pipeline.*\n(?P<detail>.+)'}
        step: Numba says "{detail}". Pass the function only arrays and numbers, and decorate each function that it calls with `@njit`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "prepare.py", line 12, in <module>
            n = Chem.AddHs(mol)
        Boost.Python.ArgumentError: Python argument types in
            rdkit.Chem.rdmolops.AddHs(NoneType)
      - |
        Traceback (most recent call last):
          File "prepare.py", line 12, in <module>
            atom = mol.GetAtomWithIdx(i)
        Boost.Python.ArgumentError: Python argument types in
            Mol.GetAtomWithIdx(Mol, numpy.int64)
      - |
        Traceback (most recent call last):
          File "prepare.py", line 12, in <module>
            total(rows)
        numba.core.errors.TypingError: Failed in nopython mode pipeline (step: nopython frontend)
        non-precise type pyobject
    near_misses:
      - 'TypeError: the argument is odd'

  - id: dask-worker-killed
    cause: unknown
    when:
      message: 'but all those workers died while running it'
    title: Dask workers died while they ran one task
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - The usual reason is memory. Use smaller chunks or partitions, or fewer workers with a higher `memory_limit` each. The workers' logs say why they died.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Attempted to run task ''sum-3'' on 4 different workers, but all those workers died while running it.'
    near_misses:
      - 'RuntimeError: all workers are busy'

  - id: word-not-in-vocabulary
    cause: bad_data
    when:
      message: '(?:Key|word) ''.*'' not (?:present|in vocabulary)'
    title: A word is not in the vocabulary
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Skip words that the model lacks, with `if word in model.wv`. Words rarer than `min_count` are left out when it is trained.
    retry: after_fix
    fix_by: user
    examples:
      - 'KeyError: "Key ''twill'' not present"'
    near_misses:
      - 'KeyError: ''twill'''

  - id: python-needs-terminal
    cause: user_code
    when:
      exception: '^(?:OS|FileNotFound|Value)Error$'
      last_code: 'os\.(?P<call>getlogin|get_terminal_size)\(|stty size'
    title: The code needs a terminal
    explanation: The job stopped on `{error}`[[, raised {site}]]. That call needs a terminal, and a batch job has none.
    fix:
      - when: {call: 'getlogin'}
        step: Use `getpass.getuser()` in place of `os.getlogin()`.
      - when: {not call: 'getlogin'}
        step: Get the width from `shutil.get_terminal_size()`, which has a default.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "bars.py", line 12, in <module>
            _, width = os.popen('stty size', 'r').read().split()
        ValueError: not enough values to unpack (expected 2, got 0)
    near_misses:
      - 'OSError: [Errno 25] Inappropriate ioctl for device'

  - id: git-checkout-missing
    cause: not_found
    when: {exception: '^InvalidGitRepositoryError$'}
    title: The code is not in a git checkout
    explanation: The job asks git about its code[[ at {place}]], usually to record the commit, and {message|its folder} is not in a repository.
    fix:
      - Run it from a clone that has its `.git` folder, or catch the error and go on without the commit.
    retry: after_fix
    fix_by: user
    examples:
      - 'git.exc.InvalidGitRepositoryError: /home/ana/lab'
    near_misses:
      - 'ValueError: not a repository'

clues:
  - when: {message: '(?:Invalid columns|bad pandas dtypes): ?(?P<refused_columns>.+)'}
