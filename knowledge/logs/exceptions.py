"""Sorts Python's exceptions, and the paths in their frames, by what they say of a failure."""

EXCEPTION_ENDINGS = (
    "Error|Exception|Interrupt|Exit|Failure|NotFound|Exceeded|Expired|Timeout|StopIteration|Invalid"
)

WRAPPERS = (
    r"ChildFailedError|ProcessRaisedException|ProcessExitedException|RemoteTraceback|RayTaskError"
    r"|CalledProcessError|TrainingFailedError|TuneError|EngineDeadError|ExceptionGroup|SystemExit"
    r"|RemoteError|RetryError|: Caught \w+ in |: in (user|converted) code:"
    r"|(?i:(exit(ed)?|return)( with)? ?(code|status))"
)
"""These exceptions say only that something else failed."""

PROBES = frozenset(
    {"KeyError", "AttributeError", "ImportError", "ModuleNotFoundError", "StopIteration", "Empty"}
)
"""Code provokes these exceptions on purpose, to choose a path."""
TRIALS = frozenset({"TypeError", "KeyError", "AttributeError"})
"""Once one of these is handled, it says nothing about what its handler then raises."""

WORDLESS = frozenset(
    {"KeyboardInterrupt", "AssertionError", "NotImplementedError", "StopIteration", "EOFError"}
)
"""These exceptions often have no message, so the name alone on a line is one of them."""

NEED_FRAMES = frozenset({"TypeError", "KeyError", "AttributeError", "IndexError", "NameError"})
"""Without its frames, such an exception says less than a wrapper that names what it called."""

TYPOS = frozenset({"NameError", "SyntaxError", "IndentationError", "TabError"})
BROKEN_LINKS = frozenset(
    {"BrokenPipeError", "ConnectionResetError", "EOFError", "BrokenProcessPool", "Empty"}
    | {"BrokenBarrierError"}
)
"""A process gets these exceptions when another one has died."""

OUTLIVED_THE_PROGRAM = (
    r"main thread is not in main loop|Event loop is closed|interpreter shutdown"
    r"|handle is closed|closed file|Bad file descriptor"
)
"""A background thread gets these errors when the program ends before it does."""

SIDE_PROGRAMS = r"/bin/(tensorboard|gpustat|nvitop)$|^/tmp/tmp\w+(/\w+)?\.py$"
"""These programs only watch a job, or are samples that it wrote in order to test them."""

LIBRARY_PATH = (
    r"(site|dist)-packages[/\\]|[/\\]lib(64)?[/\\]python[\d.]*[/\\]|^<(?!ipython|stdin|string|cell)"
    r"|\.(pyx|pxi)$|/bin/[\w-]+$|/torchinductor_[^/]+/|/__autograph_generated_file"
)
