# Datasets that are empty, or lack or hold what the job cannot use.
version: 1
rules:
  - id: data-schema-mismatch
    cause: bad_data
    patterns:
      - 'JSON parse error: Column\(\S+\) changed from'
      - 'DatasetGenerationCastError'
      - 'Couldn''t cast array of type'
      - 'because column names don''t match'
      - 'cannot mix (?:list and non-list|struct and non-struct)'
      - 'ArrowTypeError: '
      - 'The features can''t be aligned because'
      - 'ArrowInvalid: Column \d+ named \S+ expected length'
    title: Records in the dataset differ in structure
    explanation: '[[The job stopped on `{error}`. ]]Some rows or files have other columns or types than the rest.[[ The call is in {place}.]]'
    fix:
      - Give every record the same fields with the same types, or pass explicit `features` when loading.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Conversion failed for column (?P<column>.+) with type object'}
        explanation: The column `{column}` mixes types, such as text and numbers, and Arrow needs one type for each column.
        fix:
          - Convert it before saving, with `.astype("string")` for text or `pd.to_numeric` for numbers.
        example: 'ArrowTypeError: ("Expected bytes, got a ''int'' object", ''Conversion failed for column code with type object'')'
      - when: {line: 'Column\(/?(?P<column>\S*)\) changed from (?P<before>\w+) to (?P<after>\w+)(?: in row (?P<row>\d+))?'}
        explanation: The field `{column}` changes from {before} to {after}[[ in row {row} of a block]], and Arrow needs one type for each field.
        fix:
          - Rewrite the file so that `{column}` has one type in every record, for example always a string.
        example: 'pyarrow.lib.ArrowInvalid: JSON parse error: Column(/label) changed from number to string in row 41'
      - when: {line: 'Column \d+ named (?P<column>\S+) expected length (?P<wanted>\d+) but got length (?P<given>\d+)'}
        cause: user_code
        title: A batched map returned columns of different lengths
        explanation: 'The column `{column}` has {given} rows where the others have {wanted}. A batched `map` changed the number of rows and kept the old columns.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Pass `remove_columns=dataset.column_names` to `map`, and return lists of one length.
        example: 'pyarrow.lib.ArrowInvalid: Column 1 named input_ids expected length 1000 but got length 512'
      - when: {line: 'Couldn''t cast array of type.* to null'}
        explanation: A field is empty in the first rows, so its type was taken to be null, and later rows hold values.
        fix:
          - Pass explicit `features` to `load_dataset` or `map`, or fill the empty values with `""` or `0`.
        example: 'TypeError: Couldn''t cast array of type string to null'
      - when: {line: 'CastError|column names don''t match'}
        explanation: The data files do not all have the same columns.
        fix:
          - Name only the data files in `data_files`, leaving out metadata such as a `dataset_info.json`, and give them the same columns. Read a `save_to_disk` folder with `load_from_disk`.
        example: 'datasets.exceptions.DatasetGenerationCastError: An error occurred while generating the dataset'
    examples:
      - 'because column names don''t match'
      - 'pyarrow.lib.ArrowInvalid: cannot mix list and non-list, non-null values'
      - 'pyarrow.lib.ArrowTypeError: Expected bytes, got a ''int'' object'
      - 'ValueError: The features can''t be aligned because the key label has unexpected type'
    near_misses:
      - 'features: [''text'', ''label'']'

  - id: data-value-invalid
    cause: bad_data
    weight: generic
    patterns:
      - 'could not convert string to float'
      - 'Input [Xy] contains (?:NaN|infinity)'
    title: A value in the data is not a number
    explanation: '[[The job stopped on `{error}`. ]]A field that should be numeric holds text or is missing.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Clean or drop those rows, or encode the column if it holds categories. Check that a header row is not read as data.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'to float: (?P<value>[''"].*[''"])', traceback: '(?i) in \w*(?:reward|compute_score|(?:extract|parse)_answer)\w*:'}
        title: The code could not parse a model's answer
        cause: user_code
        explanation: 'The code that scores the model''s output read {value} as a number, and a model can write anything.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Catch `ValueError` round that conversion, and give an answer that cannot be parsed the lowest score.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/scoring.py", line 12, in exact_reward
              guess = float(text)
          ValueError: could not convert string to float: 'about 7'
      - when: {line: 'to float: \x27\x27'}
        explanation: 'An empty string was read as a number.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Skip blank lines and empty fields, or treat them as missing values. A trailing separator also gives an empty field.
        example: "ValueError: could not convert string to float: ''"
      - when: {line: 'to float: [''"](?P<value>.+)[''"]'}
        explanation: 'The value `{value}` was read as a number.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - If it is a column's name, skip the header row. If it is a category or an id, encode or drop that column; otherwise clean the value before it is converted.
          - when: {traceback: '/(?:pandas|sklearn)/'}
            step: '`pd.to_numeric(column, errors="coerce")` turns such values into NaN, which you can then drop or fill.'
        example: 'ValueError: could not convert string to float: ''N/A'''
      - when: {line: 'Input (?P<input>[Xy]) contains (?P<kind>NaN|infinity)'}
        title: The data holds missing or infinite values
        explanation: 'scikit-learn found {kind} in `{input}`, and this estimator cannot use it.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Find the columns with `np.isfinite`, then drop those rows or fill them with `SimpleImputer`. If they are a network''s outputs, it has diverged: lower the learning rate.'
        example: 'ValueError: Input X contains NaN.'
    examples:
      - 'ValueError: Input X contains NaN.'
    near_misses:
      - 'Converting columns to float'

  - id: sklearn-all-fits-failed
    cause: user_code
    when: {exception: '^ValueError$', message: 'All the (?P<fits>\d+) fits failed'}
    details: ['Error: (?:Input |could not convert|Solver |The ''\w+'' parameter)']
    title: Every fit of the search failed
    explanation: All {fits} fits of the search or cross-validation[[ at {place}]] failed[[, with `{fit_error}`]].
    fix:
      - Fit the estimator once by itself, or pass `error_score="raise"`, and correct what that error names.
    retry: after_fix
    fix_by: user
    situations:
      - when: {fit_error: 'Input (?P<input>[Xy] )?contains (?P<kind>NaN|infinity)'}
        title: The data holds missing or infinite values
        cause: bad_data
        fix:
          - Drop the rows that hold {kind}, or put a `SimpleImputer` before the estimator in a `Pipeline`. It fills NaN, so replace any infinity with NaN first.
        example: |
          ValueError: All the 15 fits failed.
          15 fits failed with the following error:
          ValueError: Input X contains NaN.
      - when: {fit_error: 'could not convert string'}
        title: A value in the data is not a number
        cause: bad_data
        fix:
          - Drop the columns that hold text, or encode them with a `OneHotEncoder` before the estimator in a `Pipeline`.
        example: |
          ValueError: All the 15 fits failed.
          15 fits failed with the following error:
          ValueError: could not convert string to float: 'red'
      - when: {fit_error: 'InvalidParameterError|Solver \S+ supports only'}
        cause: config
        fix:
          - Give that parameter only values that the estimator accepts, in the grid and in its constructor.
        example: |
          ValueError: All the 15 fits failed.
          15 fits failed with the following error:
          ValueError: Solver lbfgs supports only 'l2' or None penalties, got l1 penalty.
    examples:
      - 'ValueError: All the 15 fits failed.'
    near_misses:
      - '3 fits failed out of a total of 15.'

  - id: data-class-too-rare
    refines: data-empty
    cause: bad_data
    patterns:
      - 'The least populated class(?:es)? in y ha'
      - 'ValueError: Only one class present in y_true'
    unless:
      - 'Warning:'
    title: A class has too few samples
    explanation: 'A class has only one sample, so a stratified split cannot put it on both sides.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Drop or merge the classes with fewer than two samples, or split without `stratify`. Check that you stratify by a class, not by a continuous value.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Only one class'}
        explanation: 'ROC AUC needs both classes, and these labels hold only one.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Compute it once over the whole validation set, not for each batch, and use a stratified split. Skip any label that has no positive sample.
        example: 'ValueError: Only one class present in y_true.'
    examples:
      - 'ValueError: The least populated class in y has only 1 member, which is too few.'
    near_misses:
      - 'Class counts: [412, 388, 1]'

  - id: data-empty
    cause: bad_data
    patterns:
      - 'num_samples should be a positive integer value, but got num_samples=0'
      - 'With n_samples=\d+, test_size'
      - 'Found array with 0 sample\(s\)'
      - 'is out of bounds for size 0'
      - 'Found 0 (?:files|images) in subfolders of'
      - 'Found no valid file for the classes'
      - 'EmptyDatasetError: '
      - 'corresponds to no data'
      - 'SchemaInferenceError: '
      - 'There seems (?:to be not|not to be) a single sample in your epoch_iterator'
      - '(?i)Error: [\w ]*dataset is empty'
      - 'No objects to concatenate'
      - '(?i)Error: No (?:valid |training )?(?:images|samples|examples|data|labels) found'
      - 'Sample larger than population'
      - 'Cannot take a larger sample than population'
      - 'need at least one array to (?:concatenate|stack)'
      - 'greater than the number of (?:samples|members in each class)'
      - 'Cannot find (?:valid|sufficient) samples'
      - 'ValueError: empty vocabulary'
    unless:
      - 'Warning:'
    title: The dataset is empty or too small
    explanation: '[[The job stopped on `{error}`. ]]After loading and filtering, there are too few samples to work with.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check that the data path and file pattern match files on the compute node.
      - Print the number of samples after each filter and split, to see where they are lost.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'no valid file for the classes (?P<classes>.+?)\.(?: Supported|$)'}
        title: A class folder holds no images
        explanation: Every subfolder of the dataset's root counts as a class, and `{classes}` holds no file with a known image extension.
        fix:
          - Remove `{classes}` from the root if it is not a class. Otherwise put its images there.
        example: 'FileNotFoundError: Found no valid file for the classes .ipynb_checkpoints. Supported extensions are: .jpg'
      - when: {line: 'empty vocabulary'}
        explanation: 'The vectorizer found no words in the documents.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Print a few documents after cleaning. If they are single characters or already tokenised, set `token_pattern` or `analyzer` to suit.
        example: 'ValueError: empty vocabulary; perhaps the documents only contain stop words'
      - when: {line: 'num_samples=0'}
        title: The dataset is empty
        explanation: 'The dataset has no samples, so the DataLoader cannot shuffle it. Its path or file pattern matched nothing, or a filter removed everything.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check the data path, file extension and split name from the job's working directory, on the compute node.
          - If the files are there, print `len(dataset)` after each filter, to see where the samples are lost.
        example: 'ValueError: num_samples should be a positive integer value, but got num_samples=0'
      - when: {line: 'No objects to concatenate|need at least one array'}
        title: There was nothing to combine
        explanation: 'The list to concatenate is empty: the loop that fills it found no files or batches.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check that the path and file pattern match files from the job's working directory, and that the step which writes them has run.
        example: 'ValueError: No objects to concatenate'
      - when: {line: '[Ss]ample (?:larger )?than population|greater than the number of'}
        explanation: '[[The job stopped on `{error}`. ]]The code asks for more samples or folds than the data has.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Limit the number, as in `min(k, len(items))`. If there should be more data, check its path and filters.
        example: 'ValueError: Sample larger than population or is negative'
    examples:
      - 'ValueError: With n_samples=0, test_size=0.2 and train_size=None, the resulting train set will be empty.'
      - 'ValueError: Found array with 0 sample(s) (shape=(0, 4)) while a minimum of 1 is required.'
      - 'RuntimeError: Found 0 files in subfolders of: data/train'
      - 'FileNotFoundError: Found no valid file for the classes cats.'
      - 'datasets.data_files.EmptyDatasetError: The directory at data doesn''t contain any data files'
      - 'ValueError: Instruction "train" corresponds to no data!'
      - 'datasets.arrow_writer.SchemaInferenceError: Please pass `features` or at least one example when writing data'
      - 'There seems not to be a single sample in your epoch_iterator, stopping training at step 40!'
      - 'ValueError: Error: Training dataset is empty'
      - 'AssertionError: Error: No images found in data/train'
      - 'ValueError: Cannot take a larger sample than population when ''replace=False'''
      - 'ValueError: need at least one array to concatenate'
      - 'ValueError: Cannot have number of splits n_splits=5 greater than the number of samples: n_samples=3.'
      - 'ValueError: empty vocabulary; perhaps the documents only contain stop words'
    near_misses:
      - 'Num examples = 52002'

  - id: trainer-had-no-batches
    cause: bad_data
    weight: decisive
    patterns:
      - '`Trainer\.fit` stopped: No training batches'
      - 'There seems (?:to be not|not to be) a single sample in your epoch_iterator, stopping training at step 0\b'
    title: Nothing was trained
    explanation: The training data loader is empty, so the trainer stopped with no batches and ran no step. The job may still have exited as a success.
    fix:
      - Print the length of the training set. If it is 0, check the data path and file pattern on the compute node, and each filter.
      - If it has fewer samples than one batch for each rank, lower the batch size or set `drop_last=False`.
      - when: {line: 'Trainer\.fit'}
        step: Check that `limit_train_batches` is not 0.
      - when: {line: 'epoch_iterator'}
        step: If the dataset is a stream or a generator, check that nothing has used it up before training.
    retry: after_fix
    fix_by: user
    examples:
      - '`Trainer.fit` stopped: No training batches.'
      - |
        There seems not to be a single sample in your epoch_iterator, stopping training at step 0! This is expected if you're using an IterableDataset.
        {'train_runtime': 0.02, 'train_samples_per_second': 9000.0, 'train_loss': 0.0, 'epoch': 0}
    near_misses:
      - '`Trainer.fit` stopped: `max_epochs=3` reached.'

  - id: data-column-missing
    cause: bad_data
    patterns:
      - 'not in the dataset\. Current columns in the dataset'
      - 'ValueError: Column ''\S+'' doesn''t exist'
      - 'None of \[Index\(.*\)\] are in the \[columns\]'
      - 'KeyError: "\[.*\] not in index'
      - 'Usecols do not match columns'
      - 'does not exist in (?:table )?schema'
      - 'Unable to (?:synchronously )?open object \((?:object|component) '
    title: The dataset lacks a column that the job needs
    explanation: '[[The job stopped on `{error}`. ]]The code asks for a field that the data does not have.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Compare the dataset's column names with the ones in the config, and rename one side.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Column (?:to remove |name )?(?P<column>.+?) not in the dataset\. Current columns in the dataset: (?P<columns>\[.*\])'}
        explanation: 'The job asks for the column {column}, and the dataset has {columns}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Use one of those names in the config, or rename the column with `rename_column`. Check that an earlier `map` did not remove it.
        example: 'KeyError: "Column text not in the dataset. Current columns in the dataset: [''prompt'']"'
      - when: {line: '(?:None of \[Index\(|KeyError: "|not found: )(?P<columns>\[.*?\])'}
        explanation: 'The table has no columns {columns}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {line: 'None of'}
            step: 'If the table was built from a list of files or rows, that list is probably empty, which leaves no columns at all: check its input path and filters.'
          - Print `df.columns`, and check the spelling, the separator and the header row.
        example: 'KeyError: "None of [Index([''text''], dtype=''object'')] are in the [columns]"'
      - when: {line: 'object ''(?P<key>[^'']+)'' doesn''t exist'}
        explanation: 'The HDF5 file has no entry `{key}`.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'List its entries with `h5ls -r FILE`, and use one of those. If it should be there, the file was not written completely: generate it again.'
        example: 'KeyError: "Unable to open object (object ''images'' doesn''t exist)"'
    examples:
      - 'ValueError: Column ''text'' doesn''t exist.'
      - 'KeyError: "[''text''] not in index"'
      - 'ValueError: Usecols do not match columns, columns expected but not found: [''text'']'
      - 'KeyError: ''Field "text" does not exist in schema'''
      - 'ValueError: Column to remove [''id''] not in the dataset. Current columns in the dataset: [''text'']'
    near_misses:
      - 'Current columns: [''prompt'', ''completion'']'

  - id: data-conversation-invalid
    cause: bad_data
    patterns:
      - '[Cc]onversation roles must alternate'
      - 'System role not supported'
      - 'TextEncodeInput must be Union\['
      - 'text input must (?:be )?of type `str`'
    title: A sample does not fit the tokenizer or chat template
    explanation: A sample has missing or non-text content, or its messages are in an order that the model's template rejects.[[ The call is in {place}.]]
    fix:
      - Filter out rows with null text, and make each conversation alternate between the roles that the model supports.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'roles must alternate'}
        explanation: The model's chat template needs user and assistant turns to alternate, and a conversation does not, or it has a system turn that the template rejects.
        fix:
          - Merge consecutive turns of one role, start each conversation with a user turn, and move any system prompt into it.
        example: 'jinja2.exceptions.TemplateError: Conversation roles must alternate user/assistant/user/assistant/...'
      - when: {line: 'System role'}
        explanation: The model's chat template has no system role.
        fix:
          - Put the system prompt at the start of the first user turn.
        example: 'jinja2.exceptions.TemplateError: System role not supported'
      - when: {line: 'TextEncodeInput|text input must'}
        explanation: 'The tokenizer was given something other than text, usually `None` or NaN from an empty cell.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Drop or fill the rows with no text, and pass a `str` or a list of `str`; convert a pandas column with `.tolist()`.
        example: 'TypeError: TextEncodeInput must be Union[TextInputSequence, Tuple[InputSequence, InputSequence]]'
    examples:
      - 'ValueError: text input must be of type `str` (single example)'
    near_misses:
      - 'Applying chat template to train dataset'

  - id: data-field-missing
    cause: bad_data
    weight: generic
    patterns:
      - 'KeyError: '''
    near:
      - 'pandas/core/indexes/base\.py.*get_loc'
      - 'datasets/formatting/formatting\.py.*__getitem__'
    details:
      - 'KeyError: ''(?P<column>[^'']+)'''
    title: A record lacks a field that the job reads
    explanation: 'The code asked for a column[[, `{column}`,]] that the table does not have.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Print the columns that were loaded, and check their spelling, the separator and the header row. A table built from no rows has no columns at all.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/pandas/core/indexes/base.py", line 3812, in get_loc
            raise KeyError(key) from err
        KeyError: 'label'
    near_misses:
      - 'KeyError: ''label'''

clues:
  # The error that scikit-learn quotes for the fits that failed.
  - when: {log: 'fits failed with the following error:\n(?:.*\n)*?(?:[\w.]+\.)?(?P<fit_error>\w+Error: .+)'}
