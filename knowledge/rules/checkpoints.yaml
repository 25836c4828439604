# Checkpoints that cannot be found, read or written.
version: 1
rules:
  - id: checkpoint-corrupt
    cause: checkpoint
    patterns:
      - 'Unable to load weights from checkpoint file'
      - 'The safetensors archive passed at \S+ does not contain the valid metadata'
      - 'PytorchStreamReader failed'
      - 'Error while deserializing header'
      - 'unexpected EOF, expected \d+ more bytes'
      - 'Invalid magic number; corrupt file'
      - 'storage has wrong (?:byte )?size'
      - 'Unable to load weights from pytorch checkpoint file'
      - 'Unable to open table file'
      - 'You seem to have cloned a repository without having git-lfs installed'
      - 'SafetensorError: (?:Error while deserializing|MetadataIncomplete|HeaderToo|InvalidHeader)'
      - 'could not parse ModelProto from'
      - 'Expected hasRecord\("version"\) to be true'
      - 'state dictionary of the model you are trying to load is corrupted'
    details:
      - '(?:checkpoint file for|archive passed at|table file|ModelProto from) ''?(?P<file>[^\s'':]+)'
    title: A checkpoint is truncated or corrupt
    explanation: 'The weights file[[ `{file}`]] cannot be read. It was probably cut short while being saved, copied or downloaded.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Compare its size with a good copy. Resume from the previous checkpoint, or delete the file, including any cached copy, and download it again.
      - If a job writes it, save from one rank to a temporary name and rename it when complete, so that a killed job leaves no half-written file.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?i)Header ?Too ?Large|git-lfs|ModelProto'}
        title: A model file is not the real file
        explanation: 'The file[[ `{file}`]] does not begin as its format should. It is probably a Git LFS pointer, a saved error page, or another format under this name.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Look at its size and its first bytes with `head -c 200`. If it is a pointer, run `git lfs install && git lfs pull`; otherwise download it again.
        example: 'safetensors_rust.SafetensorError: Error while deserializing header: HeaderTooLarge'
      - when: {line: '(?i)InvalidHeaderDeserialization|invalid JSON in header'}
        explanation: 'The safetensors file has no valid header. It is damaged, or was saved with no tensors, as happens when an adapter''s `state_dict` is overridden or still sharded.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check its size. If it is tiny, save again from the full weights, with any `model.state_dict = ...` override and `torch.compile` removed; otherwise copy or download it again.
        example: 'safetensors_rust.SafetensorError: Error while deserializing header: InvalidHeaderDeserialization'
      - when: {line: 'failed locating file constants\.pkl'}
        title: The checkpoint is not a TorchScript model
        explanation: '`torch.jit.load` was given a file that `torch.save` wrote.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Build the model and load the file with `torch.load` and `load_state_dict`, or export it with `torch.jit.save`.
        example: 'RuntimeError: PytorchStreamReader failed locating file constants.pkl: file not found'
    examples:
      - 'OSError: Unable to load weights from checkpoint file for ''vae/model.safetensors'''
      - 'RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory'
      - 'safetensors_rust.SafetensorError: Error while deserializing header: MetadataIncompleteBuffer'
      - 'RuntimeError: unexpected EOF, expected 4121 more bytes. The file might be corrupted.'
      - 'RuntimeError: Invalid magic number; corrupt file?'
      - 'RuntimeError: storage has wrong size: expected 0 got 768'
      - 'OSError: Unable to load weights from pytorch checkpoint file for ''model.bin'''
      - 'DataLossError: Unable to open table file model.ckpt: Data loss: not an sstable (bad magic number)'
      - 'OSError: You seem to have cloned a repository without having git-lfs installed.'
      - 'safetensors_rust.SafetensorError: HeaderTooLarge'
      - 'RuntimeError: Internal: could not parse ModelProto from out/tokenizer.model'
      - 'RuntimeError: Expected hasRecord("version") to be true, but got false.'
      - 'ValueError: The state dictionary of the model you are trying to load is corrupted.'
    near_misses:
      - 'Loading checkpoint shards: 100%'

  - id: checkpoint-unreadable-pickle
    cause: checkpoint
    patterns:
      - 'EOFError: Ran out of input'
      - 'UnpicklingError: (?:invalid load key|pickle data was truncated)'
    near:
      - 'torch[/\\]serialization\.py'
      - 'torch\.load\('
      - '(?i)load_(?:checkpoint|ckpt|model)|(?:resum|restor|load)ing .*(?:checkpoint|ckpt)'
    title: A checkpoint is empty or not a checkpoint
    explanation: 'The checkpoint is empty, cut short or in another format.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the file's size and first bytes, then resume from the previous checkpoint or download it again.
      - If it is written during the run, make the other ranks wait at a barrier before they read it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'invalid load key, ''v'''}
        title: The checkpoint is a Git LFS pointer
        explanation: 'The file begins with `v`, as a Git LFS pointer does: the repository was cloned without its large files.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Run `git lfs install && git lfs pull` in that repository, or download the weights directly.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/serialization.py", line 1002, in _legacy_load
          _pickle.UnpicklingError: invalid load key, 'v'.
      - when: {line: 'invalid load key, ''<'''}
        title: The checkpoint is a web page
        explanation: 'The file begins with `<`, so the download saved an HTML page, such as a login or confirmation page, in place of the weights.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Download it again from a direct link, with `gdown` for Google Drive, and check its size.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/serialization.py", line 41, in _legacy_load
              magic_number = pickle_module.load(f)
          _pickle.UnpicklingError: invalid load key, '<'.
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/serialization.py", line 1002, in _legacy_load
        EOFError: Ran out of input
    near_misses:
      - 'EOFError: Ran out of input'

  - id: checkpoint-empty
    cause: checkpoint
    when:
      exception: '^(?:EOFError|OSError)$'
      error: '^EOFError$|Errno 22'
      traceback: 'torch/(?:serialization|_weights_only_unpickler)\.py in (?:load|_legacy_load|__init__):[^\n]*$'
    title: A checkpoint is empty or cut short
    explanation: '`torch.load` stopped on `{error}`, which it gives for a file that is empty or ends early.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the file's size, then resume from the previous checkpoint or download it again. If this job writes it, make the other ranks wait at a barrier before they read it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/_weights_only_unpickler.py", line 41, in load
            raise EOFError
        EOFError
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/serialization.py", line 41, in __init__
            super().__init__(torch._C.PyTorchFileReader(name_or_buffer))
        OSError: [Errno 22] Invalid argument
    near_misses:
      - |
        Traceback (most recent call last):
          File "server.py", line 41, in receive
            data = connection.recv()
        EOFError

  - id: checkpoint-weights-only
    cause: checkpoint
    patterns:
      - 'Weights only load failed'
      - 'WeightsUnpickler error: Unsupported'
    details:
      - 'Unsupported global: GLOBAL (?P<name>[\w.]+)'
    title: torch.load refused objects in the checkpoint
    explanation: 'Since PyTorch 2.6, `torch.load` accepts only tensors and plain types by default, and this file holds {name|something else}.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {traceback: '_load_rng_state'}
        step: The file is the Trainer's `rng_state.pth`. Upgrade Transformers, or delete that file from the checkpoint and resume without the random state.
      - If you made the file or trust its source, pass `weights_only=False`, or export `TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1` when a library makes the call. Such a file can run any code.
      - Otherwise allow only what it needs, with `torch.serialization.add_safe_globals([{name|...}])`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: 'Unsupported operand (?:118|60)\b'}
        title: The checkpoint is not the real file
        explanation: 'The file is text, not weights: a Git LFS pointer or a saved web page. `weights_only` is not the problem.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Run `git lfs install && git lfs pull` in its repository, or download it again, and check its size.
        example: |
          _pickle.UnpicklingError: Weights only load failed.
          Please file an issue with the following: WeightsUnpickler error: Unsupported operand 118
    examples:
      - '_pickle.UnpicklingError: Weights only load failed. This file can still be loaded'
      - 'WeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace was not an allowed global by default.'
    near_misses:
      - 'FutureWarning: You are using `torch.load` with `weights_only=False` (the current default value)'

  - id: checkpoint-class-missing
    cause: checkpoint
    when:
      exception: '^AttributeError$'
      message: 'Can''t get attribute ''(?P<name>[\w.]+)'' on <module ''(?P<module>[\w.]+)'''
      traceback: 'torch/serialization\.py in (?:find_class|_load|_legacy_load):[^\n]*$'
    title: The checkpoint needs code that is not here
    explanation: 'The file was saved with whole Python objects, so loading it needs `{name}` in the module `{module}`, which has no such name here.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {module: '^__main__$'}
        step: Import or define `{name}` in the main script before loading.
      - when: {not module: '^__main__$'}
        step: Load it with the version of `{module}` that saved it.
      - Then save only `model.state_dict()`, which needs no code to load.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/serialization.py", line 41, in find_class
            return super().find_class(mod_name, name)
        AttributeError: Can't get attribute 'Tagger' on <module '__main__' from 'score.py'>
    near_misses:
      - 'AttributeError: Can''t get attribute ''work'' on <module ''__main__'' (built-in)>'

  - id: checkpoint-wrong-kind
    cause: checkpoint
    when:
      exception: '^(?:AttributeError|TypeError)$'
      message: '''collections\.OrderedDict'' object (?:has no attribute ''(?:to|eval|cuda|train|parameters|state_dict|float|half|load_state_dict)''|is not callable)|Expected state_dict to be dict-like'
    title: The checkpoint is not what the code expects
    explanation: 'The job stopped on `{error}`. A saved `state_dict` and a whole saved model were confused.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'OrderedDict'}
        step: The file holds only weights. Build the model first, then call `model.load_state_dict(torch.load(path))`.
      - when: {message: 'dict-like'}
        step: 'Pass `load_state_dict` the weights: `torch.load(path)` for a path, or `.state_dict()` for a whole model.'
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''collections.OrderedDict'' object has no attribute ''eval'''
    near_misses:
      - 'AttributeError: ''collections.OrderedDict'' object has no attribute ''iteritems'''

  - id: orbax-path-unusable
    cause: config
    when:
      exception: '^ValueError$'
      message: 'Checkpoint path should be absolute|^Destination \S+ already exists'
    title: Orbax cannot save to this path
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'absolute'}
        step: Pass `os.path.abspath(...)` of the checkpoint folder.
      - when: {message: 'already exists'}
        step: Save to a new folder or resume from this one. To replace the checkpoint, pass `force=True`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Checkpoint path should be absolute. Got runs/100'
    near_misses:
      - 'ValueError: Checkpoint path is empty'

  - id: checkpoint-write-failed
    cause: disk_full
    patterns:
      - 'PytorchStreamWriter failed writing file'
      - 'enforce fail at inline_container\.cc:\d+\] \. unexpected pos'
      - 'basic_ios::clear: iostream error'
    title: A checkpoint could not be written
    explanation: '`torch.save` stopped part-way through. PyTorch does not give the reason, but it is nearly always a full disk or quota.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check free space (`df -h`) and your quota where the checkpoints go, and delete old ones or save elsewhere.
      - 'Keep fewer checkpoints, and resume from the previous one: this one is incomplete.'
      - when: {framework: 'transformers'}
        step: '`save_total_limit=2` makes the Trainer delete older checkpoints.'
    retry: after_fix
    situations:
      - when: {nearby: '[Dd]is[kc] quota exceeded'}
        explanation: '`torch.save` stopped part-way through because your disk quota is used up: the log also says "Disk quota exceeded".[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Delete old checkpoints, or save to scratch or project space. `quota -s`, `lfs quota` or your site's tool shows what is used.
          - 'Keep fewer checkpoints, and resume from the previous one: this one is incomplete.'
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/fit.py", line 12, in <module>
              torch.save(state, path)
          RuntimeError: [enforce fail at inline_container.cc:595] . unexpected pos 7040 vs 6928
          cp: error writing 'scores.csv': Disk quota exceeded
      - when: {nearby: 'No space left on device'}
        explanation: '`torch.save` stopped part-way through because the disk is full: the log also says "No space left on device".[[ It came from {place}[[: `{code}`]].]]'
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/fit.py", line 12, in <module>
              torch.save(state, path)
          RuntimeError: [enforce fail at inline_container.cc:595] . unexpected pos 7040 vs 6928
          cp: error writing 'scores.csv': No space left on device
    examples:
      - 'RuntimeError: [enforce fail at inline_container.cc:764] . PytorchStreamWriter failed writing file data/12: file write failed'
      - 'RuntimeError: [enforce fail at inline_container.cc:595] . unexpected pos 7040 vs 6928'
      - 'RuntimeError: basic_ios::clear: iostream error'
    near_misses:
      - 'Saving model checkpoint to out/checkpoint-500'

  - id: checkpoint-not-found
    cause: not_found
    patterns:
      - 'No valid checkpoint found in output directory'
      - 'Can''t find a valid checkpoint at'
      - 'Error: Checkpoint (?:file not found|at \S+ not found)'
      - 'Failed to find any matching files for'
      - 'SavedModel file does not exist at'
      - 'Cannot find any model weights with'
    details:
      - '(?:output directory \(|valid checkpoint at |Checkpoint at |file not found: |matching files for |does not exist at: |weights with `)(?P<path>[^\s`){]+)'
    title: There is no checkpoint to load
    explanation: 'The job was told to load a checkpoint, and there is no complete one at {path|that path}.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check the path from the compute node, and that the earlier run got as far as saving.
      - For a first run, turn resuming off[[ ({resume_setting})]].
    retry: after_fix
    fix_by: user
    situations:
      - when: {traceback: 'in deepspeed_load_checkpoint:'}
        title: The checkpoint has no DeepSpeed state
        cause: checkpoint
        explanation: DeepSpeed resumes from a `global_step*` folder inside the checkpoint, and {path|this checkpoint} has none. It was saved with `save_only_model` or without DeepSpeed, or the save was cut short.
        fix:
          - Resume from a checkpoint that has such a folder, on storage that every node can see.
          - If none has, load these weights as the model and start with a new `output_dir`. Turn `save_only_model` off, so that the next run can resume.
        example: |
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/transformers/integrations/deepspeed.py", line 12, in deepspeed_load_checkpoint
              raise ValueError(text)
          ValueError: Can't find a valid checkpoint at out/checkpoint-40
      - when: {line: 'No valid checkpoint found in output directory'}
        explanation: The Trainer was told to resume, and {path|its output folder} holds no `checkpoint-N` folder.
        fix:
          - For a first run, leave `resume_from_checkpoint` out. Passing `get_last_checkpoint(output_dir)` works for first and later runs alike.
          - Otherwise set `output_dir` to the folder that the earlier run saved in.
        example: 'ValueError: No valid checkpoint found in output directory (runs/a)'
    examples:
      - 'ValueError: No valid checkpoint found in output directory (out)'
      - 'ValueError: Can''t find a valid checkpoint at out/checkpoint-500'
      - 'FileNotFoundError: Error: Checkpoint at out/last.ckpt not found. Aborting training.'
      - 'NotFoundError: Failed to find any matching files for out/model.ckpt'
      - 'OSError: SavedModel file does not exist at: out/{saved_model.pbtxt|saved_model.pb}'
      - 'RuntimeError: Cannot find any model weights with `out/final`'
    near_misses:
      - 'No checkpoint found, starting from scratch'

  - id: output-folder-missing
    cause: not_found
    patterns:
      - 'Parent directory \S+ does not exist'
      - 'Cannot save file into a non-existent directory'
    details:
      - 'Parent directory (?P<folder>\S+) does not'
      - 'non-existent directory: ''(?P<folder>[^'']+)'''
    title: The folder to save into does not exist
    explanation: 'The job tried to save a file in {folder|a folder}, which nothing had created.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Create it at start-up with `os.makedirs(path, exist_ok=True)`, so that a wrong path fails before training does.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Parent directory out/run1 does not exist.'
      - 'OSError: Cannot save file into a non-existent directory: ''results'''
    near_misses:
      - 'Created directory out/run1'
