# NumPy, pandas, scikit-learn, SciPy and Matplotlib.
version: 1
rules:
  - id: numpy-ragged-array
    cause: user_code
    when:
      exception: '^ValueError$'
      message: 'setting an array element with a sequence|all input arrays must have the same shape|all the input arrays? (?:dimensions .*must match exactly|must have same number of dimensions)'
    title: Items of different shapes were put in one array
    explanation: 'The job stopped on `{error}`. An array needs every item to have the same shape.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Pad, crop or resize the items to one shape, or keep them in a list. To join batches of different sizes, use `np.concatenate`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'inhomogeneous shape after (?P<count>\d+) dimensions\. The detected shape was (?P<shape>\(.*?\))'}
        explanation: 'The items agree in shape only as far as {shape}, and then differ in length. NumPy has refused such arrays since 1.24.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Pad the items to one length, or keep them in a list; `np.array(items, dtype=object)` gives the old behaviour. Join batches with `np.concatenate`.
          - when: {traceback: '(?i)\bobs|\bstate|gym'}
            step: 'In Gymnasium and Gym 0.26, `reset()` returns a pair: write `obs, info = env.reset()`.'
        example: 'ValueError: setting an array element with a sequence. The requested array has an inhomogeneous shape after 1 dimensions. The detected shape was (40,) + inhomogeneous part.'
    examples:
      - 'ValueError: all input arrays must have the same shape'
    near_misses:
      - 'ValueError: all inputs must be files'

  - id: numpy-shape-mismatch
    cause: user_code
    when:
      exception: '^(?:ValueError|IndexError)$'
      message: 'shapes \(.*\) not aligned|matmul: Input operand \d|boolean index did not match indexed array|shape mismatch: objects cannot be broadcast|non-broadcastable output operand|cannot select an axis to squeeze out|array split does not result in an equal'
    title: Array shapes do not match
    explanation: 'The job stopped on `{error}`. The arrays'' sizes do not fit this operation.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'aligned|matmul'}
        step: Make the first array's last dimension equal the second's first; one of them may need `.T`.
      - when: {message: 'boolean index'}
        step: Build the mask from the same array, after any rows were dropped.
      - when: {message: 'equal'}
        step: Use `np.array_split`, which allows parts of unequal size.
      - when: {message: 'broadcast|squeeze'}
        step: Derive both shapes from the same data, and reshape explicitly to the one that you mean.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: shapes (8,3) and (4,2) not aligned: 3 (dim 1) != 4 (dim 0)'
    near_misses:
      - 'ValueError: text is not aligned'

  - id: array-used-as-scalar
    cause: user_code
    when:
      exception: '^(?:ValueError|TypeError)$'
      message: 'The truth value of an? (?:array|empty array|Series|DataFrame|\w*Index)|only (?:size-1|length-1|0-dimensional|integer scalar) arrays can be converted|can only convert an array of size 1|cannot convert the series to'
    title: An array was used as a single value
    explanation: 'The job stopped on `{error}`. The code needs one value here, and has a whole array.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'truth value'}
        step: Use `.any()` or `.all()`, `x is not None` to test for presence, and `(a) & (b)` in place of `a and b`.
      - when: {message: 'scalar index'}
        step: Convert the list with `np.asarray` before indexing it with an array, and pass arrays to `np.concatenate` as one list.
      - when: {not message: 'truth value|scalar index'}
        step: Reduce it with `.mean()`, or take its one element with `.item()`. To apply a function to every element, use NumPy's, not that of `math`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()'
    near_misses:
      - 'ValueError: The true value is unknown'

  - id: numpy-dtype-unsuitable
    cause: user_code
    when:
      exception: '^(?:TypeError|IndexError|UFuncTypeError|_UFuncNoLoopError|_UFuncOutputCastingError|OverflowError)$'
      message: 'ufunc ''\w+'' (?:not supported for the input types|did not contain a loop)|Cannot cast (?:ufunc|array data)|loop of ufunc does not support|arrays used as indices must be of integer|only integers, slices|Python integer -?\d+ out of bounds for'
    title: An array has the wrong data type
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'as indices|only integers'}
        step: 'Index with integers: use `//` or `.astype(int)`. A column name works only on a DataFrame or dict, and an empty list becomes a float array.'
      - when: {message: 'Cannot cast'}
        step: Cast the array with `.astype(np.float32)` first, or write `x = x / y` in place of `x /= y`.
      - when: {message: 'ufunc ''\w+'' not supported|loop'}
        step: The array holds text or Python objects. Convert it with `.astype(float)`, after dropping text columns and `None` values.
      - when: {message: 'Python integer'}
        step: NumPy 2 no longer widens a small integer type to fit a Python number. Cast the array first, as in `.astype(np.int64)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: ufunc ''isnan'' not supported for the input types, and the inputs could not be safely coerced'
      - 'OverflowError: Python integer 256 out of bounds for uint8'
    near_misses:
      - 'TypeError: the function is not supported'

  - id: array-is-not-a-tensor
    cause: user_code
    when:
      exception: '^AttributeError$'
      message: '''(?P<kind>numpy\.\w+|Tensor)'' object has no attribute ''(?P<name>\w+)'''
      error: 'numpy\.\w+'' .*''(?:to|cuda|cpu|detach|numpy|unsqueeze|permute|float|long|dim|device|clone|contiguous|backward|numel)''|Tensor'' .*''(?:astype|copy|tobytes)'''
    title: A NumPy array and a tensor were confused
    explanation: 'The code uses `.{name}` on a `{kind}`, and only the other of NumPy and PyTorch has it.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {kind: 'numpy'}
        step: Convert it with `torch.as_tensor(x)` first, or drop the call if the value was already converted to NumPy.
      - when: {kind: 'Tensor'}
        step: Convert it with `x.detach().cpu().numpy()` first, or use the tensor's own `.to(dtype)` or `.clone()`.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''numpy.ndarray'' object has no attribute ''unsqueeze'''
    near_misses:
      - 'AttributeError: ''Tensor'' object has no attribute ''logits'''

  - id: pandas-length-mismatch
    cause: user_code
    when:
      exception: '^ValueError$'
      message: 'Length of values \(\d+\) does not match length of index|All arrays must be of the same length|arrays must all be same length|Length mismatch: Expected axis has|Shape of passed values is|Columns must be same length as key|\d+ columns passed, passed data had|If using all scalar values, you must pass an index|Must have equal len keys and value'
    title: A column does not have the table's length
    explanation: 'The job stopped on `{error}`. The values do not line up with the table''s rows or columns.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'scalar values'}
        step: 'Wrap the record in a list: `pd.DataFrame([record])`.'
      - when: {message: 'Length of values|arrays must|equal len'}
        step: Produce one value for every row. Look for rows that were skipped or filtered on one side, a loader with `drop_last=True`, or results from only one rank.
      - when: {message: 'Length mismatch|Shape of|Columns must|columns passed'}
        step: Give as many names as the data has columns. If it has none or one, check that the input is not empty and that the separator is right.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Length of values (992) does not match length of index (1000)'
    near_misses:
      - 'ValueError: Length must be positive'

  - id: pandas-row-missing
    cause: user_code
    when:
      exception: '^(?:KeyError|IndexError)$'
      message: '^(?:np\.int64\()?\d+\)?(?:\n|$)|positional indexers? (?:is|are) out-of-bounds'
      traceback: 'pandas/core/'
    title: A table has no such row
    explanation: 'The job stopped on `{error}`. The table has no row with that label or position.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {exception: 'KeyError'}
        step: '`df[i]`, `series[i]` and `.loc[i]` look up labels, which keep their old values after a split or filter. Use `.iloc[i]`, or call `reset_index(drop=True)`.'
      - when: {exception: 'IndexError'}
        step: Check that the selection is not empty before taking `.iloc[0]`, and that the dataset's length comes from this same table.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "data.py", line 41, in __getitem__
            label = self.labels[i]
          File "/env/site-packages/pandas/core/indexes/base.py", line 58, in get_loc
            raise KeyError(key) from err
        KeyError: 417
    near_misses:
      - |
        Traceback (most recent call last):
          File "data.py", line 41, in __getitem__
            label = self.labels[i]
        KeyError: 417

  - id: pandas-values-unsuitable
    cause: bad_data
    when:
      exception: '^(?:ValueError|TypeError|AttributeError|IntCastingNaNError|InvalidIndexError)$'
      message: 'Cannot convert non-finite values \(NA or inf\)|Can only use \.(?:str|dt) accessor|You are trying to merge on|agg function failed|Could not convert .* to numeric|cannot reindex (?:on an axis with duplicate|from a duplicate)|Reindexing only valid with uniquely|Cannot mask with non-boolean array|Index contains duplicate entries|Bin edges must be unique'
    title: A column holds values of the wrong kind
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'non-finite'}
        step: Fill or drop the missing values first, or cast to the nullable `"Int64"`.
      - when: {message: 'accessor'}
        step: Convert the column first, with `.astype(str)` or `pd.to_datetime`. An empty column is read as floats.
      - when: {message: 'merge on'}
        step: Cast the key to the same type in both tables before merging.
      - when: {message: 'agg function|to numeric'}
        step: Select the numeric columns, or pass `numeric_only=True`. Since pandas 2, text columns are not skipped.
      - when: {message: '[Rr]eindex|duplicate entries'}
        step: Remove the duplicates, or call `reset_index(drop=True)`; after `concat`, use `ignore_index=True`.
      - when: {message: 'Cannot mask'}
        step: Pass `na=False` to `str.contains`, or fill the mask's missing values.
      - when: {message: 'Bin edges'}
        step: Pass `duplicates="drop"`, or use fewer bins.
    retry: after_fix
    fix_by: user
    examples:
      - 'pandas.errors.IntCastingNaNError: Cannot convert non-finite values (NA or inf) to integer'
    near_misses:
      - 'ValueError: Cannot convert the file'

  - id: sklearn-length-mismatch
    cause: user_code
    when: {exception: '^ValueError$', message: 'inconsistent numbers of samples: (?P<counts>\[[\d, ]+\])'}
    title: Labels and predictions differ in number
    explanation: 'scikit-learn needs one label for each sample or prediction, and got arrays of lengths {counts}.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Collect both in the same loop and filter them alike. Look for a dropped last batch, results from only one rank or batch, or one side being flattened.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Found input variables with inconsistent numbers of samples: [1000, 992]'
    near_misses:
      - 'ValueError: inconsistent use of tabs'

  - id: sklearn-targets-unsuitable
    cause: user_code
    when:
      exception: '^ValueError$'
      message: 'Classification metrics can''t handle a mix of|Target is \S+ but average=''binary''|Unknown label type|format is not supported|multi_class must be in|Number of classes(?:, \d+, does not match size of target_names| in y_true not equal)|y should be a 1d array|pos_label=\S+ is not a valid label|Target scores need to be probabilities|Invalid classes inferred from unique values'
      not error: '(?i)file|image|audio'
    title: The labels do not suit this metric or model
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'mix of|Unknown label|format is not'}
        step: 'Pass integer class labels: take `argmax` of scores or one-hot rows, or apply a threshold. For a continuous target, use a regression model or metric.'
      - when: {message: 'average=''binary'''}
        step: Pass `average="macro"`, `"weighted"` or `"micro"`.
      - when: {message: 'multi_class|need to be prob'}
        step: Pass `multi_class="ovr"`, with softmax probabilities for every class.
      - when: {message: 'Number of classes'}
        step: A class is absent from this split or from the names. Pass `labels=` with the full list of classes.
      - when: {message: '1d array'}
        step: For a binary metric, pass the positive class's column, `scores[:, 1]`; for labels, take `argmax(axis=1)`.
      - when: {message: 'pos_label'}
        step: Set `pos_label` to one of the labels that the message lists.
      - when: {message: 'Invalid classes'}
        step: Renumber the labels from 0 with `LabelEncoder`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Classification metrics can''t handle a mix of binary and continuous targets'
    near_misses:
      - 'ValueError: Unknown label file'

  - id: sklearn-features-unsuitable
    cause: user_code
    when:
      exception: '^(?:ValueError|NotFittedError)$'
      message: 'Expected 2D array, got|is not compatible with arrays of bytes/strings|Found array with dim \d|X has \d+ features, but|feature names should match those|is not fitted yet|previously unseen labels|Found unknown categories|perplexity.* must be less than n_samples|n_samples=\d+ should be >= n_clusters|n_components=\d+ must be between|Expected n_neighbors <=|needs samples of at least 2 classes|Number of labels is \d+\. Valid values'
    title: The features do not suit this estimator
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: '2D array|with dim'}
        step: 'Pass a table of (samples, features): `x.reshape(len(x), -1)`, or `x.reshape(1, -1)` for one sample. If the array is empty, check the data before it.'
      - when: {message: 'features, but|feature names'}
        step: Give it the columns that it was fitted on, in the same order. Fit encoders and scalers on the training data, and only `transform` the rest.
      - when: {message: 'bytes/strings'}
        step: Encode or drop the text columns, and convert the rest with `.astype(float)`.
      - when: {message: 'is not fitted'}
        step: Call `fit` first, or load the fitted object.
      - when: {message: 'unseen|unknown categories'}
        step: Fit the encoder on every possible value, or use one with `handle_unknown`.
      - when: {message: 'perplexity|n_clusters|n_components|n_neighbors'}
        step: Lower that setting below the number of samples, or pass more samples.
      - when: {message: '2 classes|Number of labels'}
        step: Check that this split or clustering holds at least two classes, and skip it if not.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: X has 18 features, but StandardScaler is expecting 20 features as input.'
      - 'ValueError: perplexity must be less than n_samples'
    near_misses:
      - 'ValueError: X has no name'

  - id: plot-data-unsuitable
    cause: user_code
    when:
      exception: '^(?:ValueError|TypeError)$'
      message: 'x and y must (?:have same first dimension|be the same size)|Invalid (?:shape \(.*\)|dimensions) for image data|Image data (?:of dtype \S+ )?cannot be converted to float|''c'' argument has \d+ elements|''Axes(?:Subplot)?'' object is not (?:subscriptable|iterable)|Image size of \d+x\d+ pixels is too large'
    title: The data cannot be plotted as given
    explanation: 'The job stopped on `{error}`, while drawing a plot.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'x and y|''c'' argument'}
        step: Take x from the values, as in `range(len(values))`. Early stopping, resuming or evaluating only some epochs changes their number.
      - when: {message: 'for image data'}
        step: 'Give `imshow` one image as (height, width) or (height, width, 3): `x.permute(1, 2, 0)` for a tensor.'
      - when: {message: 'converted to float'}
        step: 'Check that the image was read: `cv2.imread` returns `None` for a wrong path.'
      - when: {message: 'Axes'}
        step: Pass `squeeze=False` to `plt.subplots`, which otherwise returns a bare Axes for a single plot.
      - when: {message: 'too large'}
        step: Lower `figsize` or `dpi`, or remove text placed far outside the axes.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: x and y must have same first dimension, but have shapes (50,) and (37,)'
    near_misses:
      - 'ValueError: x must be positive'

  - id: analysis-library-changed
    cause: version_mismatch
    when:
      exception: '^(?:TypeError|AttributeError|OSError)$'
      message: 'unexpected keyword argument ''(?:squared|error_bad_lines)''|TSNE\.__init__.* argument ''n_iter''|has no attribute ''(?:tostring_rgb|get_feature_names|as_matrix)''|''(?:FreeTypeFont|ImageFont|ImageDraw)'' object has no attribute ''(?:getsize|textsize)''|''seaborn[\w-]*'' (?:is not a valid package style|not found in the style)|^(?:mel|melspectrogram|mfcc|resample|pad_center)\(\) takes [01] positional argument'
    title: The code is for an older version of a library
    explanation: 'The job stopped on `{error}`. The installed library has dropped this older form.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: '''squared'''}
        step: Call `root_mean_squared_error`; scikit-learn 1.6 removed `squared`.
      - when: {message: 'error_bad_lines'}
        step: Pass `on_bad_lines="skip"`; pandas 2 removed `error_bad_lines`.
      - when: {message: '''n_iter'''}
        step: Pass `max_iter`; scikit-learn 1.7 removed `n_iter` from `TSNE`.
      - when: {message: 'tostring_rgb'}
        step: Use `np.asarray(canvas.buffer_rgba())[..., :3]`, or install `matplotlib<3.10`.
      - when: {message: 'get_feature_names'}
        step: Call `get_feature_names_out()`; scikit-learn 1.2 removed the old name.
      - when: {message: 'as_matrix'}
        step: Call `.to_numpy()`.
      - when: {message: 'getsize|textsize'}
        step: Take the size from `font.getbbox(text)` or `draw.textbbox`, or install `pillow<10`.
      - when: {message: '''seaborn'}
        step: 'Matplotlib 3.6 renamed these styles: write `seaborn-v0_8` in place of `seaborn`.'
      - when: {message: 'positional argument'}
        step: Pass the arguments by name, such as `y=`, `sr=` and `n_fft=`, as librosa requires since 0.10.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''FreeTypeFont'' object has no attribute ''getsize'''
      - 'TypeError: mel() takes 0 positional arguments but 5 were given'
    near_misses:
      - 'AttributeError: ''Folder'' object has no attribute ''getsize'''

  - id: plot-needs-latex
    cause: missing_dependency
    when:
      exception: '^RuntimeError$'
      message: 'Failed to process string with tex because (?P<program>\w+) could not be found'
    title: Matplotlib cannot find LaTeX
    explanation: 'The plot''s style sets `text.usetex`, and this machine has no `{program}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Set `plt.rcParams["text.usetex"] = False`, or install or load TeX Live.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Failed to process string with tex because latex could not be found'
    near_misses:
      - 'RuntimeError: Failed to process the string'
