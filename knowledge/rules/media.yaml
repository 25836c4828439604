# Images, audio and video.
version: 1
rules:
  - id: data-media-unreadable
    cause: bad_data
    patterns:
      - 'cannot identify image file'
      - 'image file is truncated'
      - 'broken data stream when reading image file'
      - 'DecompressionBombError'
      - 'Format not recognised'
      - 'Invalid data found when processing input'
      - 'Unknown image file format'
      - '\(-215:Assertion failed\) !(?:_src|ssize)\.empty\(\)'
      - 'Could not find a (?:format|backend) to (?:read the specified file|open)'
      - 'LibsndfileError: '
      - 'DECORDError: '
      - '\(-215:Assertion failed\) !(?:_img|image|buf|src|_src\d)\.empty\(\)'
    unless:
      - '(?i)skip'
      - 'System error'
    details:
      - 'image file ''(?P<file>[^'']+)'''
      - 'imread_\(''(?P<unread>[^'']+)''\): can''t open'
      - '(?:Error opening|Error reading|backend to open|processing input:) [''`]?(?P<file>[^\s''`]*[^\s''`:.])'
    title: An image, audio or video file cannot be decoded
    explanation: 'The job could not decode {file|one of its input files}. It is damaged, empty or not the expected kind of file.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Replace or leave out {file|that file, printing each path before it is read to find it}. Open every file once before training, to find any others.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '\.empty\(\)(?: in function ''(?P<operation>[\w:]+)'')?'}
        title: OpenCV got an empty image
        explanation: 'OpenCV''s {operation|function} got an empty image. `cv2.imread` returns `None`, with no error, for a missing, damaged or unreadable file.[[ It could not read `{unread}`.]][[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check the image's path from the job's working directory, and raise an error with the path when `imread` returns `None`.
          - If the image was read, look for a crop with no width or height, or a video that has ended.
        example: 'cv2.error: OpenCV(4.8.0) color.cpp:182: error: (-215:Assertion failed) !_src.empty() in function ''cvtColor'''
      - when: {line: 'image file is truncated|broken data stream'}
        explanation: 'An image file ends early, as after an interrupted download or copy.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Find it by calling `Image.open(path).load()` on every file, and replace or remove it.
          - To train on such images as they are, set `PIL.ImageFile.LOAD_TRUNCATED_IMAGES = True`.
        example: 'OSError: image file is truncated (12 bytes not processed)'
      - when: {line: 'DecompressionBomb'}
        title: An image is too large for Pillow
        explanation: '[[The job stopped on `{error}`. ]]Pillow refuses very large images, as a guard against malicious files.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - If you trust the images, raise `PIL.Image.MAX_IMAGE_PIXELS`. Otherwise leave out or downscale the large ones.
        example: 'PIL.Image.DecompressionBombError: Image size (200000000 pixels) exceeds limit'
    examples:
      - 'soundfile.LibsndfileError: <exception str() failed>'
      - 'PIL.UnidentifiedImageError: cannot identify image file ''/data/train/0412.jpg'''
      - 'OSError: broken data stream when reading image file'
      - 'soundfile.LibsndfileError: Error opening ''a.wav'': Format not recognised.'
      - 'av.error.InvalidDataError: [Errno 1094995529] Invalid data found when processing input'
      - 'InvalidArgumentError: Unknown image file format. One of JPEG, PNG, GIF, BMP required.'
      - 'ValueError: Could not find a backend to open `a.png` with iomode `r`.'
      - 'soundfile.LibsndfileError: Error opening ''a.wav'': File contains data in an unknown format.'
      - 'decord._ffi.base.DECORDError: Error reading a.mp4'
      - 'cv2.error: OpenCV(4.9.0) loadsave.cpp:786: error: (-215:Assertion failed) !_img.empty() in function ''imwrite'''
    near_misses:
      - 'Found 50000 image files'

  - id: image-was-not-read
    cause: not_found
    when:
      exception: '^(?:AttributeError|TypeError)$'
      message: '''NoneType'' object (?:has no attribute ''(?:shape|astype|copy|ndim|transpose)''|is not subscriptable)'
      nearby: 'imread_\(''(?P<file>[^'']+)''\): can''t open'
    title: An image was not read
    explanation: '`cv2.imread` could not open `{file}` and returned `None`, which the code then used as an image.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Check that path from the job's working directory, with its extension and letter case. Restore the file, or leave it out of the list.
    retry: after_fix
    fix_by: user
    examples:
      - |
        [ WARN:0@1.2] global loadsave.cpp:241 findDecoder imread_('frames/0007.png'): can't open/read file: check file path/integrity
        Traceback (most recent call last):
          File "data.py", line 41, in load
            h, w = image.shape[:2]
        AttributeError: 'NoneType' object has no attribute 'shape'
    near_misses:
      - 'AttributeError: ''NoneType'' object has no attribute ''shape'''

  - id: image-read-returned-none
    cause: bad_data
    when:
      exception: '^(?:AttributeError|TypeError)$'
      message: '^''NoneType'' object'
      last_code: 'cv2?\.imread\('
    title: An image was not read
    explanation: '`cv2.imread` returned `None`, as it does for a file that is missing, damaged or not an image.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Print the path, and check it from the job's working directory. Restore that file, or leave it out of the list.
    retry: after_fix
    fix_by: user
    situations:
      - when: {log: '(?P<decoder_error>libpng error: [A-Za-z][A-Za-z: ]{3,40}?(?:[Ee]rror|data|incomplete)|Premature end of JPEG file|can''t read (?:header|data))'}
        title: An image file is damaged
        explanation: '`cv2.imread` returned `None`, and its decoder printed "{decoder_error}", so the file is there but truncated or corrupt.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Print the path when `imread` returns `None`, then download or copy that file again, or leave it out.
          - Read every image once before training, to find any others.
        example: |
          Premature end of JPEG file
          Traceback (most recent call last):
            File "data.py", line 41, in load
              image = cv2.imread(path)[:, :, ::-1]
          TypeError: 'NoneType' object is not subscriptable
    examples:
      - |
        Traceback (most recent call last):
          File "data.py", line 41, in load
            image = cv2.imread(path)[:, :, ::-1]
        TypeError: 'NoneType' object is not subscriptable
    near_misses:
      - |
        Traceback (most recent call last):
          File "data.py", line 41, in load
            image = cache.get(path)[0]
        TypeError: 'NoneType' object is not subscriptable

  - id: opencv-bad-input
    cause: user_code
    patterns:
      - 'cv2\.error: OpenCV\('
    unless:
      - '(?i)\.empty\(\)|Insufficient memory|Failed to allocate|can''t open|can''t read'
    details:
      - '> +- (?P<problem>\w+ is not a numpy array|Can''t parse .+)'
      - 'error: \(-\d+:(?P<reason>[^)]+)\).* in function ''(?P<operation>\w+)'''
    title: OpenCV rejected its input
    explanation: 'OpenCV refused the arguments of a call[[ to `{operation}`]][[: {reason}]].[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Pass NumPy arrays of type `uint8` or `float32`, as (height, width, channels). Images that are combined must have the same size and channels.
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: '- Can''t parse ''(?P<argument>\w+)''', operation: '.'}
        explanation: '`cv2.{operation}` could not use its `{argument}` argument.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Pass points and sizes as tuples of Python integers, as in `(int(x), int(y))`.
        example: |
          cv2.error: OpenCV(4.9.0) :-1: error: (-5:Bad argument) in function 'circle'
          > Overload resolution failed:
          >  - Can't parse 'center'. Sequence item with index 0 has a wrong type
      - when: {nearby: 'is not a numpy array|Expected Ptr<cv::UMat>|Layout of the output array', operation: '.'}
        explanation: '`cv2.{operation}` needs a contiguous NumPy array, and got something else, such as a tensor or a PIL image[[ ({problem})]].[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Convert a tensor with `x.detach().cpu().numpy()`, or a PIL image with `np.array`. Arrange it as (height, width, channels) in `uint8`, and apply `np.ascontiguousarray`.
        example: |
          cv2.error: OpenCV(4.9.0) :-1: error: (-5:Bad argument) in function 'resize'
          > Overload resolution failed:
          >  - src is not a numpy array, neither a scalar
      - when: {line: 'The function is not implemented\. Rebuild'}
        title: The job tried to open a window
        explanation: 'The code calls `cv2.imshow` or another window function, and this OpenCV build has no display support.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Remove `imshow`, `waitKey` and `destroyAllWindows`, and save images with `cv2.imwrite`.
        example: 'cv2.error: OpenCV(4.9.0) window.cpp:1272: error: (-2:Unspecified error) The function is not implemented. Rebuild the library with Windows, GTK+ 2.x or Cocoa support.'
      - when: {line: 'could not find (?:a writer|encoder) for the specified extension'}
        explanation: '`cv2.imwrite` chooses the format from the file''s extension, and this path has none that it knows.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - End the path in `.png` or `.jpg`.
        example: 'cv2.error: OpenCV(4.9.0) loadsave.cpp:696: error: (-2:Unspecified error) could not find a writer for the specified extension in function ''imwrite_'''
      - when: {nearby: '(?:number of channels in|Unsupported depth of) input image'}
        explanation: 'An OpenCV colour conversion got an image with the wrong channels or data type.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Give it (height, width, 3) in `uint8` or `float32`. Skip the conversion for an image that is already greyscale.
        example: |
          cv2.error: OpenCV(4.9.0) color.simd_helpers.hpp:92: error: (-2:Unspecified error) in function 'CvtHelper'
          > Invalid number of channels in input image:
    examples:
      - 'cv2.error: OpenCV(4.9.0) arithm.cpp:650: error: (-209:Sizes of input arguments do not match) in function ''arithm_op'''
    near_misses:
      - 'cv2.error: OpenCV(4.9.0) alloc.cpp:73: error: (-4:Insufficient memory) Failed to allocate 6220800 bytes'

  - id: pillow-bad-input
    cause: user_code
    when:
      exception: '^(?:TypeError|OSError|ValueError)$'
      message: 'Cannot handle this data type|cannot write mode \S+ as|unknown file extension|Too many dimensions: \d > |images do not match|Coordinate ''\w+'' is less than|[xy]1 must be greater than or equal to [xy]0'
    title: Pillow cannot handle this image's type
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'data type|dimensions'}
        step: 'Give `Image.fromarray` one image as (height, width, 3) or (height, width), in `uint8`: for floats from 0 to 1, `(x * 255).astype(np.uint8)`.'
      - when: {message: 'write mode'}
        step: Convert it with `.convert("RGB")` before saving.
      - when: {message: 'extension'}
        step: End the path in `.png` or `.jpg`, or pass `format=`.
      - when: {message: 'do not match'}
        step: Resize and convert both images to the same size and mode.
      - when: {message: 'Coordinate|must be greater'}
        step: Give the box as (left, top, right, bottom), not with a width and height, and skip boxes with no area.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'unknown file extension: \.(?:mp4|avi|mov|mkv|webm)'}
        title: Saving a video needs ffmpeg
        cause: missing_dependency
        explanation: The job stopped on `{error}`. Pillow cannot write video, and Matplotlib falls back to it when it finds no `ffmpeg`.
        fix:
          - Install `ffmpeg` in the environment or load its module, or save a `.gif`.
        example: 'ValueError: unknown file extension: .mp4'
    examples:
      - 'TypeError: Cannot handle this data type: (1, 1, 3), <f4'
    near_misses:
      - 'TypeError: Cannot handle this request'

  - id: image-transform-order
    cause: user_code
    when:
      exception: '^(?:TypeError|ValueError|KeyError)$'
      message: '(?:pic|img|Input tensor|tensor) should be (?:PIL Image|Tensor|a torch tensor|a float tensor|2/3 dimensional)|pic should not have > 4 channels|Unexpected type <class|Required crop size .* is larger|You have to pass data to augmentations as named|Height and Width of image, mask|image must be numpy array|Tensor is not a torch image|Expected tensor to be a tensor image'
    title: An image transform got the wrong kind of input
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'crop size'}
        step: Resize the image first, or pass `pad_if_needed=True`.
      - when: {message: 'as named|must be numpy'}
        step: Call Albumentations as `transform(image=np.array(img))["image"]`.
      - when: {message: 'Height and Width'}
        step: Resize the mask to its image's size, or mend that pair of files.
      - when: {message: '4 channels|dimensional'}
        step: 'Pass one image at a time: a tensor as (channels, height, width), or an array as (height, width, channels).'
      - when: {not message: 'crop size|as named|must be numpy|Height and Width|4 channels|dimensional'}
        step: Order the transforms as resizing and augmentation on a PIL image, then `ToTensor()` once, then `Normalize`. Convert a NumPy array with `Image.fromarray` first.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: pic should be PIL Image or ndarray. Got <class ''torch.Tensor''>'
    near_misses:
      - 'TypeError: path should be a string'

  - id: detection-boxes-invalid
    cause: bad_data
    when:
      exception: '^(?:ValueError|AssertionError)$'
      message: 'All bounding boxes should have positive height and width|Expected target boxes to be a tensor of shape|Expected [xy]_m(?:in|ax) for bbox|[xy]_max is less than or equal to [xy]_min|Results do not correspond to current coco set'
    title: A bounding box is not valid
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {not message: 'coco set|tensor of shape'}
        step: Convert the boxes to the expected format, usually (x1, y1, x2, y2); COCO stores a width and height. Clip them to the image, and drop those with no area.
      - when: {message: 'tensor of shape'}
        step: For an image with no objects, pass `torch.zeros((0, 4))` as its boxes.
      - when: {message: 'coco set'}
        step: Evaluate against the annotation file of the same split, with `image_id` values of the same type as in that file.
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: All bounding boxes should have positive height and width. Found invalid box [40.0, 12.0, 40.0, 30.0] for target at index 0.'
    near_misses:
      - 'AssertionError: All boxes were checked'

  - id: audio-invalid
    cause: bad_data
    when:
      exception: '^(?:ParameterError|AssertionError|ValueError|RuntimeError)$'
      message: 'Audio buffer is not finite|Audio data must be|choose a window size \d+ that is|Input signal length=\d+ is too small|was trained using a sampling rate of|Failed to (?:decode audio|load audio)|Failed to open the input'
    title: An audio clip cannot be used
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'is not finite'}
        step: Check for NaN in the waveform. Normalizing a silent clip divides by zero.
      - when: {message: 'must be'}
        step: Pass a floating-point NumPy array, and take it from the pair that `librosa.load` returns.
      - when: {message: 'window size|too small'}
        step: Filter out or pad very short clips, and pass the waveform as (channels, samples).
      - when: {message: 'sampling rate'}
        step: Resample the audio to the model's rate, for example with `cast_column("audio", Audio(sampling_rate=...))`.
      - when: {message: 'Failed to'}
        step: Check that the file exists and that `ffprobe` can read it. Replace it, or convert it to WAV.
    retry: after_fix
    fix_by: user
    examples:
      - 'librosa.util.exceptions.ParameterError: Audio buffer is not finite everywhere'
    near_misses:
      - 'ValueError: Audio is disabled'
