version: 1
rules:
  - id: numpy-abi
    cause: version_mismatch
    patterns:
      - 'numpy\.(?:dtype|ndarray|ufunc) size changed, may indicate binary incompatibility'
      - 'numpy\._?core\.(?:multiarray|umath) failed to import'
      - '_ARRAY_API not found'
      - 'RuntimeError: Numpy is not available'
      - 'module compiled against (?:API|ABI) version'
      - 'No module named ''numpy\._core'
      - 'was removed in the NumPy 2\.0 release'
      - 'Numba needs NumPy'
      - 'Unable to avoid copy while creating an array'
    unless:
      - 'RuntimeWarning|UserWarning'
    details:
      - 'NumPy (?P<numpy_version>\d[\d.]*\d) as it may crash'
    title: A package was built for another NumPy version
    explanation: '[[`{asking_package}` does not fit the installed NumPy[[ {numpy_version}]]. ]]A compiled package works only with the NumPy that it was built for, and most often NumPy 2 has met one built for NumPy 1.'
    fix:
      - Run `pip install "numpy<2"` in the job's environment, or upgrade {asking_package|the package in the traceback} to a release built for NumPy 2.
      - when: {uses_user_site: '.'}
        step: Packages in ~/.local are mixed with the environment's. Set `PYTHONNOUSERSITE=1` in the job.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'named ''numpy\._core'}
        explanation: The job loads a file that was pickled under NumPy 2, or a package built for it, and this environment has an older NumPy.
        fix:
          - Upgrade to `numpy>=1.26.1`, which can read such files, or save the file again in this environment.
        example: 'ModuleNotFoundError: No module named ''numpy._core.multiarray'''
      - when: {line: '`(?P<alias>np\.\w+)` was removed in the NumPy 2\.0 release\.(?: Use `(?P<instead>[^`]+)`)?'}
        title: The code uses a name that NumPy 2 removed
        explanation: NumPy 2 removed `{alias}`, and the code[[ reached from {place}]] still uses it.
        fix:
          - Replace it[[ with `{instead}`]]. If a library uses it, upgrade that library or run `pip install "numpy<2"`.
        example: 'AttributeError: `np.Inf` was removed in the NumPy 2.0 release. Use `np.inf` instead.'
      - when: {line: 'Numba needs NumPy (?P<wanted>[\d.]*\d or \w+)'}
        explanation: The installed Numba needs NumPy {wanted}.
        fix:
          - Run `pip install -U numba`, or install NumPy {wanted}.
        example: 'ImportError: Numba needs NumPy 2.1 or less. Got NumPy 2.2.'
      - when: {line: 'Unable to avoid copy'}
        explanation: Since NumPy 2, `np.array(x, copy=False)` fails where it used to copy.
        fix:
          - Use `np.asarray(x)` instead. If a library makes the call, upgrade {asking_package|it} or run `pip install "numpy<2"`.
        example: 'ValueError: Unable to avoid copy while creating an array as requested.'
      - when: {line: 'compiled against API version'}
        explanation: A compiled package was built for a newer NumPy than the installed one.
        fix:
          - Run `pip install -U numpy`, staying below 2 if other packages need that, or rebuild the package with this NumPy.
        example: 'RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xd'
    examples:
      - 'ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject'
      - 'ImportError: numpy.core.multiarray failed to import'
      - 'AttributeError: _ARRAY_API not found'
      - 'RuntimeError: Numpy is not available'
      - 'RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xe'
      - 'ModuleNotFoundError: No module named ''numpy._core'''
      - 'AttributeError: `np.float_` was removed in the NumPy 2.0 release.'
      - 'ImportError: Numba needs NumPy 1.26 or less'
      - 'ValueError: Unable to avoid copy while creating an array as requested.'
    near_misses:
      - 'RuntimeWarning: numpy.dtype size changed, may indicate binary incompatibility. Expected 96, got 88'

  - id: library-name-missing
    cause: version_mismatch
    patterns:
      - 'cannot import name ''\w+'' from ''(?:torch|torchvision|torchaudio|torchtext|torchmetrics|transformers|tokenizers|datasets|accelerate|peft|trl|diffusers|huggingface_hub|deepspeed|vllm|triton|timm|numpy|scipy|sklearn|pandas|pyarrow|PIL|jax|jaxlib|flax|optax|tensorflow|tensorflow_core|keras|pytorch_lightning|lightning|pydantic|google\.protobuf|collections|typing|typing_extensions|distutils|pkgutil|inspect|matplotlib|gym|ml_dtypes|OpenSSL|pkg_resources)\b'
      - 'cannot import name ''\w+'' from ''[\w.]+'' \(\S*(?:site|dist)-packages'
      - 'AttributeError: module ''?(?:torch|torchvision|torchaudio|torchtext|torchmetrics|transformers|tokenizers|datasets|accelerate|peft|trl|diffusers|huggingface_hub|deepspeed|vllm|triton|timm|numpy|np|scipy|sklearn|pandas|pyarrow|PIL|jax|jaxlib|flax|optax|tensorflow|tensorflow_core|keras|pytorch_lightning|lightning|pydantic|google\.protobuf|collections|typing|typing_extensions|distutils|pkgutil|inspect|matplotlib|gym|ml_dtypes|OpenSSL|pkg_resources)(?:\.[\w.]+)?''? has no attribute'
      - 'No module named ''(?:torch|torchvision|transformers|huggingface_hub|diffusers|accelerate|peft|trl|deepspeed|vllm|triton|timm|scipy|sklearn|pandas|jax)\.\w'
      - 'object has no attribute ''(?:get_max_length|get_usable_length|seen_tokens|iteritems)'''
      - '''DataFrame'' object has no attribute ''append'''
      - '''AdamW'' object has no attribute ''train'''
      - 'No module named ''(?:pytorch_lightning|lightning|datasets|numpy|langchain|torchtext|torchmetrics|gym|ray|mmcv|pydantic)\.[a-z]'
      - '`BaseSettings` has been moved to the'
      - 'module ''cv2[\w.]*'' has no attribute ''(?:DictValue|gapi_\w+|_registerMatType)'''
    unless:
      - 'Warning|is not a package|named ''(?:vllm\._C|datasets\.)'
      - 'named ''\w+\._?_version_*'''
    details:
      - '(?:from|module|module named) ''(?P<provider>[A-Za-z_]\w*)[.'']'
      - '(?:import name|no attribute|module named) ''(?P<missing_name>[\w.]+)'''
    title: The installed library lacks a name that the code uses
    explanation: The installed {provider|library} has no `{missing_name|such name}`[[, which `{asking_package}` uses]]. The code was written for another release, and the name was removed, moved or added later.
    fix:
      - when: {asking_package: '.'}
        step: If the name was removed, upgrade `{asking_package}` or install an older release of {provider|the library}. If it is new, upgrade {provider|the library}. The versions that the project pins, or `pip check`, show which.
      - when: {not asking_package: '.'}
        step: Install the {provider|library} version that the project pins, which is an older release if the name was removed and a newer one if it is new. Or change the use[[ in {place}]] to this release's name.
      - when: {line: 'Did you mean:? ''(?P<nearest>\w+)'''}
        step: If it is only a typo, Python suggests `{nearest}`.
      - when: {uses_user_site: '.'}
        step: Packages in ~/.local hide the environment's. Set `PYTHONNOUSERSITE=1` in the job.
    retry: after_fix
    fix_by: user
    situations:
      - when: {traceback: 'in discover_pjrt_plugins:'}
        title: JAX's GPU plugin did not load
        explanation: JAX's GPU plugin is from another release than jax and jaxlib, so it did not load. JAX may then run on the CPU.
        fix:
          - Reinstall them together, as in `pip install -U "jax[cuda12]"`, and check that `jax.devices()` lists the GPU.
        example: |
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/jax/_src/xla_bridge.py", line 12, in discover_pjrt_plugins
              plugin_module.initialize()
          AttributeError: module 'jax._src.lib' has no attribute 'register_plugin'
      - when: {api_fix: '.', api_history: '.'}
        explanation: The installed {provider|library} has no `{missing_name|such name}`[[, which `{asking_package}` uses]]. {api_history}
        fix:
          - '{api_fix}'
          - when: {uses_user_site: '.'}
            step: Packages in ~/.local hide the environment's. Set `PYTHONNOUSERSITE=1` in the job.
        example: 'ImportError: cannot import name ''AdamW'' from ''transformers'' (/env/lib/python3.11/site-packages/transformers/__init__.py)'
      - when: {provider: '^torch$', asking_package: '^(?:flash_attn|xformers|vllm|apex|mamba_ssm|transformer_engine|torchvision|torchaudio)$'}
        explanation: The installed torch[[ {torch_version}]] has no `{missing_name|such name}`, which `{asking_package}` uses. That release of `{asking_package}` was written for another PyTorch.
        fix:
          - Install a release of `{asking_package}` that was made for this torch. If the name is newer than your torch, that is an older one.
          - Or change torch, and then reinstall or rebuild `{asking_package}`, since its compiled code fits only one PyTorch release.
        example: |
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/xformers/ops/common.py", line 9, in <module>
              torch.library.make_kernel(add)
          AttributeError: module 'torch.library' has no attribute 'make_kernel'
      - when: {provider: '^torch$', asking_package: '^torch$'}
        title: The PyTorch installation is inconsistent
        explanation: PyTorch's own code asks for `{missing_name|a name}` and does not find it, so files of two releases are mixed.
        fix:
          - Uninstall torch with both pip and conda, delete what is left of its folder in `site-packages`, and install it once.
        example: |
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/torch/_dynamo/utils.py", line 9, in <module>
              from torch._utils import split_devices
          ImportError: cannot import name 'split_devices' from 'torch._utils' (/env/lib/python3.11/site-packages/torch/_utils.py)
      - when: {line: '\(unknown location\)', provider: '.'}
        title: A package is only partly there
        explanation: Python found a folder named `{provider}` with no `__init__.py`, so it has no `{missing_name|such name}`.
        fix:
          - If a folder of that name lies beside the script or in the working directory, rename it or run from elsewhere.
          - Otherwise the install is incomplete, perhaps purged from scratch. Run `pip install --force-reinstall --no-deps {provider}`.
        example: 'ImportError: cannot import name ''Tensor'' from ''torch'' (unknown location)'
      - when: {provider: '^(?:datasets|utils|models|config|tools|data|dataset|common|src|scripts)$', line: '-packages/', raised_in: 'own code'}
        explanation: '`{provider}` was imported from an installed package, which has no `{missing_name|such name}`. That package may be hiding a folder of yours with the same name.'
        fix:
          - If you have your own `{provider}`, give it an `__init__.py` and put the project's root first on `PYTHONPATH`, or rename it.
          - Otherwise install the version of `{provider}` that the project pins.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              from datasets import build_birds
          ImportError: cannot import name 'build_birds' from 'datasets' (/env/lib/python3.11/site-packages/datasets/__init__.py)
      - when: {line: '(?:named|from) ''(?P<private_module>(?P<public_module>[a-z]\w*(?:\.[a-z]\w*)*)\._[a-z][\w.]*)''', not provider: '^(?:torch|numpy|jax)$', not asking_package: '^(?:scipy|sklearn|pandas)$', not missing_name: '_(?:ext|cuda|cpp)$'}
        explanation: The installed {provider|library} has no `{missing_name|such name}`[[, which `{asking_package}` uses]]. `{private_module}` is private, so any release may move what it holds. Most likely an older release has it.
        fix:
          - Import from the public module, `{public_module}`, instead[[ of the private one, or upgrade `{asking_package}` to a release that does]].
          - Or install an older release of {provider|the library}, such as the one that the project pins.
        example: 'ModuleNotFoundError: No module named ''sklearn.utils._spools'''
      - when: {line: 'No module named ''(?P<parent_module>[\w.]+)\.\w+''', not provider: '^torch$'}
        explanation: The installed {provider|library} has no `{missing_name|such module}`[[, which `{asking_package}` uses]]. Usually the module was moved or removed, and an older release has it.
        fix:
          - Import the same names from `{parent_module}` or their new module[[, or upgrade `{asking_package}` to a release that does]].
          - Or install the {provider|library} version that the project pins. That is an older release, unless the code is newer than your install.
        example: 'ModuleNotFoundError: No module named ''diffusers.models.spools'''
    examples:
      - 'ImportError: cannot import name ''cached_download'' from ''huggingface_hub'' (/env/lib/python3.10/site-packages/huggingface_hub/__init__.py)'
      - 'ImportError: cannot import name ''soft_unicode'' from ''markupsafe'' (/env/lib/python3.10/site-packages/markupsafe/__init__.py)'
      - 'AttributeError: module ''numpy'' has no attribute ''float''.'
      - 'ModuleNotFoundError: No module named ''torch._six'''
      - 'AttributeError: ''DataFrame'' object has no attribute ''append'''
      - 'AttributeError: ''AdamW'' object has no attribute ''train'''
      - 'pydantic.errors.PydanticImportError: `BaseSettings` has been moved to the `pydantic-settings` package.'
      - 'ModuleNotFoundError: No module named ''langchain.llms'''
      - 'AttributeError: module ''cv2.dnn'' has no attribute ''DictValue'''
    near_misses:
      - 'ImportError: cannot import name ''Net'' from ''models'' (/home/ana/project/models.py)'
      - 'No module named ''vllm._version'''

  - id: library-argument-changed
    cause: version_mismatch
    patterns:
      - '(?:TrainingArguments|SFTTrainer|SFTConfig|DPOTrainer|DPOConfig|GRPOConfig|GRPOTrainer|PPOConfig|PPOTrainer|Seq2SeqTrainer|Accelerator|LoraConfig|ReduceLROnPlateau|EngineArgs|OneHotEncoder)\.\w+\(\) got an unexpected keyword'
      - 'unexpected keyword argument ''(?:evaluation_strategy|eval_strategy|processing_class|num_items_in_batch|dispatch_batches|use_seedable_sampler|keep_torch_compile|use_auth_token|cache_position|weights_only|dataset_text_field|proxies|enable_gqa|use_reentrant|label_smoothing|capturable)'''
      - 'Trainer\.__init__\(\) got an unexpected keyword argument ''tokenizer'''
      - 'load\(\) missing 1 required positional argument: ''Loader'''
    details:
      - 'keyword argument ''(?P<argument>\w+)'''
      - '(?P<callee>[A-Za-z]\w*(?:\.[a-z]\w*)?)(?:\.__init__)?\(\) (?:got|missing)'
    title: The installed library does not accept an argument
    explanation: The installed {callee|library} does not accept[[ `{argument}` in]] this call[[ from {place}]]. Such arguments get renamed or removed between releases.
    fix:
      - Install the versions that the project pins, or check the installed signature and rename or drop {argument|the argument}.
      - when: {asking_package: '.'}
        step: The call is made inside `{asking_package}`, so upgrade it together with the package that it calls.
    retry: after_fix
    fix_by: user
    situations:
      - when: {api_fix: '.', api_history: '.'}
        explanation: '{callee|The function} does not accept[[ `{argument}` in]] this call. {api_history}'
        fix:
          - '{api_fix}'
        example: 'TypeError: Client.__init__() got an unexpected keyword argument ''proxies'''
    examples:
      - 'TypeError: load() missing 1 required positional argument: ''Loader'''
    near_misses:
      - 'TypeError: build_model() got an unexpected keyword argument ''depht'''

  - id: package-version-required
    cause: version_mismatch
    patterns:
      - 'is required for a normal functioning of this module, but found'
      - '(?:Contextual)?VersionConflict: \('
      - 'we now require users to upgrade torch'
      - 'MMCV==\S+ is used but incompatible'
      - 'Pandas requires version '''
      - 'urllib3 v2(?:\.0)? only supports OpenSSL'
      - 'Found an incompatible version of '
    unless:
      - 'Warning'
    title: A package's version is outside what another requires
    explanation: 'One package checked another''s version and refused to run with it[[: `{error}`]].'
    fix:
      - Install a version in the range that the error gives, then run `pip check`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?P<wanted>[\w.-]+[<>=!]\S+) is required for a normal functioning of this module, but found (?P<found>\S*\w)'}
        explanation: '{asking_package|A package} needs `{wanted}`, and `{found}` is installed.'
        fix:
          - Run `pip install "{wanted}"`. If something else needs `{found}`, upgrade {asking_package|the package that asks} instead.
        example: 'ImportError: huggingface-hub>=0.34.0,<1.0 is required for a normal functioning of this module, but found huggingface-hub==1.1.2.'
      - when: {line: 'upgrade torch'}
        explanation: transformers refuses to read `.bin` weights with PyTorch before 2.6, whose `torch.load` can be made to run code.
        fix:
          - Upgrade to `torch>=2.6`, or load safetensors weights with `use_safetensors=True`.
        example: 'ValueError: Due to a serious vulnerability issue in `torch.load`, we now require users to upgrade torch to at least v2.6'
      - when: {line: 'Pandas requires version ''(?P<wanted>[^'']+)'' or newer of ''(?P<package>[^'']+)'''}
        explanation: pandas needs {package} {wanted} or newer.
        fix:
          - Run `pip install "{package}>={wanted}"`.
        example: 'ImportError: Pandas requires version ''3.1.2'' or newer of ''jinja2'''
      - when: {line: 'urllib3 v2'}
        explanation: urllib3 2 needs OpenSSL 1.1.1, and this Python was built with an older one.
        fix:
          - Run `pip install "urllib3<2"`, or use a Python from conda, which brings its own OpenSSL.
        example: 'ImportError: urllib3 v2.0 only supports OpenSSL 1.1.1+'
    examples:
      - 'ImportError: tokenizers>=0.19,<0.20 is required for a normal functioning of this module, but found tokenizers==0.15.0.'
      - 'pkg_resources.VersionConflict: (numpy 1.19.0, Requirement.parse(''numpy>=1.20''))'
      - 'ValueError: Due to a serious vulnerability issue in `torch.load`, even with `weights_only=True`, we now require users to upgrade torch to at least v2.6'
      - 'AssertionError: MMCV==2.2.0 is used but incompatible.'
      - 'ImportError: Pandas requires version ''3.1.0'' or newer of ''openpyxl'''
      - 'ImportError: urllib3 v2 only supports OpenSSL 1.1.1+'
      - 'ImportError: Found an incompatible version of auto-gptq.'
    near_misses:
      - 'Requirement already satisfied: tokenizers>=0.19'

  - id: protobuf-version
    cause: version_mismatch
    patterns:
      - 'Descriptors cannot (?:not )?be created directly'
      - 'runtime_version\.VersionError'
    details:
      - 'gencode (?P<gencode>[\d.]*\d) runtime (?P<runtime>[\d.]*\d)'
    title: protobuf does not match the generated code
    explanation: A package holds code generated for protobuf 3, which protobuf 4 and later refuse to load.
    fix:
      - Run `pip install "protobuf==3.20.3"`, or upgrade the package that holds the `_pb2.py` file, often tensorboard, wandb, onnx or sentencepiece.
      - If you can change neither, `PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION=python` works, more slowly.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'VersionError'}
        explanation: The installed protobuf[[ {runtime}]] does not fit the version[[, {gencode},]] that generated a package's code.
        fix:
          - 'Install a protobuf at least as new as the generated code[[: `pip install "protobuf>={gencode}"`]].'
        example: 'google.protobuf.runtime_version.VersionError: Detected incompatible Protobuf Gencode/Runtime versions: gencode 5.28.3 runtime 5.27.1.'
    examples:
      - 'TypeError: Descriptors cannot be created directly.'
      - 'google.protobuf.runtime_version.VersionError: Detected incompatible Protobuf Gencode/Runtime versions'
    near_misses:
      - 'protobuf 4.25.3'

  - id: python-version
    cause: version_mismatch
    patterns:
      - 'unsupported operand type\(s\) for \|: ''(?:type|types\.GenericAlias|_GenericAlias)'' and'
      - 'TypeError: ''type'' object is not subscriptable'
      - 'unsupported pickle protocol'
      - 'No module named ''(?:imp|distutils|cgi|tomllib)'''
      - 'for field common is not allowed: use default_factory'
      - 'future feature annotations is not defined'
      - 'SyntaxError: Non-ASCII character'
      - 'Dynamo is not supported on Python'
      - 'No module named ''(?:imghdr|audioop|pipes|zoneinfo|cPickle|urllib2)'''
      - 'SyntaxError: Missing parentheses in call to ''print'''
    title: The code needs a different Python version
    explanation: 'The code uses a feature that this Python[[ {python_version}]] does not have yet, or no longer has[[: `{error}`]].'
    fix:
      - when: {line: 'for \|:'}
        step: Types written as `A | B` need Python 3.10. Use that or later, or put `from __future__ import annotations` at the top of the file.
      - when: {line: 'subscriptable|zoneinfo'}
        step: Types such as `list[int]`, and `zoneinfo`, need Python 3.9. Use that or later. For annotations, `from __future__ import annotations` is enough.
      - when: {line: 'pickle protocol'}
        step: A newer Python wrote the file. Read it with Python 3.8 or later, or save it again with `protocol=4`.
      - when: {line: '''distutils'''}
        step: Python 3.12 removed `distutils`. Run `pip install setuptools`, which provides it, or use Python 3.11.
      - when: {line: '''imp'''}
        step: Python 3.12 removed `imp`. Upgrade {asking_package|the package that imports it}, change it to `importlib`, or use Python 3.11.
      - when: {line: '''(?:cgi|imghdr|audioop|pipes)'''}
        step: Python 3.13 removed that module. Upgrade {asking_package|the package that imports it}, or use Python 3.12.
      - when: {line: '''tomllib'''}
        step: '`tomllib` needs Python 3.11. Use that, or install `tomli` and import it under that name.'
      - when: {line: 'default_factory'}
        step: Python 3.11 refuses these dataclass defaults, which fairseq and old Hydra use. Use Python 3.10.
      - when: {line: 'future feature|Non-ASCII'}
        step: An old system Python ran the script. Activate your environment inside the job script, or call its `bin/python3` by its full path.
      - when: {line: 'Dynamo'}
        step: Upgrade PyTorch to a release that can compile on this Python, or remove `torch.compile`.
      - when: {line: 'cPickle|urllib2|''print'''}
        step: This is Python 2 code. Port it (`print(...)`, `pickle`, `urllib.request`), or run it in a Python 2.7 environment.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: unsupported operand type(s) for |: ''type'' and ''NoneType'''
      - 'TypeError: ''type'' object is not subscriptable'
      - 'ValueError: unsupported pickle protocol: 5'
      - 'ModuleNotFoundError: No module named ''imp'''
      - 'ValueError: mutable default <class ''fairseq.dataclass.configs.CommonConfig''> for field common is not allowed: use default_factory'
      - 'SyntaxError: future feature annotations is not defined'
      - 'SyntaxError: Non-ASCII character ''\xe2'' in file train.py on line 4, but no encoding declared'
      - 'RuntimeError: Dynamo is not supported on Python 3.12+'
      - 'ModuleNotFoundError: No module named ''cPickle'''
      - 'SyntaxError: Missing parentheses in call to ''print''. Did you mean print(...)?'
    near_misses:
      - 'Python 3.10.12'

  - id: python-syntax-too-new
    cause: version_mismatch
    when: {exception: '^SyntaxError$', message: '^invalid syntax$', nearby: '(?:\bf"[^"\n]*\{[^"\n]*"|\bf''[^''\n]*\{[^''\n]*''|def \w+\(.*\w: \w|\w := |\bmatch \w[\w.]*:).*\n.* \^\n.*SyntaxError', not traceback: '/python3\.1\d/'}
    title: The job probably ran with an old Python
    explanation: Python rejected a line[[ in {place}]] that uses newer syntax, such as an f-string or a type hint. A bare `python` is often the system's Python 2.
    fix:
      - Activate your environment inside the job script, or call its `bin/python3` by its full path.
      - If `python --version` in the job is already recent, look for an unclosed bracket or a missing comma there or on the line before.
    retry: after_fix
    fix_by: user
    situations:
      - when: {activation_error: '.'}
        title: The job ran outside its Python environment
        explanation: 'The environment was not activated, so an old system Python ran the job and rejected newer syntax[[ in {place}]]. Earlier, the log says "{activation_error}".'
        fix:
          - when: {activation_error: 'conda init|properly configured|conda: command'}
            step: Put `source "$(conda info --base)/etc/profile.d/conda.sh"` before `conda activate` in the job script. If the job cannot find `conda`, write that folder out.
          - when: {not activation_error: 'conda init|properly configured|conda: command'}
            step: Correct the line that activates the environment or loads the module, or call the environment's `bin/python` by its full path.
        example: |
          CondaError: Run 'conda init' before 'conda activate'
            File "train.py", line 10
              print(f"step {step}")
                                 ^
          SyntaxError: invalid syntax
    examples:
      - |
        Starting
          File "train.py", line 10
            print(f"step {step}")
                               ^
        SyntaxError: invalid syntax
    near_misses:
      - |
        Starting
          File "train.py", line 10
            total = = 3
                    ^
        SyntaxError: invalid syntax

  - id: numpy-extensions-unloadable
    cause: version_mismatch
    weight: decisive
    when: {message: '(?s)Importing the numpy C-extensions failed.*Original error was: No module named'}
    title: This NumPy does not fit the Python that ran it
    explanation: NumPy was found, but not its compiled part. It was installed for another version of Python, or its install is incomplete.
    fix:
      - If the traceback's numpy lies outside the job's environment, a loaded module or `PYTHONPATH` put it there. Run `module purge` and `unset PYTHONPATH` before you activate the environment.
      - Otherwise run `python -m pip install --force-reinstall numpy==VERSION` in that environment, with the version that it has now.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 1, in <module>
            import numpy
        ImportError:

        Importing the numpy C-extensions failed.

        Original error was: No module named 'numpy._core._multiarray_umath'
    near_misses: ["ModuleNotFoundError: No module named 'numpy'"]
