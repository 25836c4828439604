# conda, pip, uv, environment modules and compilers.
version: 1
clues:
  # Lmod wraps its message to the terminal's width, so the module's name may be on the next line.
  - when: {nearby: '(?:\bunknown:|modulefile for|requested:)[^"''\n]*\n?[^"''\n]*["''](?P<unloaded_module>[\w.+/-]+)["'']'}
  - when: {unloaded_module: '^(?P<module_family>.+?)(?:/v?\d[^/]*)?$'}
  - when: {nearby: '(?:Cannot load module\s+|ERROR:\d+: Module )["''](?P<refused_module>[\w.+/-]+)'}
  - when: {line: '(?P<refused_module>[\w.+/-]+) cannot be loaded due to'}
  - when: {nearby: '(?:are loaded:\s+|loaded module\(s\) ''|"module unload |module swap )(?P<clashing_module>\w[\w.+/-]*)'}
  - when: {nearby: '(?:modules?(?:\(s\))? loaded:\s+|must be loaded first: |one of the module\(s\) '')(?P<prerequisites>\w[\w.+/, -]*\w)'}
  - when: {nearby: '(?:not available from current channels|ResolvePackageNotFound):\s+- (?P<conda_package>\S+)'}
rules:
  - id: conda-environment-missing
    cause: missing_dependency
    patterns: ['Could not find conda environment', 'EnvironmentLocationNotFound', 'Not a conda environment', 'bin/activate: No such file or directory', 'Cannot activate, prefix does not exist']
    details: ['conda environment: (?P<environment>\S+)', '(?P<environment>\S+)/bin/activate', '(?:Not a conda environment|prefix does not exist at): (?P<environment>\S+)']
    title: The Python environment does not exist
    explanation: 'The job could not activate its environment[[ `{environment}`]], so later commands ran without its packages.'
    fix:
      - when: {nearby: '(?P<conda_script>[^\s:]+/conda\.sh): No such file'}
        step: Correct the path `{conda_script}`, which does not exist either. `conda info --base` in your own shell prints the right folder.
      - when: {not line: 'bin/activate'}
        step: Check the name with `conda env list`. If it is listed without a name, or belongs to another conda, activate it by its full path.
      - when: {line: 'bin/activate'}
        step: Give the absolute path of `bin/activate`, on storage that compute nodes can see, or create the environment there.
      - when: {failed_cd: '.'}
        step: Also correct the `cd` to `{failed_cd}`[[ at line {failed_cd_line} of the job script]], which does not exist.
    retry: after_fix
    fix_by: user
    examples:
      - 'EnvironmentNameNotFound: Could not find conda environment: train'
      - 'EnvironmentLocationNotFound: Not a conda environment: /envs/train'
      - 'slurm_script: line 9: venv/bin/activate: No such file or directory'
      - 'critical libmamba Cannot activate, prefix does not exist at: /envs/train'
    near_misses: ['# conda environments:']

  - id: conda-environment-exists
    cause: config
    weight: generic
    patterns: ['CondaValueError: prefix already exists(?:: (?P<environment>\S+))?']
    title: The conda environment already exists
    explanation: 'The job tried to create an environment[[, `{environment}`,]] that an earlier run or another job had already made.'
    fix:
      - Create the environment once, outside the job, and only activate it in the job script. To change its packages, use `conda env update`.
      - If an interrupted run left it incomplete, remove it with `conda env remove -p {environment|PATH}` and create it again.
    retry: after_fix
    fix_by: user
    examples: ['CondaValueError: prefix already exists: /envs/train']
    near_misses: ['prefix: /envs/train']

  - id: shell-not-initialised
    cause: missing_dependency
    weight: generic
    patterns:
      - 'shell has not been properly configured to use .conda'
      - 'Run .(conda|mamba) init. before .(conda|mamba) activate'
      - '\b(module|conda): command not found'
      - 'conda\.sh: No such file or directory'
      - 'conda: error: argument COMMAND: invalid choice: ''activate'''
    title: conda or module is not set up in the job's shell
    explanation: Batch shells do not read your interactive start-up files, so the environment was not activated.
    fix:
      - when: {not line: 'module: command'}
        step: Put `source /path/to/conda/etc/profile.d/conda.sh` before `conda activate`. `conda info --base` in your own shell prints that folder.
      - when: {line: 'module: command'}
        step: Start the script with `#!/bin/bash -l`, or source `/etc/profile` before the first `module` command.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?:line (?P<script_line>\d+): )?(?P<conda_script>[^\s:]*conda\.sh): No such file'}
        explanation: 'The job script reads `{conda_script}`[[ at line {script_line}]], which does not exist on this node, so conda was not set up.'
        fix:
          - Correct that path. It is `etc/profile.d/conda.sh` in the folder that `conda info --base` prints in your own shell.
        example: 'job.sh: line 7: /opt/forge/etc/profile.d/conda.sh: No such file or directory'
    examples:
      - "CommandNotFoundError: Your shell has not been properly configured to use 'conda activate'."
      - "CondaError: Run 'conda init' before 'conda activate'"
      - 'slurm_script: line 8: module: command not found'
      - 'conda: error: argument COMMAND: invalid choice: ''activate'' (choose from ''clean'', ''create'')'
    near_misses: ['# >>> conda initialize >>>']

  - id: module-unknown
    cause: missing_dependency
    patterns:
      - 'The following module\(s\) are unknown'
      - 'Unable to locate a modulefile for'
      - 'but cannot be\s+loaded as requested'
      - 'These module\(s\) or extension\(s\) exist'
      - 'following error: +The following module\(s\)'
    title: An environment module could not be loaded
    explanation: 'The module {unloaded_module|that the job asks for} does not exist on this node, so later commands ran without it.'
    fix:
      - Find the versions that this cluster has with `module spider {module_family|NAME}` or `module avail {module_family|NAME}`, on the same kind of node, and load one of those.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'These module|as requested'}
        explanation: The module {unloaded_module|that the job asks for} exists, but needs its full version or another module loaded first, such as a compiler.
        fix:
          - Run `module spider {unloaded_module|NAME}`, and load what it lists before that module in the job script.
        example: |
          Lmod has detected the following error: These module(s) or extension(s) exist
          but cannot be loaded as requested: "fftw/3.3"
    examples:
      - 'Lmod has detected the following error: The following module(s) are unknown: "cuda/11.1"'
      - "ERROR: Unable to locate a modulefile for 'cuda/11.1'"
      - 'Lmod has detected the following error: These module(s) or extension(s) exist but cannot be loaded as requested: "cudnn"'
      - "Lmod has detected the following error:  The following module(s) are\nunknown: \"gcc/4.9\""
    near_misses: ['The following have been reloaded with a version change:']

  - id: module-conflict
    cause: version_mismatch
    weight: generic
    patterns: ['because these module\(s\) are loaded', 'conflicts with the currently loaded module', 'cannot be loaded due to a conflict', 'prevents the automatic swapping of modules']
    title: Two environment modules conflict
    explanation: 'The job could not load {refused_module|a module} alongside {clashing_module|one that was loaded already}, which may come from the shell that submitted the job.'
    fix: ['Start the script with `module purge`, then load modules from one toolchain.']
    retry: after_fix
    fix_by: user
    examples:
      - 'Lmod has detected the following error: Cannot load module "gcc/12" because these module(s) are loaded: intel'
      - "ERROR:150: Module 'gcc/12' conflicts with the currently loaded module(s) 'gcc/9'"
      - 'ERROR: gcc/12 cannot be loaded due to a conflict.'
      - 'Lmod has detected the following error: Your site prevents the automatic swapping of modules with same name.'
    near_misses: ['Lmod is automatically replacing "intel/19" with "gcc/12".']

  - id: module-prerequisite-missing
    cause: missing_dependency
    weight: generic
    patterns: ['cannot be loaded due to missing prereq\.', 'without these module(?:s|\(s\)) loaded', 'depends on one of the module\(s\)']
    title: An environment module needs another loaded first
    explanation: The job could not load {refused_module|a module}, which needs {prerequisites|another module} first, so later commands ran without it.
    fix:
      - when: {nearby: &alternatives '(?i)one of the.*(?:first: |\(s\) '')\S+ \w'}
        step: Load one of {prerequisites|the modules that the message lists} before it in the job script.
      - when: {not nearby: *alternatives}
        step: Load {prerequisites|the modules that the message lists} before it in the job script.
    retry: after_fix
    fix_by: user
    examples:
      - "ERROR: netcdf/4.9 cannot be loaded due to missing prereq.\n  HINT: the following module must be loaded first: hdf5"
      - "Cannot load module \"netcdf/4.9\" without these module(s) loaded:\n   hdf5"
      - "netcdf/4.9(8):ERROR:151: Module 'netcdf/4.9' depends on one of the module(s) 'hdf5/1.12 hdf5/1.14'"
    near_misses: ['Loading requirement: hdf5/1.14']

  - id: modulefile-broken
    cause: missing_dependency
    weight: generic
    patterns: ['error\s+when\s+evaluating\s+modulefile', 'following error: +Unable to load module because']
    details: ['(?P<modulefile>/[\w.+/-]+\.lua)\b']
    title: An environment module's file has an error
    explanation: 'The module exists, but its file[[ `{modulefile}`]] failed when it was run, so later commands ran without it.'
    fix:
      - Load it after `module purge`, in a script that starts with `#!/bin/bash -l`. The file may read a variable that only a login shell or another module sets.
      - If it still fails, load another version, and send the message to whoever maintains the module.
    retry: after_fix
    examples:
      - "Lmod has detected the following error: Unable to load module because of error when evaluating modulefile:\n  /sw/modules/fftw/3.3.lua: attempt to concatenate a nil value"
      - "Lmod has detected the following error: Unable to load module because of\nerror when evaluating modulefile:"
    near_misses: ['Loading modulefile fftw/3.3']

  - id: make-target-missing
    cause: not_found
    patterns:
      - '\*\*\* No rule to make target [`''‘](?P<target>[^''’]+)[''’](?:, needed by [`''‘](?P<needed_by>[^''’]+))?'
      - '\*\*\* No targets specified and no makefile found'
    title: make cannot find a target or a file
    explanation: '`make` found no Makefile in its working directory, or no rule there for what it was asked to build[[ (`{target}`)]].'
    fix:
      - Run `make` in the folder that holds the Makefile, or pass `-C FOLDER`[[, and check that it has a target named `{target}`]].
    retry: after_fix
    fix_by: user
    situations:
      - when: {needed_by: '.'}
        explanation: '{needed_by|The build} needs {target|a file}, which does not exist, and the Makefile has no rule that makes it.'
        fix:
          - Put {target|the file} in place, or correct its path in the Makefile. It may belong to a Git submodule that was not fetched.
          - If it was moved or renamed, delete the old build folder or run `make clean`, and build again.
        example: "make[1]: *** No rule to make target 'src/grid.cu', needed by 'grid.o'.  Stop."
    examples:
      - "make: *** No rule to make target 'train'.  Stop."
      - 'make: *** No targets specified and no makefile found.  Stop.'
    near_misses: ["make: Nothing to be done for 'all'."]

  - id: package-unavailable
    cause: missing_dependency
    weight: generic
    patterns:
      - 'No matching distribution found for'
      - 'Could not find a version that satisfies the requirement'
      - 'PackagesNotFoundError'
      - 'ResolvePackageNotFound'
      - 'was not found in the package registry'
      - 'Unable to locate package'
      - 'there is no package called'
    details:
      - '(?:found for|the requirement|locate package|package called) ''?(?P<package>[^\s'']+)'
      - 'from versions: (?:.*, )?(?P<newest>\d[^\s,)]*)\)'
    title: A package could not be found
    explanation: No usable release of {package|a required package} was found for this Python and platform.
    fix:
      - Check its name and version, and that it supports this Python. Some builds need their own index or channel.
      - If the node has no internet access, install on a login node beforehand.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'NotFound', conda_package: '.'}
        explanation: The channels that conda searched have no `{conda_package}` for this platform.
        fix:
          - when: {conda_package: '=.+=|^(?:appnope|libcxx|vc|vs20\d\d_runtime|pywin32)\b'}
            step: The environment was probably exported on another kind of machine. Export it again with `conda env export --from-history`, which leaves out builds and system packages.
          - Add the channel that has it, such as `-c conda-forge`, or loosen its version. If only PyPI has it, install it with pip.
        example: "ResolvePackageNotFound:\n  - zlib=1.2.13=h4dc903c_0"
      - when: {line: 'there is no package called \W+(?P<r_package>[\w.]+)'}
        title: An R package is not installed
        explanation: The R that ran the job cannot find `{r_package}`.
        fix:
          - Run `install.packages("{r_package}")` on a login node, with the same R version as the job. If it is in a personal library, set `R_LIBS_USER` in the job script.
        example: 'Error in library(lme4) : there is no package called ‘lme4’'
      - when: {package: '\+(?P<build>cu\d+|cpu|rocm[\d.]+)'}
        explanation: '`{package}` is a build that PyPI does not carry.'
        fix:
          - Add `--extra-index-url https://download.pytorch.org/whl/{build}` for PyTorch's own packages, and use a Python that this release supports.
        example: 'ERROR: No matching distribution found for torch==2.1.0+cu118'
      - when: {package: '^(?:cv2|yaml|PIL|skimage)$'}
        explanation: '`{package}` is the name to import, not the name to install.'
        fix:
          - Install `opencv-python-headless` for cv2, `PyYAML` for yaml, `Pillow` for PIL or `scikit-image` for skimage.
        example: 'ERROR: No matching distribution found for cv2'
      - when: {newest: '.'}
        explanation: The index has no {package|such release} for this Python and platform. The newest that it offers is {newest}.
        fix:
          - Use a Python version that the pinned release supports, or change the pin to a version that the error lists.
        example: 'ERROR: Could not find a version that satisfies the requirement torch==1.7.1 (from versions: 2.2.0, 2.3.1)'
      - when: {line: 'Unable to locate package'}
        fix:
          - Run `apt-get update` first, and check the package's name for this release of the OS.
        example: 'E: Unable to locate package libgl1-mesa'
    examples:
      - 'ERROR: No matching distribution found for torch==1.4.0'
      - 'ERROR: Could not find a version that satisfies the requirement torch==1.4.0 (from versions: 2.2.0)'
      - 'PackagesNotFoundError: The following packages are not available from current channels:'
      - 'ResolvePackageNotFound:'
      - 'Because torchh was not found in the package registry and you require torchh, we can conclude that your requirements are unsatisfiable.'
      - 'E: Unable to locate package libfoo'
      - "Error in library(arrow) : there is no package called 'arrow'"
    near_misses: ['Requirement already satisfied: torch in ./venv']

  - id: package-index-unreachable
    cause: network
    patterns: ['No matching distribution found for', 'Could not find a version that satisfies the requirement']
    near: ['Retrying \(Retry.*(NewConnectionError|NameResolutionError|ConnectTimeoutError|ReadTimeoutError|ProxyError|SSLError)']
    details:
      - '(?:No matching distribution found for|satisfies the requirement) (?P<package>\S+)'
    title: pip cannot reach its package index
    explanation: pip says that {package|the package} does not exist, but it never got through to the index. Compute nodes often have no internet access.
    fix: ['Install on a login node before you submit, or set your site''s proxy or mirror.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError('Failed to establish a new connection: [Errno 101] Network is unreachable')': /simple/torch/
        ERROR: Could not find a version that satisfies the requirement torch (from versions: none)
        ERROR: No matching distribution found for torch
    near_misses: ['ERROR: No matching distribution found for torch==1.4.0']

  - id: package-conflict
    cause: version_mismatch
    weight: generic
    patterns:
      - 'ResolutionImpossible'
      - 'package versions have conflicting dependencies'
      - 'UnsatisfiableError'
      - 'Could not solve for environment specs'
      - 'No solution found when resolving'
      - 'requires a different Python'
      - 'is not a supported wheel on this platform'
    details:
      - 'Cannot install (?P<packages>.+) because these package'
    title: The requested packages cannot be installed together
    explanation: The installer found no versions that satisfy every requirement[[ of {packages}]] on this Python and platform.
    fix: ['Loosen the pins that the message names, or use a Python version that they all support, in a fresh environment.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Package ''(?P<package>[^'']+)'' requires a different Python: (?P<found>\S+) not in ''(?P<wanted>[^'']+)'''}
        explanation: '{package} needs Python {wanted}, and this is {found}.'
        fix:
          - Create the environment with Python {wanted}, or install an older {package}.
        example: 'ERROR: Package ''stormlab'' requires a different Python: 3.9.18 not in ''>=3.11'''
      - when: {line: '(?P<wheel>\S+\.whl) is not a supported wheel'}
        explanation: '`{wheel}` was built for another Python version or platform.'
        fix:
          - Choose the wheel whose tags match the job's Python and CPU, such as `cp311` for Python 3.11. `pip debug --verbose` lists them.
        example: 'ERROR: fastio-1.0-cp310-cp310-linux_x86_64.whl is not a supported wheel on this platform.'
    examples:
      - 'ERROR: ResolutionImpossible: for help visit the documentation'
      - 'ERROR: Cannot install a==1 and b==2 because these package versions have conflicting dependencies.'
      - 'UnsatisfiableError: The following specifications were found to be incompatible with each other:'
      - 'error    libmamba Could not solve for environment specs'
      - '  × No solution found when resolving dependencies:'
      - "ERROR: Package 'a' requires a different Python: 3.8.10 not in '>=3.10'"
      - 'ERROR: a-1-cp311-cp311-linux_x86_64.whl is not a supported wheel on this platform.'
    near_misses: ['Solving environment: done']

  - id: package-build-failed
    cause: missing_dependency
    role: symptom
    patterns: ['Failed building wheel for', 'Could not build wheels for', 'metadata-generation-failed', 'error: subprocess-exited-with-error', 'CondaEnvException: Pip failed']
    details: ['wheels? for (?P<package>[\w.-]+)']
    title: A package failed to build
    explanation: pip tried to build {package|a package} from source, and the build failed.
    fix: ['Choose a version with a wheel for this Python, or load the compiler and toolkit that it needs. The first error in the build output says which.']
    retry: after_fix
    fix_by: user
    examples: ['  ERROR: Failed building wheel for flash-attn', 'ERROR: Could not build wheels for mpi4py', 'error: metadata-generation-failed', '  error: subprocess-exited-with-error', 'CondaEnvException: Pip failed']
    near_misses: ['Building wheel for flash-attn (setup.py): finished with status done']

  - id: python-install-broken
    cause: missing_dependency
    patterns: ['Fatal Python error: (init_fs_encoding|initfsencoding|Py_Initialize|Failed to import encodings)', 'error: externally-managed-environment']
    title: The job is using the wrong Python installation
    explanation: This Python cannot find its own library, or is the system's and may not be changed.
    fix: ['Unset `PYTHONHOME` and `PYTHONPATH`, and activate a virtual environment. Recreate it if it was moved or purged from scratch.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'externally-managed'}
        explanation: pip refused to change the system's own Python.
        fix:
          - Create an environment with `python3 -m venv`, activate it in the job, and install there.
        example: 'error: externally-managed-environment'
    examples: ['Fatal Python error: init_fs_encoding: failed to get the Python codec of the filesystem encoding', 'error: externally-managed-environment']
    near_misses: ['Python 3.11.7']

  - id: build-tool-missing
    cause: missing_dependency
    patterns:
      - 'fatal error: \S+\.(h|hpp|cuh): No such file'
      - 'ld: cannot find -l'
      - 'unable to execute ''\S+'': No such file'
      - 'error trying to exec ''cc1'
      - 'No CMAKE_\w+_COMPILER could be found'
      - 'no acceptable C compiler found'
      - 'can''t find Rust compiler'
    unless: ['-l(aio|cufile)\b']
    details: ['(fatal error:|cannot find|unable to execute) ''?(?P<missing>[^\s:'']+)']
    title: A compiler, header or library is missing
    explanation: Compiling failed because {missing|a build tool} is not installed where the job runs.
    fix: ['Load the module or install the development package that provides it. In a container, use a `devel` image.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {missing: '^mpi\.h$'}
        fix:
          - Load the cluster's MPI module before building, or install a ready build, as in `conda install -c conda-forge mpi4py`.
        example: 'src/solver.c:2:10: fatal error: mpi.h: No such file or directory'
      - when: {line: 'Rust compiler'}
        fix:
          - Choose a version of the package that has a wheel for this Python, or an older Python. Otherwise install Rust.
        example: 'error: can''t find Rust compiler'
      - when: {line: 'unable to execute|exec ''cc1|CMAKE_|no acceptable C'}
        fix:
          - Load a GCC module, or install `gcc` and `g++` in the image. Without root, `conda install -c conda-forge cxx-compiler` provides them.
        example: 'unable to execute ''g++'': No such file or directory'
    examples:
      - 'main.c:4:10: fatal error: mpi.h: No such file or directory'
      - '/usr/bin/ld: cannot find -lhdf5'
      - "unable to execute 'gcc': No such file or directory"
      - "gcc: error trying to exec 'cc1plus': execvp: No such file or directory"
      - 'No CMAKE_CXX_COMPILER could be found.'
      - 'configure: error: no acceptable C compiler found in $PATH'
      - "error: can't find Rust compiler"
    near_misses: ['/usr/bin/ld: cannot find -laio: No such file or directory']

  - id: compiler-version
    cause: version_mismatch
    patterns: ['unsupported GNU version', 'unrecognized command.line option \W+std=', 'build PyTorch with a too old version of GCC', 'CMake \S+ or higher is required']
    details:
      - 'You are running version (?P<running>[\d.]*\d)'
    title: The compiler's version does not suit this build
    explanation: The code or the CUDA toolkit needs a different version of the compiler or build tool from the one on `PATH`.
    fix: ['Load a supported version, point `CC` and `CXX` at it, and rebuild from clean.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'versions later than (?P<newest>\d+)'}
        explanation: This CUDA toolkit supports GCC only up to version {newest}.
        fix:
          - Load GCC {newest} or older and point `CC` and `CXX` at it, or use a newer CUDA toolkit. Then rebuild from clean.
        example: 'error: #error -- unsupported GNU version! gcc versions later than 12 are not supported!'
      - when: {line: 'CMake (?P<wanted>\S+) or higher'}
        explanation: The build needs CMake {wanted}[[, and found {running}]].
        fix:
          - Run `pip install "cmake>={wanted}"` in the environment, or load a newer CMake module.
        example: 'CMake 3.26 or higher is required.  You are running version 3.16.3'
      - when: {line: 'too old version|std='}
        explanation: The compiler on `PATH` is too old for the C++ standard that this code uses.
        fix:
          - Load GCC 9 or later in the job script, point `CC` and `CXX` at it, and rebuild from clean.
        example: 'g++: error: unrecognized command line option ''-std=c++17'''
    examples:
      - 'host_config.h:132:2: error: #error -- unsupported GNU version! gcc versions later than 11 are not supported!'
      - "c++: error: unrecognized command line option '-std=c++17'"
      - 'error: #error "You''re trying to build PyTorch with a too old version of GCC. We need GCC 9 or later."'
      - 'CMake 3.18 or higher is required.  You are running version 2.8.12'
    near_misses: ['gcc version 11.4.0']

  - id: compiler-killed
    cause: host_oom
    patterns: ['Killed signal terminated program', 'internal compiler error: Killed', 'virtual memory exhausted']
    title: The compiler ran out of memory
    explanation: A compiler process was killed, which nearly always means too many parallel jobs for the memory available.
    fix: ['Set `MAX_JOBS=2` or use `make -j2`, or build with more memory.']
    retry: after_fix
    fix_by: user
    action: more_memory
    examples: ['c++: fatal error: Killed signal terminated program cc1plus', 'g++: internal compiler error: Killed (program cc1plus)', 'virtual memory exhausted: Cannot allocate memory']
    near_misses: ['Using envvar MAX_JOBS (4) as the number of workers']
