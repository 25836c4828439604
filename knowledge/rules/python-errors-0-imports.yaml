# Guesses for Python's own exceptions. The first that holds answers, and the files are read in the order of their
# numbers. This one is first because an error inside an import says nothing about the job's own code.
version: 1
rules:
  - id: guess-breaks-on-import
    cause: version_mismatch
    weight: generic
    when:
      exception: '^(?:Type|Attribute|Key|Index|Name|Recursion)Error$'
      importing: '.'
      place: '.'
      not library_frames: '(?:/os\.py|<frozen os>) in __getitem__$'
    title: A library breaks while it is imported
    explanation: 'The job stopped on `{error}`[[, raised {site}]]. The job was only importing {importing}, so the fault is in the environment: {importing} does not fit a package beside it, or this Python.'
    fix:
      - Run `python -m pip check` in {env_path|that environment}, and upgrade {importing} together with the packages that it names.
      - Install the versions that the project pins in its `requirements.txt` or lock file, in a fresh environment.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            import loomkit
          File "/opt/env/lib/python3.11/site-packages/loomkit/__init__.py", line 57, in <module>
            register(Self)
        TypeError: Plain typing.Self is not valid
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        TypeError: Plain typing.Self is not valid
