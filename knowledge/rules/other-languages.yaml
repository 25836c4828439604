# How programs end that are not written in Python, or the compiled parts of those that are.
version: 1
rules:
  - id: rust-panic
    cause: user_code
    weight: generic
    patterns: ['panicked at (?:''(?P<inline_reason>.*)'', )?(?P<source>\S+\.rs):(?P<source_line>\d+)']
    title: Rust code panicked
    explanation: 'Rust code panicked at `{source}`, line {source_line}[[: "{panic_reason}"]].'
    fix:
      - Correct the input that the message describes, or handle that case at `{source}`, line {source_line}. `RUST_BACKTRACE=1` shows the callers.
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: 'ThreadPoolBuildError|failed to spawn thread'}
        title: Rust code could not start its threads
        cause: os_limit
        fix:
          - Set `RAYON_NUM_THREADS` to the job's number of CPUs, and check the limit on processes with `ulimit -u`.
        example: |
          thread '<unnamed>' panicked at src/registry.rs:12:10:
          The global thread pool has not been initialized.: ThreadPoolBuildError
      - when: {source: '\.cargo/|^/rustc/|^crates/|^/(?:__w|home/runner|io)/'}
        cause: unknown
        fix:
          - That file belongs to a library. Check the input that it was given, and upgrade it. `RUST_BACKTRACE=1` shows the callers.
        example: "thread '<unnamed>' panicked at 'no entry', /root/.cargo/registry/src/loom/lib.rs:12:5"
    examples:
      - |
        thread 'main' panicked at src/grid.rs:12:9:
        index out of bounds: the len is 3 but the index is 3
    near_misses: ['0 workers panicked at start-up']

  - id: parser-refused-input
    cause: bad_data
    weight: generic
    patterns:
      - 'Error\("(?P<complaint>.+)", line: (?P<input_line>[1-9]\d*), column: (?P<input_column>\d+)\)'
      - '(?i:error)\b.*?(?P<complaint>(?:invalid (?:type|value|length)|(?:missing|unknown|duplicate) (?:field|variant)|EOF while parsing|trailing (?:comma|characters)|expected value).*?) at line (?P<input_line>\d+) column (?P<input_column>\d+)'
      - '(?:parse error|yaml-cpp: error) (?:at|on) line (?P<input_line>\d+), column (?P<input_column>\d+): (?P<complaint>.+)'
      - 'parse error: (?P<complaint>.+) at line (?P<input_line>\d+), column (?P<input_column>\d+)'
    when: {not traceback: '.'}
    title: An input could not be parsed
    explanation: 'A parser refused its input at line {input_line}, column {input_column}: "{complaint}". That position is in the text that it read, not in the program''s source.'
    fix:
      - Look at line {input_line} of the file that the program was reading, and correct it or the step that wrote it.
      - when: {complaint: '\bnull\b'}
        step: If the value may be absent, make the field optional in the program. Some JSON writers turn NaN and infinity into `null`.
      - when: {complaint: '(?i)\bEOF\b|end of input|unfinished'}
        step: The text ends early, so check that whatever wrote it had finished.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'yaml-cpp|(?i:config)'}
        cause: config
        example: 'yaml-cpp: error at line 4, column 9: illegal map value'
    examples:
      - 'Error: Error("missing field `weft`", line: 7, column: 3)'
      - 'Error: invalid type: null, expected u32 at line 12 column 20'
      - 'jq: parse error: Unfinished string at EOF at line 90, column 4'
      - '2025/03/01 10:00:00 parse error on line 5, column 8: bare " in non-quoted-field'
    near_misses: ['warning: unused variable at line 3, column 9']

  - id: rust-extension-panic
    cause: user_code
    weight: generic
    when: {exception: '^PanicException$'}
    title: A library's Rust code panicked
    explanation: The job stopped on `{error}`[[, raised {site}]]. The library's Rust code met an input that it does not handle.
    fix:
      - Find the input on which it happens, such as an empty or missing value, and filter it out. Upgrade the library too, since a panic is a bug in it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'ThreadPoolBuildError|failed to spawn thread|could not spawn threads'}
        title: Rust code could not start its threads
        cause: os_limit
        explanation: The job stopped on `{error}`[[, raised {site}]].
        fix:
          - Set `RAYON_NUM_THREADS` to the job's number of CPUs, and check the limit on processes with `ulimit -u`.
        example: 'pyo3_runtime.PanicException: The global thread pool has not been initialized.: ThreadPoolBuildError'
    examples: ['pyo3_runtime.PanicException: no entry found for key']
    near_misses: ['Registered a handler for PanicException']

  - id: native-check-failed
    cause: unknown
    weight: generic
    patterns:
      - 'Check failed: +(?P<check>\S.*)'
      - 'Assertion [`''‘](?P<check>.+)[''’] failed\.'
    unless: ['block: \[\d|[Ww]arning|\bW\d{4} ']
    details: ['(?P<source>[\w.+-]+\.(?:cc|cpp|cxx|cu|c|h|hpp)):(?P<source_line>\d+)(?:\]|:) .*(?:Check failed|Assertion)']
    when: {not exception: '.', line: '\.(?:cc|cpp|cxx|cu|c|h|hpp):\d+'}
    title: A check in compiled code failed
    explanation: 'Compiled code stopped the process because a check[[ in `{source}`, line {source_line},]] did not hold: `{check}`.'
    fix:
      - If the check is about a size, a shape or a file, correct that input. An empty batch and an array of over 2^31 elements are common reasons.
      - If the code is a library's, search its issues for that check, and try a newer release.
    situations:
      - when: {check: 'out of memory', line: '(?i)cuda'}
        title: Out of GPU memory
        cause: gpu_oom
        fix:
          - Lower the batch size, and check `nvidia-smi` for other processes on the GPU.
        retry: after_fix
        fix_by: user
        example: 'F0101 10:00:00.1 41 memory.cpp:12] Check failed: error == cudaSuccess (2 vs. 0)  out of memory'
    examples:
      - 'F0101 10:00:00.1 41 grid.cc:12] Check failed: rows > 0 (0 vs. 0)'
      - "weave: src/grid.c:12: refine: Assertion `rows > 0' failed."
    near_misses:
      - 'Health check failed: retrying'
      - 'Loss.cu:250: kernel: block: [0,0,0], thread: [1,0,0] Assertion `t >= 0 && t < n_classes` failed.'

  - id: cpp-standard-exception
    cause: user_code
    weight: generic
    when: {exception_type: '^std::(?:out_of_range|length_error|invalid_argument)$'}
    title: C++ code did not catch an exception
    explanation: The program stopped on `{error}`.
    fix:
      - when: {message: '^sto[a-z]+'}
        step: Text that is not a number, or is too large, was read as one. Look for a missing argument, a header row or a blank line in the input.
      - when: {not message: '^sto[a-z]+'}
        step: An index, a key or a size was out of range. Check that the input is not empty or shorter than the program expects.
      - To find the line, build with `-g`, and run it in `gdb` with `catch throw`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        terminate called after throwing an instance of 'std::invalid_argument'
          what():  stoi
    near_misses: ['Catching std::out_of_range is optional']

  - id: sanitizer-report
    cause: user_code
    patterns: ['ERROR: AddressSanitizer: (?P<fault>[\w-]+)']
    details: ['SUMMARY: AddressSanitizer: \S+ (?P<where>\S+ in \S+)']
    title: AddressSanitizer found a memory error
    explanation: AddressSanitizer stopped the program on `{fault}`[[, at `{where}`]].
    fix:
      - Correct the access in the first frame of the report that is your own. The stacks after it show where that memory was allocated or freed.
    retry: after_fix
    fix_by: user
    examples: ['==41==ERROR: AddressSanitizer: heap-use-after-free on address 0x6020']
    near_misses: ['Built with AddressSanitizer']

  - id: cuda-program-error
    cause: unknown
    weight: generic
    patterns:
      - 'GPUassert: (?P<reason>.+) (?P<source>\S+) (?P<source_line>\d+)'
      - 'CUDA error at (?P<source>\S+):(?P<source_line>\d+) code=\d+\((?P<reason>\w+)\)'
      - 'Cuda failure (?P<source>\S+\.cu):(?P<source_line>\d+):? ''(?P<reason>[^'']+)'''
    unless: ['NCCL|no error']
    title: A CUDA call failed
    explanation: The program's own check at `{source}`, line {source_line}, got "{reason}" from CUDA.
    fix:
      - Check the sizes and pointers of that call, and the grid and block of the launch before it. `compute-sanitizer` names the call or kernel at fault.
    situations:
      - when: {reason: 'out of memory'}
        title: Out of GPU memory
        cause: gpu_oom
        fix:
          - Allocate less, free buffers that are no longer used, or ask for a GPU with more memory. `nvidia-smi` shows whether another process holds some.
        retry: after_fix
        fix_by: user
        example: 'GPUassert: out of memory sum.cu 12'
    examples:
      - 'GPUassert: invalid argument sum.cu 12'
      - 'CUDA error at sum.cu:12 code=1(cudaErrorInvalidValue) "cudaMemcpy(a, b, n, kind)"'
      - "Cuda failure sum.cu:12 'invalid argument'"
    near_misses: ['GPUassert: no error sum.cu 12']

  - id: fortran-runtime-error
    cause: user_code
    weight: generic
    patterns:
      - 'Fortran runtime error: (?P<reason>.+)'
      - 'forrtl: severe \(\d+\): (?P<reason>.+)'
    unless: ['SIGSEGV|insufficient virtual memory']
    details:
      - 'At line (?P<source_line>\d+) of file (?P<source>\S+)'
      - 'unit = \d+, file = ''(?P<data_file>[^'']+)'''
    title: A Fortran program stopped on an error
    explanation: The program stopped on "{reason}"[[, at `{source}`, line {source_line}]].
    fix:
      - when: {reason: '(?i)bound'}
        step: Compare that index with the size that the array was declared or allocated with.
      - when: {not source: '.'}
        step: Rebuild with `-g -traceback` (Intel) or `-g -fbacktrace` (GNU) to see the line.
      - when: {source: '.', not reason: '(?i)bound'}
        step: Correct the statement at `{source|that file}`[[, line {source_line}]], or the value that it is given.
    retry: after_fix
    fix_by: user
    situations:
      - when: {reason: '(?i)end.of.file|bad (?:real|integer|value)|input conversion|syntax error|namelist'}
        title: A Fortran program could not read its input
        cause: bad_data
        fix:
          - Check that {data_file|the input file} is complete, and holds the number and types of values that the `READ` expects. `OPEN` creates an empty file if the path is wrong.
        example: 'Fortran runtime error: End of file'
      - when: {reason: 'file not found|Cannot open file'}
        title: A file or folder does not exist
        cause: not_found
        fix:
          - Check that path from the job's working directory. A name such as `fort.10` means that the unit was never opened.
        example: 'forrtl: severe (29): file not found, unit 10, file /work/fort.10'
    examples: ["Fortran runtime error: Index '9' of dimension 1 of array 'u' above upper bound of 8"]
    near_misses: ['Fortran runtime warning: An array temporary was created']

  - id: r-error
    cause: user_code
    weight: generic
    patterns: ['Execution halted']
    when:
      nearby: '(?m)^(?P<reason>Error(?: in |:).*(?:\n(?:  |! |ℹ |Caused by ).*){0,4})\n(?:(?:[^E\n].*)?\n){0,25}Execution halted'
      not nearby: 'no package called|cannot allocate|No such file|Permission denied|No space left|quota exceeded'
    title: An R script stopped on an error
    explanation: R stopped on "{reason}".
    fix:
      - when: {reason: 'object \W+(?P<object>[\w.]+)\W+ not found'}
        step: Define `{object}` in the script, or check that the data has such a column. A batch job does not have your interactive workspace.
      - when: {reason: 'could not find function \W+(?P<name>[\w.%>]+)'}
        step: Call `library()` for the package that has `{name}`, or `source()` its file, at the top of the script.
      - when: {reason: 'NA/NaN|missing value'}
        step: Drop or fill the missing values before that call, and check that its columns are numeric.
      - when: {not reason: 'object .* not found|could not find function|NA/NaN|missing value'}
        step: Correct the call that the message names, or its input. `options(error = function() traceback(2))` shows the calls that led there.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Error in eval(expr) : object 'depth' not found
        Execution halted
    near_misses: ['Execution halted at the breakpoint']

  - id: julia-error
    cause: user_code
    weight: generic
    patterns: ['ERROR: LoadError: (?P<reason>.+)']
    unless: ['OutOfMemoryError|Out of GPU memory']
    details: ['in expression starting at (?P<where>\S+)']
    title: A Julia program stopped on an error
    explanation: Julia stopped on "{reason}"[[, while it ran `{where}`]].
    fix:
      - Correct the first call under `Stacktrace` that is in your own code, or the values that it is given.
    retry: after_fix
    fix_by: user
    situations:
      - when: {reason: 'Package (?P<package>\w+) .*(?:not found in current path|does not seem to be installed)'}
        title: A Julia package is not installed
        cause: missing_dependency
        explanation: The active Julia environment does not have `{package}`.
        fix:
          - Start Julia with `--project=FOLDER`, and run `Pkg.instantiate()` or `Pkg.add("{package}")` in that project on a login node first.
        example: 'ERROR: LoadError: ArgumentError: Package Plots not found in current path.'
    examples: ['ERROR: LoadError: DomainError with -1.0']
    near_misses: ['Precompiling Plots: 0 errors']

  - id: matlab-error
    cause: user_code
    weight: generic
    patterns: ['Error in (?P<name>[\w./>]+) \(line (?P<source_line>\d+)\)']
    when:
      nearby: '(?m)^(?P<reason>(?:Error using .*\n)?\S.*)\n\s*\nError in (?P<first_name>[\w./>]+) \(line (?P<first_line>\d+)\)'
      not nearby: 'exceeds maximum array size|No such file'
    title: A MATLAB program stopped on an error
    explanation: MATLAB stopped in `{first_name}`, line {first_line}, on "{reason}"
    fix:
      - when: {reason: '(?:Unrecognized|Undefined) function (?:or variable )?''(?P<unknown>\w+)'}
        step: If `{unknown}` is a function, `addpath` its folder in the script, or check that its toolbox is installed. If it is a variable, set it first.
      - when: {not reason: '(?:Unrecognized|Undefined) function'}
        step: Print the `size` and `class` of the values on that line, and correct the one that the message describes.
    retry: after_fix
    fix_by: user
    situations:
      - when: {reason: 'Unable to (?:find|read|open) file'}
        title: A file or folder does not exist
        cause: not_found
        fix:
          - Give the file's absolute path, or `cd` to its folder in the script.
        example: |
          Error using load
          Unable to read file 'grid.mat'.

          Error in weave (line 12)
    examples:
      - |
        Index exceeds the number of array elements.

        Error in weave (line 12)
    near_misses: ['Error in percent (line fit): 0.4']

  - id: matlab-licence
    cause: config
    patterns: ['License Manager Error -(?P<number>\d+)']
    title: MATLAB could not get a licence
    explanation: The licence manager refused with error -{number}.
    fix:
      - Load the cluster's MATLAB module, or set `MLM_LICENSE_FILE` to the licence server. If it still fails, give an administrator that number.
    situations:
      - when: {number: '= 4'}
        cause: quota
        explanation: Every licence for MATLAB, or for one of the toolboxes that the job uses, is in use.
        fix: ['Run fewer jobs at once, or ask the scheduler for the licence so that the job waits for one.']
        retry: helps
        example: 'License Manager Error -4'
    examples: ['License Manager Error -15']
    near_misses: ['License Manager started']

  - id: java-exception
    cause: user_code
    weight: generic
    patterns:
      - 'Exception in thread "main" (?P<reason>[\w.$]+.*)'
      - 'Error: (?P<reason>Could not find or load main class \S+)'
    when: {not nearby: 'OutOfMemoryError|No space left|quota exceeded'}
    title: A Java program stopped on an exception
    explanation: Java stopped on `{reason}`[[, at `{java_place}`]].
    fix:
      - when: {nearby: '(?s).*Caused by: (?P<root>[^\n]+)'}
        step: 'Start from the error behind it: `{root}`.'
      - Correct the first call in the stack that is in your own code, or the input that it is given.
    retry: after_fix
    fix_by: user
    situations:
      - when: {reason: '(?:FileNotFound|NoSuchFile)Exception: (?P<path>\S+)(?: \(No such file|$)'}
        title: A file or folder does not exist
        cause: not_found
        fix: ['Check `{path}` from the job''s working directory, or give an absolute path.']
        example: 'Exception in thread "main" java.io.FileNotFoundException: grid.txt (No such file or directory)'
      - when: {reason: 'UnsupportedClassVersionError'}
        title: The program needs a newer Java
        cause: version_mismatch
        explanation: The program was compiled for a newer Java[[ (class file version {java_class_version})]] than the one that ran it.
        fix: ['Load a newer JDK, and set `JAVA_HOME`. Class file version 55 needs Java 11, 61 needs 17, and 65 needs 21.']
        example: 'Exception in thread "main" java.lang.UnsupportedClassVersionError: Weave (class file version 65.0)'
      - when: {reason: 'NoClassDefFoundError|ClassNotFoundException|load main class'}
        title: Java cannot find a class
        cause: missing_dependency
        fix: ['Add the jar or folder that holds that class to `-cp` or `CLASSPATH`, with an absolute path.']
        example: 'Error: Could not find or load main class org.loom.Weave'
    examples: ['Exception in thread "main" java.lang.ArithmeticException: / by zero']
    near_misses: ['Exception in thread "metrics" java.lang.InterruptedException']

  - id: go-panic
    cause: user_code
    weight: generic
    patterns:
      - 'panic: (?P<reason>.+)'
      - 'fatal error: (?P<reason>concurrent map .+|all goroutines are asleep.*)'
    near: ['goroutine \d+ \[']
    title: A Go program panicked
    explanation: A Go program stopped on "{reason}"[[, at `{go_place}`]].
    fix:
      - If the program is yours, correct that line or its input. If it is a tool that the job calls, check its arguments and try a newer release.
    examples:
      - |
        panic: runtime error: integer divide by zero

        goroutine 1 [running]:
      - |
        fatal error: concurrent map writes

        goroutine 7 [running]:
    near_misses: ['kernel.panic: 0']

clues:
  - when: {inline_reason: '(?P<panic_reason>.+)'}
  - when: {nearby: 'panicked at \S+:\n(?P<panic_reason>.+)'}
  - when: {nearby: 'Exception in thread "main" .*\n\s+at \S+\((?P<java_place>\w+\.\w+:\d+)\)'}
  - when: {line: 'class file version (?P<java_class_version>\d+)'}
  - when: {nearby: 'goroutine \d+ \[running\]:\n.*\n\s+(?P<go_place>\S+\.go:\d+)'}
