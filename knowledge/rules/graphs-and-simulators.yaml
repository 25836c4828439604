# Graph libraries, and environments for reinforcement learning.
version: 1
rules:
  - id: graph-indices-invalid
    cause: user_code
    when:
      exception: '^(?:IndexError|ValueError|DGLError|RuntimeError)$'
      message: 'Encountered an index error\. Please ensure that all indices in ''edge_index''|Found (?:negative )?indices in ''edge_index''|Expected ''edge_index'' to|Expect number of features to match number of (?:nodes|edges)|There are 0-in-degree nodes|Cannot assign (?:node|edge) feature'
    title: A graph's edges do not fit its nodes
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'indices in'}
        step: Number the nodes from 0 to `x.size(0) - 1`. After taking a subgraph, pass `relabel_nodes=True`; `data.validate()` finds the bad graph.
      - when: {message: 'Expected ''edge_index'''}
        step: Pass `edge_index` as a `long` tensor of shape [2, edges], also for a graph with no edges.
      - when: {message: 'number of features'}
        step: Give one feature row for each node or edge, and pass `num_nodes` when building the graph, or isolated nodes at the end are lost.
      - when: {message: 'in-degree'}
        step: Add self-loops with `dgl.add_self_loop(g)`, or set `allow_zero_in_degree=True` on the layer.
      - when: {message: 'Cannot assign'}
        step: Move the graph to the features' device with `g = g.to(device)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'dgl._ffi.base.DGLError: There are 0-in-degree nodes in the graph, output for those nodes will be invalid.'
    near_misses:
      - 'ValueError: Expected ''name'' to be text'

  - id: graph-library-build
    cause: version_mismatch
    when:
      exception: '^(?:DGLError|RuntimeError|FileNotFoundError)$'
      message: 'Device API (?:cuda|gpu) is not enabled|Cannot find DGL C\+\+ graphbolt library|The ''data'' object was created by an older version of PyG'
    title: The graph library does not match PyTorch or CUDA
    explanation: The installed DGL is a CPU build, or was built for another PyTorch version.
    fix:
      - Install the DGL wheel for your exact PyTorch and CUDA versions from DGL's own wheel index, or install a PyTorch that it supports.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'older version of PyG'}
        title: The processed dataset is from an older PyG
        explanation: The dataset was processed and saved by an older PyTorch Geometric.
        fix:
          - Delete the `processed/` folder under the dataset's root, so that it is built again.
        example: 'RuntimeError: The ''data'' object was created by an older version of PyG. If this error occurred while loading an already existing dataset, remove the ''processed/'' directory'
    examples:
      - 'dgl._ffi.base.DGLError: c_runtime_api.cc:82: Check failed: allow_missing: Device API cuda is not enabled. Please install the cuda version of dgl.'
    near_misses:
      - 'RuntimeError: Device name is unknown'

  - id: gym-api-changed
    cause: version_mismatch
    when:
      exception: '^(?:ValueError|TypeError|AttributeError)$'
      message: 'values to unpack \(expected [245]\b|reset\(\) got an unexpected keyword argument ''(?:seed|options)''|object has no attribute ''seed'''
      last_code: '(?i)env\w*\.(?:step|reset|seed)\('
    title: The code is for another version of Gym
    explanation: 'The job stopped on `{error}`. Gym 0.26 and Gymnasium changed `step`, `reset` and seeding, and the code and the environment follow different versions.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Use `obs, reward, terminated, truncated, info = env.step(a)` and `obs, info = env.reset(seed=...)`, in your own environments and wrappers too.
      - Or, if the whole project uses the older form, install `gym<0.26`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "agent.py", line 41, in rollout
            obs, reward, done, info = env.step(action)
        ValueError: too many values to unpack (expected 4)
    near_misses:
      - |
        Traceback (most recent call last):
          File "agent.py", line 41, in rollout
            a, b, c, d = batch
        ValueError: too many values to unpack (expected 4)

  - id: policy-spaces-differ
    cause: checkpoint
    when:
      exception: '^ValueError$'
      message: '(?:Observation|Action) spaces do not match|Unexpected observation shape'
    title: The saved policy does not fit this environment
    explanation: 'The job stopped on `{error}`. The policy was made for other observations or actions.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Build the environment with the same version, options and wrappers as in training, including frame stacking. Pass `predict` only the observation, not the pair that `reset()` returns.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Observation spaces do not match: Box(-1.0, 1.0, (8,), float32) != Box(-1.0, 1.0, (9,), float32)'
    near_misses:
      - 'ValueError: Observation is missing'

  - id: simulator-cannot-render
    cause: config
    when:
      exception: '.'
      message: 'gladLoadGL error|an OpenGL platform library has not been loaded|Cannot initialize a (?:headless )?EGL|Failed to initialize (?:OpenGL|GLFW)|Failed to create GLFW window|''NoneType'' object has no attribute ''(?:eglQueryString|glGetError)'''
    title: The simulator cannot render without a display
    explanation: The job stopped on `{error}`. The simulator could not create an OpenGL context on this node.
    fix:
      - Export `MUJOCO_GL=egl` and `PYOPENGL_PLATFORM=egl` on a GPU node. A container also needs `libegl1`, and `graphics` in `NVIDIA_DRIVER_CAPABILITIES`.
      - Without a GPU, install `libosmesa6` and set both to `osmesa`, or turn off video recording.
    retry: after_fix
    fix_by: user
    examples:
      - 'mujoco.FatalError: gladLoadGL error'
    near_misses:
      - 'RuntimeError: Failed to initialize the robot'

  - id: mujoco-not-installed
    cause: missing_dependency
    patterns:
      - 'You appear to be missing MuJoCo'
      - 'Missing path to your environment variable'
    details:
      - '(?P<command>export LD_LIBRARY_PATH=\S+)'
    title: mujoco-py cannot find MuJoCo
    explanation: The `mujoco-py` package needs the MuJoCo 2.1 binaries, and their folder on `LD_LIBRARY_PATH`.
    fix:
      - Unpack MuJoCo in `~/.mujoco/mujoco210`, and add {command|its `bin` folder and `/usr/lib/nvidia` on `LD_LIBRARY_PATH`} to the job's script.
      - Or use the `-v4` or later environments, which need only `pip install mujoco`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Exception: 
        Missing path to your environment variable.
      - 'Exception: You appear to be missing MuJoCo.  We expected to find the file here: /home/ana/.mujoco/mujoco210'
    near_misses:
      - 'MuJoCo version 3.1.6'

  - id: isaac-gym-import-order
    cause: user_code
    when: {exception: '^ImportError$', message: 'PyTorch was imported before isaacgym'}
    title: Isaac Gym must be imported before PyTorch
    explanation: 'Isaac Gym refuses to load once PyTorch has been imported.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Put `import isaacgym` first in the entry script, above every module that imports `torch`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ImportError: PyTorch was imported before isaacgym modules.  Please import torch after isaacgym modules.'
    near_misses:
      - 'ImportError: PyTorch was not found'
