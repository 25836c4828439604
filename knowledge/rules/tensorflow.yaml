version: 1
clues:
  # A graph's error gives its reason after a long stack, far from the exception's own line.
  - when: {log: 'OOM when allocating tensor with shape ?(?P<tensorflow_shape>\[[\d,]+\])'}
  - when: {log: '(?P<tensorflow_reason>\S[^\n]*)\n\s*\[\[\{\{node (?P<tensorflow_node>[^\s}]+)'}

rules:
  - id: tensorflow-oom
    cause: gpu_oom
    patterns:
      - 'OOM when allocating tensor'
      - 'ResourceExhaustedError: .*(?:failed to allocate memory|Graph execution error)'
      - 'Dst tensor is not initialized'
      - 'Blas (?:GEMM|SGEMM|xGEMM) launch failed'
    unless:
      - 'by allocator (?:cpu|mklcpu)'
    title: GPU out of memory
    explanation: TensorFlow could not get GPU memory[[ for a tensor of shape {tensorflow_shape}]].
    fix:
      - when: {tensorflow_shape: '^\[(?P<first>\d{1,4}),'}
        step: Lower the batch size, which is probably {first}, or use smaller inputs or mixed precision.
      - when: {not tensorflow_shape: '^\[\d{1,4},'}
        step: Lower the batch size, and feed large arrays in batches through `tf.data`. If the tensor is a dense layer's weights, pool before flattening.
      - TensorFlow takes nearly all of a GPU at start, so check for a second process on it, or set `TF_FORCE_GPU_ALLOW_GROWTH=true`.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    situations:
      - when: {line: 'Dst tensor is not initialized'}
        explanation: TensorFlow could not copy an array to the GPU. `fit` and `predict` copy a whole NumPy array at once, whatever the batch size.
        fix:
          - 'Feed the data in batches: use a generator, or build the `tf.data.Dataset` under `with tf.device("CPU"):`.'
          - When training several models in one process, call `keras.backend.clear_session()` between them.
        example: 'InternalError: Failed copying input tensor from CPU:0 to GPU:0 in order to run _EagerConst: Dst tensor is not initialized.'
    examples:
      - 'tensorflow.python.framework.errors_impl.ResourceExhaustedError: OOM when allocating tensor with shape[64,512,56,56] and type float on /job:localhost/replica:0/task:0/device:GPU:0 by allocator GPU_0_bfc'
      - 'ResourceExhaustedError: failed to allocate memory [Op:AddV2]'
      - 'InternalError: Blas GEMM launch failed : a.shape=(32, 784)'
    near_misses:
      - 'Created device /job:localhost/replica:0/task:0/device:GPU:0 with 38402 MB memory'

  - id: tensorflow-host-oom
    cause: host_oom
    patterns:
      - 'OOM when allocating tensor .* by allocator (?:mkl)?cpu'
    details:
      - 'with shape ?(?P<shape>\[[\d,]+\])'
    title: TensorFlow could not get host memory
    explanation: A tensor[[ of shape {shape}]] did not fit in the machine's memory.
    fix:
      - Lower the batch size or shuffle buffer, or ask for more memory. If you meant to use a GPU, check that TensorFlow sees it.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - 'ResourceExhaustedError: OOM when allocating tensor with shape[90000,90000] on CPU:0 by allocator cpu'
    near_misses:
      - 'Allocation of 822083584 exceeds 10% of free system memory.'

  - id: tensorflow-tensorrt-missing
    cause: missing_dependency
    role: warning
    patterns:
      - 'Could not load dynamic library ''libnvinfer'
      - 'Cannot dlopen some TensorRT libraries'
    title: TensorFlow could not load TensorRT
    explanation: Training does not need TensorRT. In a container that includes it, this suggests that a TensorFlow installed under ~/.local is hiding the image's own.
    fix:
      - In a container, set `PYTHONNOUSERSITE=1` so that Python ignores ~/.local, and print `tensorflow.__file__` to confirm.
      - Keep extra packages in a virtual environment for each image.
    fix_by: user
    examples:
      - 'W tensorflow/stream_executor/platform/default/dso_loader.cc:55] Could not load dynamic library ''libnvinfer.so.6''; dlerror: libnvinfer.so.6: cannot open shared object file: No such file or directory'
      - 'W tensorflow/compiler/tf2tensorrt/utils/py_utils.cc:30] Cannot dlopen some TensorRT libraries.'
    near_misses:
      - 'Successfully opened dynamic library libnvinfer.so.7'

  - id: tensorflow-gpu-libraries
    cause: missing_dependency
    role: warning
    patterns:
      - 'Cannot dlopen some GPU libraries'
      - 'Could not load dynamic library ''libcu'
    title: TensorFlow is not using the GPU
    explanation: TensorFlow could not load a CUDA library, so it may be running on the CPU.
    fix:
      - If the job should use a GPU, load the CUDA and cuDNN versions for this TensorFlow release, or install `tensorflow[and-cuda]`.
    fix_by: user
    examples:
      - 'W gpu_device.cc:1850] Cannot dlopen some GPU libraries. Please make sure the missing libraries mentioned above are installed properly'
      - 'W dso_loader.cc:64] Could not load dynamic library ''libcudnn.so.8''; dlerror: libcudnn.so.8: cannot open shared object file: No such file or directory'
    near_misses:
      - 'Successfully opened dynamic library libcudnn.so.8'

  - id: tensorflow-api-version
    cause: version_mismatch
    patterns:
      - 'No module named ''(?:tensorflow\.(?:contrib|python\.keras)|keras\.(?:engine|src|utils|layers|wrappers))'
      - 'Your currently installed version of Keras is Keras 3'
      - 'Keras 3 only supports'
      - 'is not compatible with eager execution'
      - 'DNN library is not found'
    title: The code is for another TensorFlow or Keras version
    explanation: '[[The job stopped on `{error}`. ]]The code or the saved model belongs to a different release of TensorFlow or Keras than the one installed.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Install the versions that the project was written for. For Keras 2 code, install `tf-keras` and set `TF_USE_LEGACY_KERAS=1`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'tensorflow\.contrib|eager execution'}
        explanation: '[[The job stopped on `{error}`. ]]The code was written for TensorFlow 1, and TensorFlow 2 is installed.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {line: 'contrib'}
            step: Run it with TensorFlow 1.15, which needs Python 3.7 or older. `tf.contrib` is gone from version 2; `tf_slim` replaces its `slim` part.
          - when: {line: 'eager'}
            step: Use `import tensorflow.compat.v1 as tf`, and call `tf.disable_v2_behavior()` at the start.
        example: 'ModuleNotFoundError: No module named ''tensorflow.contrib'''
      - when: {line: 'DNN library'}
        title: TensorFlow cannot use the installed cuDNN
        explanation: TensorFlow could not start cuDNN. It is missing, or older than the version that this TensorFlow was built with.
        fix:
          - Install `tensorflow[and-cuda]`, or load the cuDNN for this release, and take other copies off `LD_LIBRARY_PATH`.
        example: 'UnimplementedError: DNN library is not found.'
    examples:
      - 'ValueError: Your currently installed version of Keras is Keras 3, but this is not yet supported in Transformers.'
      - 'ValueError: File format not supported: filepath=model. Keras 3 only supports V3 `.keras` files'
      - 'RuntimeError: tf.placeholder() is not compatible with eager execution.'
    near_misses:
      - 'TensorFlow version: 2.15.0'

  - id: keras-3-changes
    cause: version_mismatch
    when:
      exception: '^(?:ValueError|TypeError|AttributeError)$'
      message: 'The filepath provided must end in|The filename must end in `\.weights\.h5`|Invalid filepath extension for saving|A KerasTensor cannot be used as input to a TensorFlow function|Argument\(s\) not recognized: \{''lr''|`keras\.optimizers\.legacy` is not supported in Keras 3|is deprecated in the new Keras optimizer|Could not locate function ''m[sa]e''|Unrecognized keyword arguments(?: passed to \w+)?: [\[{]''(?:batch_shape|groups|time_major|batch_input_shape|input_length)|\.fit\(\) got an unexpected keyword argument ''(?:workers|use_multiprocessing)''|has no attribute ''(?:fit|predict|evaluate)_generator'''
    title: The code or model is for Keras 2
    explanation: 'The job stopped on `{error}`. Keras 3, the default since TensorFlow 2.16, differs from Keras 2 here.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'must end in|filepath extension'}
        step: End the path in `.keras` for a whole model, or `.weights.h5` for weights only. For a SavedModel, call `model.export`.
      - when: {message: 'KerasTensor'}
        step: Replace the `tf.*` call with its `keras.ops` form, or move it into a layer's `call`.
      - when: {message: '''lr''|optimizer'}
        step: Use `keras.optimizers` with `learning_rate=`, and a schedule in place of `decay`.
      - when: {message: 'locate function'}
        step: Load with `compile=False`, then compile the model again.
      - when: {message: 'Unrecognized keyword'}
        step: Load the model with the Keras version that saved it, or rebuild it in code and load only its weights.
      - when: {message: 'workers|use_multiprocessing|_generator'}
        step: Call `fit`, `predict` or `evaluate` directly, and give `workers` to the `PyDataset`.
      - when: {not message: 'batch_shape'}
        step: 'Or keep Keras 2: install `tf-keras`, and set `TF_USE_LEGACY_KERAS=1` before importing TensorFlow.'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: The filepath provided must end in `.keras` (Keras model format). Received: filepath=best.h5'
    near_misses:
      - 'ValueError: The filepath is empty'

  - id: keras-custom-object
    cause: checkpoint
    when:
      exception: '^(?:ValueError|TypeError)$'
      message: '(?:Unknown (?:layer|loss function|metric function|activation function)|Could not locate (?:class|function)):? ''?(?P<name>\w+)'
      error: 'custom_object|register_keras|custom classes'
    title: The saved model uses a class that Keras does not know
    explanation: 'The saved model refers to `{name}`, which is not part of Keras.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Import it, and pass it to `load_model` in `custom_objects`. If it is only a loss or metric, `compile=False` is enough for inference.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Unknown layer: ''PatchEncoder''. Please ensure you are using a `keras.utils.custom_object_scope`'
    near_misses:
      - 'ValueError: Unknown layer: conv9'

  - id: tensorflow-shape-mismatch
    cause: user_code
    patterns:
      - 'is incompatible with the layer'
      - 'Incompatible shapes: \['
      - 'ValueError: Shapes \(.*\) are incompatible'
      - 'Dimensions must be equal, but are'
      - 'logits and labels must (?:have the same|be broadcastable)'
      - 'Arguments `target` and `output` must have the same'
      - 'Input to reshape is a tensor with \d+ values'
      - 'Matrix size-incompatible: In\[0\]'
      - 'Cannot batch tensors with different shapes'
      - '`logits` and `labels` must have the same shape'
    details:
      - '(?P<mismatch>(?:Incompatible shapes: \[|Dimensions must be equal|Input to reshape is|Matrix size-incompatible|Shapes \(|`?logits`? and `?labels|Arguments `target`|Cannot batch tensors)[^{]*)'
    title: Tensor shapes do not match
    explanation: 'A layer or loss received a shape that it was not built for.[[ TensorFlow says `{mismatch}`.]][[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Compare one batch's shapes with `model.summary()`. Give the data the model's input size, and the last layer the labels' shape.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'layer "?(?P<layer>[\w/]+)"? is incompatible with the layer: (?P<reason>expected (?:min_)?ndim=(?P<wanted>\d), found ndim=(?P<given>\d).*[^.\s])', given: '> wanted'}
        explanation: 'The input of the layer `{layer}` has too many dimensions: {reason}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {reason: 'received: [(\[]None, None, '}
            step: Two leading `None`s usually mean that the data was batched twice. Remove one `.batch()`; loaders such as `image_dataset_from_directory` batch already.
          - Leave the batch dimension out of the model's `Input` or `input_shape`, and drop any extra axis from the data.
        example: 'ValueError: Input 0 of layer "pool" is incompatible with the layer: expected ndim=4, found ndim=5. Full shape received: (None, None, 64, 64, 8)'
      - when: {line: 'layer "?(?P<layer>[\w/]+)"? is incompatible with the layer: (?P<reason>.*[^.\s])'}
        explanation: 'The layer `{layer}` cannot take its input: {reason}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Resize or reshape the data to the expected shape, or change the model's `Input`. If only the batch dimension is missing, call `.batch(n)` on the dataset or use `x[None]`.
        example: 'ValueError: Input 0 of layer "dense" is incompatible with the layer: expected axis -1 of input shape to have value 784'
      - when: {line: 'Shapes \(|logits|`target`'}
        explanation: 'The labels do not have the shape of the model''s output.[[ TensorFlow says `{mismatch}`.]][[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Use `sparse_categorical_crossentropy` for integer labels and `categorical_crossentropy` for one-hot ones, with one output for each class. `binary_crossentropy` needs one output for each label.
        example: 'ValueError: Shapes (None, 1) and (None, 10) are incompatible'
      - when: {line: 'Cannot batch'}
        explanation: 'The dataset''s elements differ in shape.[[ TensorFlow says `{mismatch}`.]][[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Resize them before `.batch`, or use `.padded_batch`.
        example: 'InvalidArgumentError: Cannot batch tensors with different shapes in component 0. First element had shape [40,3] and element 1 had shape [52,3].'
    examples:
      - 'InvalidArgumentError: Incompatible shapes: [32,10] vs. [32,1]'
      - 'ValueError: Dimensions must be equal, but are 10 and 5'
      - 'InvalidArgumentError: logits and labels must have the same first dimension'
      - 'ValueError: Arguments `target` and `output` must have the same rank (ndim). Received: target.shape=(None,), output.shape=(None, 10)'
      - 'InvalidArgumentError: Input to reshape is a tensor with 6272 values, but the requested shape requires a multiple of 800'
      - 'InvalidArgumentError: Matrix size-incompatible: In[0]: [32,512], In[1]: [256,10]'
      - 'ValueError: `logits` and `labels` must have the same shape, received ((None, 2) vs (None, 1)).'
    near_misses:
      - 'Output Shape (None, 10)'

  - id: tensorflow-label-out-of-range
    cause: user_code
    patterns:
      - 'Received a label value of (?P<index>-?\d+) which is outside the valid range of \[0, (?P<size>\d+)\)'
      - 'indices\[[\d,]+\] = (?P<index>-?\d+) is not in \[0, (?P<size>\d+)\)'
    title: A label or index is out of range
    explanation: 'The data holds the index {index}, and the layer has only {size} entries, counted from 0.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {line: 'label value'}
        step: Give the last layer one unit for each class, and renumber the labels from 0.
      - when: {line: 'indices'}
        step: Set the embedding's `input_dim` to the highest id plus 1, or map unknown ids to a reserved one.
    retry: after_fix
    fix_by: user
    examples:
      - |
        tensorflow.python.framework.errors_impl.InvalidArgumentError: Graph execution error:

        Received a label value of 5 which is outside the valid range of [0, 5).  Label values: 1 5 2
      - 'InvalidArgumentError: indices[3,12] = 20000 is not in [0, 20000)'
    near_misses:
      - 'Label values: 0 1 2 3 4'

  - id: xla-unsupported-operation
    cause: user_code
    patterns:
      - 'Detected unsupported operations when trying to compile graph \S+ on (?P<device>XLA_\w+): (?P<operation>\w+)'
    title: XLA cannot compile an operation
    explanation: The graph uses `{operation}`, which has no kernel for {device}.
    fix:
      - when: {device: 'TPU'}
        step: 'Move `{operation}` out of the TPU step, or run it on the host CPU with outside compilation: `tf.config.set_soft_device_placement(True)` or `tf.tpu.outside_compilation`.'
      - when: {not device: 'TPU'}
        step: Pass `jit_compile=False` to `model.compile` or `tf.function`, or move `{operation}` out of the compiled function, for example into the `tf.data` pipeline.
    retry: after_fix
    fix_by: user
    examples:
      - 'InvalidArgumentError: Detected unsupported operations when trying to compile graph step_41[] on XLA_GPU_JIT: EagerPyFunc (No registered ''EagerPyFunc'' OpKernel for XLA_GPU_JIT devices)'
    near_misses:
      - 'Compiled cluster using XLA!'

  - id: tensorflow-graph-failed
    cause: user_code
    role: symptom
    when: {exception: '^(?:InvalidArgumentError|UnimplementedError)$', message: '^Graph execution error'}
    title: An operation in the TensorFlow graph failed
    explanation: 'An operation[[, `{tensorflow_node}`,]] rejected its input while the model ran.[[ TensorFlow says `{tensorflow_reason}`.]][[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {tensorflow_reason: 'Cast string to'}
        step: Encode text labels and features as numbers before `fit`.
      - when: {tensorflow_reason: 'broadcastable|[Ss]hape|[Dd]imension'}
        step: Compare one batch's shapes with `model.summary()`. The last layer's output must have the labels' shape.
      - when: {tensorflow_reason: 'predictions must be'}
        step: 'This metric needs probabilities: end the model with a sigmoid, or check its outputs for NaN.'
      - Compile with `run_eagerly=True` and run one batch, to get the line and the values at fault.
    retry: after_fix
    fix_by: user
    examples:
      - |
        tensorflow.python.framework.errors_impl.UnimplementedError: Graph execution error:

        Cast string to float is not supported
           [[{{node loss/Cast}}]] [Op:__inference_train_function_12]
    near_misses:
      - 'InvalidArgumentError: the flag is not known'

  - id: tensorflow-graph-misuse
    cause: user_code
    when:
      exception: '.'
      message: '(?:Using|Iterating over) a symbolic `tf\.Tensor`|using a `tf\.Tensor` as a Python `bool`|''(?:Symbolic|Keras)Tensor'' object has no attribute ''numpy''|only supports singleton tf\.Variables|tried to create variables on non-first call|Cannot convert a symbolic (?:tf\.)?Tensor|The optimizer cannot recognize variable|This optimizer can only be called for the variables'
    title: Python code was used inside a TensorFlow graph
    explanation: 'The code treats a tensor as a Python value inside `tf.function` or `fit`, where it has no value yet.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Use `tf.cond`, `tf.shape` and other TensorFlow operations there, or wrap the code in `tf.py_function`. `run_eagerly=True` also works, but is slower.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: '[Vv]ariable'}
        explanation: 'Variables were created after the function had been traced, or one optimizer is used for a second model.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Create layers once, outside the `tf.function`. Give each new model its own optimizer and its own `tf.function`.
        example: 'ValueError: tf.function only supports singleton tf.Variables created on the first call.'
    examples:
      - 'NotImplementedError: Cannot convert a symbolic tf.Tensor (loss/truediv:0) to a numpy array.'
    near_misses:
      - 'TypeError: Cannot convert a string'

  - id: keras-data-unsuitable
    cause: user_code
    when:
      exception: '^ValueError$'
      message: 'Failed to convert a NumPy array to a Tensor|Failed to find data adapter|Unrecognized data type: |Data cardinality is ambiguous|Invalid dtype: (?:object|str)|[Ll]ayer \S+ expects \d+ input\(s\), but it received|Unexpected result of `\w+_function`|Asked to retrieve element 0, but the Sequence has length 0|The PyDataset has length 0'
    title: Keras cannot use the data as given
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'Failed to|Unrecognized|Invalid dtype'}
        step: Convert the inputs and the labels with `np.asarray(x, dtype="float32")`, after encoding text, filling missing values and padding rows to one length.
      - when: {message: 'cardinality'}
        step: Give x and y the same number of samples in their first dimension. A list of arrays counts as several inputs, so stack it.
      - when: {message: 'expects'}
        step: Yield each batch as `(inputs, labels)`, with one entry in `inputs` for each `Input` of the model.
      - when: {message: 'Unexpected result|length 0'}
        step: The data gave no batches. Check its path, and that `steps_per_epoch` is not 0. `flow_from_directory` needs one subfolder for each class.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Failed to convert a NumPy array to a Tensor (Unsupported object type float).'
    near_misses:
      - 'ValueError: Failed to convert the date'

  - id: tensorflow-record-mismatch
    cause: bad_data
    patterns:
      - 'Feature: (?P<feature>\S+) \(data type: \w+\) is required but could not be found'
      - 'Key: (?P<feature>\S+)\.\s+Can''t parse serialized Example'
    title: A TFRecord does not fit its feature description
    explanation: The feature `{feature}` is missing from a record, or has another length or type than the parser declares.
    fix:
      - Print one record with `tf.train.Example.FromString`, and give `{feature}` the same name, type and shape. Use `VarLenFeature` if its length varies.
    retry: after_fix
    fix_by: user
    examples:
      - 'InvalidArgumentError: Feature: label (data type: int64) is required but could not be found.'
      - 'InvalidArgumentError: Key: boxes.  Can''t parse serialized Example.'
    near_misses:
      - 'Feature: label (data type: int64)'

  - id: tensorflow-configured-late
    cause: user_code
    when:
      exception: '^RuntimeError$'
      message: '(?:Physical|Visible|Virtual) devices cannot be modified after being initialized'
    title: TensorFlow's GPUs were configured too late
    explanation: 'The code sets memory growth or visible devices after TensorFlow has started using the GPU.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Do it directly after `import tensorflow`, or export `TF_FORCE_GPU_ALLOW_GROWTH=true` and `CUDA_VISIBLE_DEVICES` instead.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Physical devices cannot be modified after being initialized'
    near_misses:
      - 'RuntimeError: devices cannot be listed'
