// A box in which to type a message and attach a file to it.

const MAX_FILE_MIB = 10;

export function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** `say` takes {text, files}, and resolves to whether it worked. */
export function wireComposer(form, say, notify) {
  const { text: input, file: picker, attach, attached } = form.elements;
  const showAttached = () => {
    attached.hidden = !picker.files.length;
    attached.textContent = `${picker.files[0]?.name} ×`;
    attached.ariaLabel = `Remove ${picker.files[0]?.name}`;
  };
  const detach = () => {
    picker.value = "";
    showAttached();
  };
  attach.onclick = () => picker.click();
  attached.onclick = detach;
  picker.onchange = () => {
    showAttached();
    input.focus();
    if (!(picker.files[0]?.size > MAX_FILE_MIB * 2 ** 20)) return;
    notify(`The demo takes files of up to ${MAX_FILE_MIB} MiB. Attach only the log's end.`);
    detach();
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text && !picker.files.length) return;
    input.value = "";
    const unreadable = () => notify("That file cannot be read. Attach it again.");
    const files = await Promise.all([...picker.files].map(encoded)).catch(unreadable);
    if (files && (await say({ text, files }))) detach();
    else input.value ||= text;
  };
}
