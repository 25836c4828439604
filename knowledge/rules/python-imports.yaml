# Python modules that cannot be imported. The packages' names are in python-package-names.yaml.
version: 1
rules:
  - id: python-module-missing
    cause: missing_dependency
    weight: generic
    patterns:
      - 'ModuleNotFoundError: No module named'
      - 'ImportError: No module named'
      - 'python[\d.]*: No module named'
      - 'ModuleNotFoundError\(["'']No module named'
      - 'PackageNotFoundError: '
      - 'DistributionNotFound: The'
      - 'Missing optional dependency '''
      - 'Unable to find a usable engine'
      - 'ImportError: .*(?:[Pp]lease install|is not installed|pip install)'
    unless:
      - 'Warning: '
    details:
      - 'No module named ''?(?P<missing_module>(?P<top_module>\w+)(?:\.\w+)*)'
      - '(?:metadata was found for |optional dependency ''|DistributionNotFound: The ''|PackageNotFoundError: )(?P<distribution>[\w.-]*\w)'
      - 'pip3? install (?:-U |--upgrade )?["''`]?(?P<suggested_package>[A-Za-z][\w.-]*\w(?:\[[\w,-]+\])?)'
    title: A Python module is not installed
    explanation: The Python that ran the job[[, in `{python_env}`,]] cannot find {missing_module|a package that it needs}[[, which is imported in {place}]].
    fix:
      - 'If it is a published package, install it in the job''s environment[[: `python -m pip install {missing_module}`]]. Check the name in the project''s requirements first.'
      - If it is your own code or a cloned repository, add the folder that holds it to `PYTHONPATH`, or run `pip install -e .` there.
      - If it imports in your own shell, activate that same environment inside the job script.
    retry: after_fix
    fix_by: user
    situations:
      - when: {activation_error: '.'}
        title: The job ran outside its Python environment
        explanation: Python cannot find {missing_module|a package}, most likely because the environment was never activated. Earlier, the log says "{activation_error}".
        fix:
          - when: {activation_error: 'conda init|properly configured|conda: command'}
            step: Put `source "$CONDA_ROOT/etc/profile.d/conda.sh"` before `conda activate` in the job script. `conda info --base` in your own shell prints the folder to use as `CONDA_ROOT`.
          - when: {activation_error: '(?:^|: )(?P<script>[\w.][^\s:]*/activate): No such'}
            step: '`{script}` is a relative path, which starts at the job''s working directory. Give its absolute path in the job script.'
          - when: {not activation_error: 'conda init|properly configured|conda: command|(?:^|: )[\w.][^\s:]*/activate: No such'}
            step: Correct the line that activates the environment or loads the module, or call the environment's `bin/python` by its full path.
          - If the import still fails, install {pip_name|the package} in that environment.
        example: |
          CondaError: Run 'conda init' before 'conda activate'
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              import torch
          ModuleNotFoundError: No module named 'torch'
      - when: {missing_module: '^__main__\.'}
        title: A file inside a package was run as a script
        cause: user_code
        explanation: A relative import[[ in {place}]] works only when Python loads the file as part of its package.
        fix:
          - Run it from the folder above the package with `python -m package.module`, or change the import to an absolute one.
        example: 'ModuleNotFoundError: No module named ''__main__.nets''; ''__main__'' is not a package'
      - when: {line: '''(?P<shadow>[\w.]+)'' is not a package'}
        title: Another module hides the package
        explanation: Python looked for `{missing_module|a module}`, but the `{shadow}` that it found first is a single file, not your project's package.
        fix:
          - Find that file with `python -c "import {shadow}; print({shadow}.__file__)"`, then rename it or uninstall it.
          - Give your own `{shadow}` folder an `__init__.py`, and put the project's root first on `PYTHONPATH`.
        example: 'ModuleNotFoundError: No module named ''utils.io''; ''utils'' is not a package'
      - when: {missing_module: '.', traceback: 'in (?:find_class|_legacy_load): |: .*\b(?:unpickler|pickle|joblib|dill)\.loads?\('}
        title: A pickled file needs a module that is not here
        explanation: The file being loaded[[ in {place}]] was pickled with classes from `{missing_module}`, and Python must import that module to read it.
        fix:
          - Put the code that saved the file on `PYTHONPATH` under the same module name, or install the package and version that saved it.
          - For your own models, save the `state_dict()` instead of the whole object.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/evaluate.py", line 12, in <module>
              model = torch.load(path)
            File "/opt/envs/lab/lib/python3.11/site-packages/torch/serialization.py", line 12, in find_class
              return super().find_class(mod_name, name)
          ModuleNotFoundError: No module named 'nets'
      - when: {missing_module: '^_?(?:lzma|bz2|sqlite3|ctypes|ssl|tkinter|curses)$'}
        title: This Python was built without a standard module
        explanation: '`{missing_module}` is part of Python itself, so pip cannot install it. This Python was compiled without the system library behind it.'
        fix:
          - Recreate the environment from a complete Python, such as conda's or uv's, or install that library's `-dev` package and rebuild Python.
        example: 'ModuleNotFoundError: No module named ''_lzma'''
      - when: {missing_module: '.', install_step: '.'}
        explanation: The Python that ran the job[[, in `{python_env}`,]] cannot find `{missing_module}`[[, which is imported in {place}]].
        fix:
          - '{install_step}'
          - If it imports in your own shell, activate that same environment inside the job script.
        example: 'ModuleNotFoundError: No module named ''flash_attn'''
      - when: {missing_module: '(?:^|\.)(?:_C|_ext|\w+_(?:cuda|ext|C|cpp)|MultiScaleDeformableAttention)$'}
        title: A compiled extension has not been built
        explanation: '`{missing_module}` is compiled code, and it has not been built for this Python. A checkout holds only its source.'
        fix:
          - Build it in the job's environment with `pip install --no-build-isolation .` in the folder with its `setup.py`, on a machine that has `nvcc`.
          - If you installed a wheel, run from outside its source folder, which would hide the installed copy.
        example: 'ModuleNotFoundError: No module named ''pointops._C'''
      - when: {missing_module: '^datasets\.'}
        title: Two packages are named datasets
        explanation: Python found a `datasets` package with no `{missing_module}` in it. Usually Hugging Face's library has hidden a project folder of the same name.
        fix:
          - Give your own `datasets` folder an `__init__.py`, and put the project's root first on `PYTHONPATH`. Rename the folder if you use both.
          - If the import is meant for Hugging Face's library, install the version that the project pins.
        example: 'ModuleNotFoundError: No module named ''datasets.birds'''
      - when: {traceback: '\A\S*/(?:slurm_script|mom_priv/jobs/\S+) in <module>.*\z', missing_module: '.', not pip_name: '.'}
        title: The script ran from the scheduler's spool folder
        explanation: Python cannot find `{missing_module}`. The scheduler runs a copy of the submitted script from its own folder, so files beside the original cannot be imported.
        fix:
          - If `{missing_module}` is your own code, submit a shell script that runs `python` on the original file, or put its folder on `PYTHONPATH` before you submit.
          - If it is a published package, install it for the Python in the script's `#!` line.
        example: |
          Traceback (most recent call last):
            File "/var/spool/slurmd/job41/slurm_script", line 12, in <module>
              import stormlab
          ModuleNotFoundError: No module named 'stormlab'
      - when: {top_module: '^(?:src|utils?|models?|modules?|lib|libs|core|common|configs?|data|dataset|dataloaders?|scripts|tools|train|training|trainer|networks?|nets|layers|losses|metrics|helpers?|main|app|experiments|examples|tests|envs)$'}
        title: Python cannot find the project's own module
        explanation: '`{missing_module|The module}` looks like your own code[[, imported in {place}]], so do not install it with pip. Python searches the script''s folder, not the one that you launch from.'
        fix:
          - 'Put the folder that holds `{top_module}` first on the path in the job script: `export PYTHONPATH=/path/to/project:$PYTHONPATH`. Or run the script from there with `python -m`.'
          - when: {missing_module: '\.'}
            step: Python did find some `{top_module}`. Check that the file exists in this checkout, and that another package of that name does not hide yours.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/scripts/fit.py", line 12, in <module>
              from src.engine import fit
          ModuleNotFoundError: No module named 'src.engine'
      - when: {missing_module: '\.', line: 'named ''', not top_module: '^ruamel$'}
        title: A package lacks the module that is imported
        explanation: Python found `{top_module|the package}`, but no `{missing_module}` in it[[, for the import in {place}]].
        fix:
          - when: {not pip_name: '.'}
            step: If `{top_module|it}` is your own package, check that the file exists in this checkout, and that no other copy comes earlier on `PYTHONPATH`.
          - If it is installed with pip, the module belongs to another release, usually an older one. Install the version[[ of `{pip_name}`]] that the project pins.
          - See which copy is used with `python -c "import {top_module|PACKAGE} as m; print(m.__path__)"`.
        example: 'ModuleNotFoundError: No module named ''stormlab.readers'''
      - when: {line: 'ImportError: No module named \w'}
        title: The job ran with Python 2
        explanation: The wording of the error shows that Python 2 ran the job, and it has no {missing_module|such module}. A bare `python` is often the system's.
        fix:
          - Activate your environment inside the job script, or call its `bin/python3` by its full path. Install {pip_name|the package} there if it is missing too.
        example: 'ImportError: No module named numpy'
      - when: {missing_module: '^(?:torch|numpy)$', not traceback: '-packages/'}
        explanation: The Python that ran the job has no `{missing_module}`. When so basic a package is missing, the job has usually run the system's Python or conda's base environment.
        fix:
          - Activate your environment inside the job script, or call its `bin/python` by its full path.
          - when: {nearby: 'pip-build-env|build wheel|egg_info|build_meta'}
            step: If the error comes from building a package, add `--no-build-isolation` to `pip install`, so that the build sees `{missing_module}`.
          - 'If the environment is new, install it there: `python -m pip install {missing_module}`.'
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              import torch
          ModuleNotFoundError: No module named 'torch'
      - when: {missing_module: '.', not pip_name: '.', raised_in: 'own code', traceback: '/(?P<subfolder>scripts?|tools|examples?|experiments|tests?|bin|src|eval\w*|train\w*)/[^/]+\.py in <module>'}
        explanation: Python cannot find `{missing_module}`[[, which is imported in {place}]]. The script is in `{subfolder}`, and Python searches that folder, not the project's root.
        fix:
          - If `{missing_module}` is your own package, add the project's root to `PYTHONPATH` in the job script, or run `pip install -e .` there.
          - If it is a published package, install it in the job's environment, under the name in the project's requirements.
        example: |
          Traceback (most recent call last):
            File "/home/ana/stormlab/scripts/fit.py", line 3, in <module>
              import stormlab
          ModuleNotFoundError: No module named 'stormlab'
      - when: {pip_name: '.'}
        explanation: The Python that ran the job[[, in `{python_env}`,]] cannot find {missing_package|a package that it needs}[[, which `{library}` imports]].
        fix:
          - when: {python_env: '^/usr$'}
            step: That is the system's Python. Activate your environment inside the job script, or call its `bin/python` by its full path.
          - 'Install it in the job''s environment: `python -m pip install {pip_name}`.'
          - when: {not python_env: '^/usr$'}
            step: If it imports in your own shell, activate that same environment inside the job script.
        example: 'ModuleNotFoundError: No module named ''cv2'''
      - when: {missing_module: '.', library: '.'}
        explanation: The Python that ran the job[[, in `{python_env}`,]] cannot find `{missing_module}`, which `{library}` imports.
        fix:
          - Install it in the job's environment, usually with `python -m pip install {missing_module}`. The requirements or extras of `{library}` give its exact name and version.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              import stormlab
            File "/opt/envs/lab/lib/python3.11/site-packages/stormlab/io.py", line 12, in <module>
              import gribtools
          ModuleNotFoundError: No module named 'gribtools'
      - when: {not missing_module: '.', error: '.'}
        explanation: 'The job needs a package that its Python[[, in `{python_env}`,]] does not have: `{error}`.'
        fix:
          - Install the package that this message names, with `python -m pip install` in the job's environment.
        example: 'ImportError: Please install a video reader to load clips.'
    examples:
      - 'ModuleNotFoundError: No module named ''einops'''
      - 'ImportError: No module named yaml'
      - '/usr/bin/python3: No module named torch'
      - 'ModuleNotFoundError("No module named ''einops''")'
      - 'importlib.metadata.PackageNotFoundError: No package metadata was found for bitsandbytes'
      - 'pkg_resources.DistributionNotFound: The ''six'' distribution was not found'
      - 'ImportError: Missing optional dependency ''openpyxl''.'
      - 'ImportError: Unable to find a usable engine; tried using: ''pyarrow'', ''fastparquet''.'
      - 'ImportError: Please install decord to read videos.'
      - 'ModuleNotFoundError: No module named ''stormlab'''
    near_misses:
      - 'Requirement already satisfied: einops'
      - 'Fused kernels are unavailable (ModuleNotFoundError: No module named ''apex''), falling back to PyTorch'

  - id: python-import-structure
    cause: user_code
    patterns:
      - 'most likely due to a circular import'
      - 'attempted relative import (?:with no known parent|beyond top-level)'
    unless:
      - '(?:site|dist)-packages|module ''(?:torch|numpy|cv2|pandas|charset_normalizer)'
    details:
      - 'partially initialized module ''(?P<half_loaded>[\w.]+)'''
    title: The project's own imports fail
    explanation: Modules import each other in a circle[[, so `{half_loaded}` was used before it had finished loading]][[. The circle closes in {place}]].
    fix:
      - Move that import into the function that needs it, or move what both modules share into a third.
      - If a file of yours has the same name as a library[[, such as `{half_loaded}.py`]], rename it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'attempted relative import'}
        title: A file inside a package was run as a script
        explanation: The relative import[[ `{code}`]][[ in {place}]] works only when Python loads the file as part of its package.
        fix:
          - Run it from the folder above the package with `python -m package.module`, or change the import to an absolute one.
        example: 'ImportError: attempted relative import beyond top-level package'
    examples:
      - 'ImportError: cannot import name ''Net'' from partially initialized module ''models'' (most likely due to a circular import)'
      - 'ImportError: attempted relative import with no known parent package'
    near_misses:
      - 'Importing models'

  - id: language-data-missing
    cause: missing_dependency
    patterns:
      - 'Please use the NLTK Downloader to obtain the resource'
      - '\[E050\] Can''t find model'
    details:
      - 'Resource \S*?(?:\[93m)?(?P<nltk_resource>[a-z][\w-]+)\S* not found'
      - 'Can''t find model ''(?P<spacy_model>[^'']+)'''
    title: An NLTK or spaCy data package is missing
    explanation: The library is installed, but its data[[ `{nltk_resource}`]][[ `{spacy_model}`]] is not.
    fix:
      - when: {line: 'NLTK'}
        step: Run `python -m nltk.downloader {nltk_resource|NAME}` on a machine with internet access. If the job cannot see your home folder, point `NLTK_DATA` at the download.
      - when: {not line: 'NLTK'}
        step: Run `python -m spacy download {spacy_model|NAME}` in the job's environment, on a machine with internet access.
    retry: after_fix
    fix_by: user
    examples:
      - |
        LookupError:
          Please use the NLTK Downloader to obtain the resource:
      - 'OSError: [E050] Can''t find model ''en_core_web_sm''.'
    near_misses:
      - '[nltk_data]   Package punkt is already up-to-date!'

  - id: native-backend-missing
    cause: missing_dependency
    patterns:
      - 'Couldn''t find appropriate backend to handle uri'
      - 'Could not load libtorchcodec'
      - 'Java gateway process exited before sending'
      - 'cannot load MPI library'
      - 'No such file or directory: ''(?:ffmpeg|ffprobe|java|git|ninja|gcc|nvidia-smi|pdsh|mpirun)'''
    details:
      - 'No such file or directory: ''(?P<program>[\w-]+)'''
    title: A system package that Python needs is missing
    explanation: A Python package is installed, but the program or library that it calls[[, `{program}`,]] is not.
    fix:
      - when: {line: 'appropriate backend'}
        step: 'Give torchaudio a decoder: `pip install soundfile`, and FFmpeg for MP3 or M4A. A path that does not exist can give the same error.'
      - when: {line: 'libtorchcodec'}
        step: Install FFmpeg's shared libraries with `conda install -c conda-forge "ffmpeg<8"`, and the torchcodec release that matches your PyTorch.
      - when: {line: 'Java gateway'}
        step: Install a JDK that your Spark supports, or load its module, and set `JAVA_HOME` in the job script.
      - when: {line: 'MPI library'}
        step: Load the cluster's MPI module in the job script, or run `conda install -c conda-forge mpi4py openmpi`.
      - when: {program: '.'}
        step: Install `{program}` in the job's image or environment, or load its module in the job script. {program_hint|}
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Couldn''t find appropriate backend to handle uri a.wav and format None.'
      - 'RuntimeError: Could not load libtorchcodec. Likely causes:'
      - 'Exception: Java gateway process exited before sending its port number'
      - 'RuntimeError: cannot load MPI library'
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''ffprobe'''
    near_misses:
      - 'Using the ffmpeg backend'

  - id: worker-import-failed
    cause: missing_dependency
    role: symptom
    patterns:
      - 'The actor with name (?P<actor>\S+) failed to import on the worker'
    title: A Ray actor's code could not be imported
    explanation: The worker could not import the code of `{actor}`. The traceback after this message, if it was kept, says why.
    fix:
      - Import the actor's module with the workers' Python to see the error. Give every node the same packages, or ship them with `runtime_env`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: The actor with name Learner failed to import on the worker. This may be because needed library dependencies are not installed in the worker environment:'
    near_misses:
      - 'The actor with name Learner has started'

  - id: python-module-shadowed
    cause: user_code
    weight: decisive
    when: {exception: '^(?:AttributeError|ImportError)$', message: 'consider renaming ''(?P<file>[^'']+)'' since it has the same name'}
    title: A file of yours hides a library
    explanation: Python imported `{file}` in place of the library of the same name.
    fix:
      - Rename that file, and delete the `__pycache__` folder beside it.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: module ''random'' has no attribute ''seed'' (consider renaming ''/home/ana/lab/random.py'' since it has the same name as the standard library module named ''random'')'
    near_misses:
      - 'AttributeError: module ''lab'' has no attribute ''seed'''

  - id: python-namespace-import
    cause: user_code
    weight: generic
    when: {exception: '^ImportError$', message: 'cannot import name ''(?P<name>\w+)'' from ''(?P<source>[\w.]+)'' \(unknown location\)'}
    title: An import found only a bare folder
    explanation: Python took `{source}` to be a folder with no `__init__.py`, and found no `{name}` in it.[[ The import is in {place}.]]
    fix:
      - If `{source}` is yours, check that `{name}` is in this checkout, git submodules included, and add the `__init__.py` that should export it.
      - If it is an installed package, run from a folder that has no `{source}` in it, or reinstall the package.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/home/ana/lab/train.py", line 12, in <module>
            from nets import Decoder
        ImportError: cannot import name 'Decoder' from 'nets' (unknown location)
    near_misses:
      - 'ImportError: cannot import name ''Decoder'' from ''nets'' (/home/ana/lab/nets.py)'
