# Data files that cannot be read or parsed.
version: 1
rules:
  - id: data-invalid-json
    cause: bad_data
    patterns:
      - 'JSONDecodeError: '
      - 'JSON parse error: '
      - 'line contains invalid json'
      - 'ValueError: (?:Trailing data|Expected object or value)'
      - 'Not able to read records in the JSON file'
    unless:
      - 'requests\.exceptions|changed from \w+ to'
    details:
      - '(?P<position>line (?:[2-9]|\d\d+) column \d+)'
      - 'line 1 column (?P<column>[2-9]|\d\d+)\b'
    title: A JSON file is malformed
    explanation: 'Text that should be JSON could not be parsed[[, at {position}]][[, at character {column} of a line (for JSON Lines, the error does not say which)]]. It may be cut short, or hold a malformed record.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Find the bad record with `jq empty FILE`, which gives its line, and mend or drop it.
      - If several processes write it, let only one do so and have the others wait.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'line 1 column 1 \(char 0\)|The document is empty|zero-length'}
        explanation: 'The text is empty, or is not JSON from its first character.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {not traceback: ': .*json\.loads\('}
            step: Check the file's size and first bytes. If it is empty, a Git LFS pointer or an error page, regenerate or download it, and let only one process write it.
          - when: {traceback: ': .*json\.loads\('}
            step: 'Print the text before parsing it: the file or reply may be empty. Skip blank lines in a JSON Lines file, and strip code fences or prose from a model''s reply.'
        example: 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
      - when: {line: 'Extra data|Trailing data'}
        explanation: 'More text follows the first JSON value[[, at {position}]]. The file is probably JSON Lines, read as one document.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Parse each line with `json.loads`, or pass `lines=True` to `pandas.read_json`. If it should be one document, two writers overlapped: write it again from one process.'
        example: 'ValueError: Trailing data'
      - when: {line: 'Expecting property name enclosed in double quotes'}
        explanation: 'The JSON has a key without double quotes, or a trailing comma[[, at {position}]].[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Remove trailing commas and comments. If it is a printed Python dict, write it with `json.dump`, or read it with `ast.literal_eval`.
        example: 'json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 9 column 1 (char 210)'
    examples:
      - 'json.decoder.JSONDecodeError: Expecting '','' delimiter: line 412 column 9 (char 8812)'
      - 'pyarrow.lib.ArrowInvalid: JSON parse error: Invalid value. in row 0'
      - 'jsonlines.InvalidLineError: line contains invalid json: Expecting value'
      - 'ValueError: Not able to read records in the JSON file at train.json.'
    near_misses:
      - 'Loading JSON from data/train.jsonl'

  - id: data-generation-failed
    cause: bad_data
    role: symptom
    weight: generic
    patterns:
      - 'DatasetGenerationError: '
    title: The dataset could not be built
    explanation: The datasets library failed while reading the source files.[[ The call is in {place}.]]
    fix:
      - Read the exception above this one, and load the files one at a time to find the bad one.
    retry: after_fix
    fix_by: user
    examples:
      - 'datasets.exceptions.DatasetGenerationError: An error occurred while generating the dataset'
    near_misses:
      - 'Generating train split: 1000 examples'

  - id: data-file-corrupt
    cause: bad_data
    patterns:
      - 'Parquet magic bytes not found in footer'
      - 'Parquet file size is 0 bytes'
      - 'Tried reading schema message, was null or length 0'
      - 'BadZipFile: '
      - 'BadGzipFile: '
      - 'Compressed file ended before the end-of-stream marker'
      - 'tarfile\.ReadError: '
      - 'zlib\.error: Error -3 while decompressing'
      - 'file signature not found'
      - 'truncated file: eof'
      - 'Error: .*(?:corrupted|truncated) record at'
      - 'No data left in file'
      - 'mmap length is greater than file size'
      - 'cannot mmap an empty file'
      - 'NonMatching(?:ChecksumError|SplitsSizesError): '
      - 'bad object header version number'
    title: A data file is truncated or corrupt
    explanation: '[[The job stopped on `{error}`. ]]A file is incomplete, or is not in the format that its reader expects. An interrupted download or copy is the usual reason.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - 'Compare its size or checksum with the source, then delete it and fetch or generate it again. A file of about 130 bytes is a Git LFS pointer: run `git lfs pull`.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'file signature not found'}
        title: A file is not a valid HDF5 file
        explanation: 'The file does not begin as an HDF5 file does. It is in another format, or its download or writing did not finish.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Print its path, and run `file` on it. NetCDF 3, MATLAB files before v7.3 and `.keras` archives each need their own reader.
          - If it is empty, a web page or a Git LFS pointer, fetch or generate it again.
        example: 'OSError: Unable to synchronously open file (file signature not found)'
      - when: {line: 'NonMatching'}
        explanation: The downloaded dataset does not have the sizes or checksums that its metadata records. The cache is stale or incomplete, or the source has changed.
        fix:
          - Load it once with `download_mode="force_redownload"`. If you chose a subset of its files on purpose, pass `verification_mode="no_checks"`.
        example: 'datasets.exceptions.NonMatchingChecksumError: Checksums didn''t match'
    examples:
      - 'pyarrow.lib.ArrowInvalid: Parquet magic bytes not found in footer.'
      - 'pyarrow.lib.ArrowInvalid: Parquet file size is 0 bytes'
      - 'pyarrow.lib.ArrowInvalid: Tried reading schema message, was null or length 0'
      - 'zipfile.BadZipFile: File is not a zip file'
      - 'gzip.BadGzipFile: Not a gzipped file'
      - 'EOFError: Compressed file ended before the end-of-stream marker was reached'
      - 'tarfile.ReadError: unexpected end of data'
      - 'zlib.error: Error -3 while decompressing data: invalid block type'
      - 'OSError: Unable to open file (file signature not found)'
      - 'OSError: Unable to open file (truncated file: eof = 96, sblock->base_addr = 0)'
      - 'DataLossError: Error: corrupted record at 41220'
      - 'EOFError: No data left in file'
      - 'ValueError: mmap length is greater than file size'
      - 'ValueError: cannot mmap an empty file'
      - 'OSError: Unable to open file (bad object header version number)'
    near_misses:
      - 'Extracting data files: 100%'

  - id: data-pickle-corrupt
    cause: bad_data
    weight: generic
    patterns:
      - 'UnpicklingError: (?:invalid load key|pickle data was truncated)'
      - 'EOFError: Ran out of input'
    title: A pickle file is empty or corrupt
    explanation: 'A pickled file is empty, ended early or is in another format.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the file's size and generate it again. If it is a cache, let one process write it while the others wait.
    retry: after_fix
    fix_by: user
    situations:
      - when: {traceback: 'multiprocessing/spawn\.py in _main'}
        cause: user_code
        title: A worker did not receive its start-up data
        explanation: A new worker process found nothing to read, because its parent failed while pickling the work for it.
        fix:
          - Read the parent's error above this one. Usually a lambda, open file or local class must move to module level; `num_workers=0` avoids the pickling.
        example: |
          Traceback (most recent call last):
            File "/usr/lib/python3.11/multiprocessing/spawn.py", line 41, in _main
              self = reduction.pickle.load(from_parent)
          EOFError: Ran out of input
    examples:
      - '_pickle.UnpicklingError: pickle data was truncated'
      - 'EOFError: Ran out of input'
    near_misses:
      - 'Loaded cache from features.pkl'

  - id: numpy-pickle-refused
    cause: bad_data
    when:
      exception: '^ValueError$'
      message: 'when allow_pickle=False|This file contains pickled \(object\) data'
    title: NumPy refused a file of Python objects
    explanation: '`np.load` found pickled Python objects, or a file that is not an array at all, such as a Git LFS pointer.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the file's size. If it is whole and you trust its source, pass `allow_pickle=True`; such a file can run any code.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Object arrays cannot be loaded when allow_pickle=False'
    near_misses:
      - 'ValueError: allow_pickle must be a bool'

  - id: data-csv-malformed
    cause: bad_data
    patterns:
      - 'Error tokenizing data'
      - 'No columns to parse from file'
      - 'CSV parse error: '
      - '_csv\.Error: '
    title: A table could not be parsed
    explanation: '[[The job stopped on `{error}`. ]]A CSV or TSV file has rows that do not fit its header.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the separator and quoting, and mend the bad rows.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Expected (?P<wanted>\d+) fields in line (?P<row>\d+), saw (?P<given>\d+)'}
        explanation: 'The table has {given} fields in line {row}, where the first rows have {wanted}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Pass the right `sep`, and `skiprows` for any text above the header. If only that row is bad, quote its fields, or skip it with `on_bad_lines="skip"`.
        example: 'pandas.errors.ParserError: Error tokenizing data. C error: Expected 3 fields in line 41, saw 5'
      - when: {line: 'No columns to parse'}
        title: A table file is empty
        explanation: 'The CSV file is empty.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Run the step that writes it again, and check that it finishes before this job reads the file.
        example: 'pandas.errors.EmptyDataError: No columns to parse from file'
      - when: {line: 'field larger than'}
        explanation: 'A field is longer than the `csv` module allows. An unclosed quote has this effect too.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - If the fields really are that long, call `csv.field_size_limit(sys.maxsize)`. For a TSV with bare quotes, pass `quoting=csv.QUOTE_NONE`.
        example: '_csv.Error: field larger than field limit (131072)'
    examples:
      - 'pyarrow.lib.ArrowInvalid: CSV parse error: Expected 3 columns, got 5'
    near_misses:
      - 'Reading data/train.csv'

  - id: data-wrong-encoding
    cause: bad_data
    patterns:
      - 'UnicodeDecodeError: '
    unless:
      - '''ascii'' codec'
    title: A file is not in the expected text encoding
    explanation: '[[The job stopped on `{error}`. ]]The file has another encoding than the one that it was opened with, or is not text.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check it with `file`, then convert it to UTF-8 or open it with the right `encoding`, such as `"cp1252"` for one made on Windows.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'byte 0x8b in position 1\b'}
        explanation: 'The file is gzip-compressed, and was read as text.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Open it with `gzip.open(path, "rt")`, or decompress it first.
        example: 'UnicodeDecodeError: ''utf-8'' codec can''t decode byte 0x8b in position 1: invalid start byte'
      - when: {line: 'byte 0x(?:80|89|93|ff) in position (?:0|64)\b'}
        explanation: 'The file is binary, such as a pickle, checkpoint, array or image, or it is UTF-16, and it was read as UTF-8 text.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check that the path names the right file. Open a binary one with `"rb"` and its own loader, and UTF-16 with `encoding="utf-16"`.
        example: 'UnicodeDecodeError: ''utf-8'' codec can''t decode byte 0x80 in position 0: invalid start byte'
    examples:
      - 'UnicodeDecodeError: ''utf-8'' codec can''t decode byte 0x8b in position 1: invalid start byte'
    near_misses:
      - 'encoding: utf-8'

  - id: locale-not-utf8
    cause: config
    patterns:
      - 'UnicodeDecodeError: ''ascii'' codec'
      - 'UnicodeEncodeError: ''(?:ascii|latin-1|charmap)'' codec'
    title: The job's locale is not UTF-8
    explanation: Python fell back to a narrow default encoding, as it often does in batch jobs, and met a character outside it[[, at {place}]].
    fix:
      - Export `PYTHONUTF8=1` or `LC_ALL=C.UTF-8` in the job, or pass `encoding="utf-8"` when opening files.
    retry: after_fix
    fix_by: user
    examples:
      - 'UnicodeDecodeError: ''ascii'' codec can''t decode byte 0xe2 in position 41'
      - 'UnicodeEncodeError: ''ascii'' codec can''t encode character'
    near_misses:
      - 'LANG=en_US.UTF-8'

  - id: dataset-not-downloaded
    cause: not_found
    patterns:
      - 'Dataset not found(?: or corrupted)?\. You can use download=True'
      - 'Couldn''t find any class folder in'
      - 'is not present in the root directory or is corrupted'
    details:
      - 'class folder in (?P<folder>\S*[^\s.])'
    title: The dataset is not in its folder
    explanation: 'The dataset''s root folder does not hold the files or layout that the loader expects.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the `root` path from the compute node. If the data is absent, run once with `download=True` on a machine with internet access.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'class folder'}
        explanation: '`ImageFolder` found no subfolders in {folder|its root}, and it needs one for each class.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Point it at the folder that holds the class folders, or arrange the images as `root/CLASS/image.jpg`.
        example: 'FileNotFoundError: Couldn''t find any class folder in data/train.'
    examples:
      - 'RuntimeError: Dataset not found or corrupted. You can use download=True to download it'
      - 'RuntimeError: The archive ILSVRC2012_devkit_t12.tar.gz is not present in the root directory or is corrupted.'
    near_misses:
      - 'Files already downloaded and verified'

  - id: dataset-download-failed
    cause: network
    when:
      exception: '^RuntimeError$'
      message: '^Error downloading (?P<file>[\w.-]+\w)'
      traceback: 'torchvision/datasets/'
    title: No mirror of the dataset could be reached
    explanation: 'torchvision tried every mirror for `{file}`, and none answered. Compute nodes often have no internet access.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Download the dataset once from a machine with internet access into the same `root`, or set the site's `HTTPS_PROXY`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torchvision/datasets/mnist.py", line 41, in download
            raise RuntimeError(s)
        RuntimeError: Error downloading train-images-idx3-ubyte.gz
    near_misses:
      - 'RuntimeError: Error downloading the report'

  - id: hdf5-misuse
    cause: user_code
    when:
      exception: '^(?:ValueError|TypeError|OSError|RuntimeError)$'
      message: 'Unable to (?:synchronously )?create (?:dataset|group|link) \(name already exists|h5py objects cannot be pickled|Object dtype dtype\(''O''\) has no native HDF5|No conversion path for dtype|Indexing elements must be in increasing order|file is already open|Invalid dataset identifier'
    title: An HDF5 file was used in the wrong way
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'already exists'}
        step: Delete the old entry with `del f[name]`, or open a new file with mode `"w"`.
      - when: {message: 'pickled'}
        step: Keep only the path in the dataset, and open the file on first use in `__getitem__`, so that each worker has its own handle.
      - when: {message: 'dtype'}
        step: Store numbers in arrays of one shape, and text with `dtype=h5py.string_dtype()`.
      - when: {message: 'increasing order'}
        step: Read with sorted, unique indices, and reorder the result in NumPy.
      - when: {message: 'already open'}
        step: Close the other handle first, or write to another file. If a killed job left it marked open, run `h5clear -s FILE`.
      - when: {message: 'identifier'}
        step: Read the data with `[:]` before the file is closed.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Unable to create dataset (name already exists)'
      - 'TypeError: h5py objects cannot be pickled'
    near_misses:
      - 'ValueError: the name already exists'
