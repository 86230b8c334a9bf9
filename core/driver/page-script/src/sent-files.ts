// Rebuilds the caller's files from their bytes, for a browser that can't open them by path. This
// entry point runs in the page's own world, because no other could hand the page a folder or a drop.

interface Description {
  /** With its folders, if it is in one. */
  name: string;
  type: string;
  modified: number | null;
}

function decode(base64: string) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Blob([bytes]);
}

/** A form sends a folder's file under its whole path, but a script sees only the last part. */
function build(parts: Blob[], { name, type, modified }: Description) {
  const file = new File(parts, name, { type, lastModified: modified ?? Date.now() });
  if (!name.includes("/")) return file;
  return Object.defineProperties(file, {
    name: { value: name.slice(name.lastIndexOf("/") + 1) },
    webkitRelativePath: { value: name },
  });
}

export function main(element: Element) {
  const transfer = new DataTransfer();
  const real = Object.getOwnPropertyDescriptor(DragEvent.prototype, "dataTransfer") ?? {};
  let parts: Blob[] = [];
  return {
    append(base64: string) {
      parts.push(decode(base64));
    },
    /** Makes a file of all that has been appended since the last one. */
    finishFile(description: Description) {
      transfer.items.add(build(parts, description));
      parts = [];
    },
    giveToInput() {
      (element as HTMLInputElement).files = transfer.files;
      element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
      element.dispatchEvent(new Event("change", { bubbles: true }));
    },
    /** Until `endDrop`, the browser's own drop carries these files. */
    beginDrop() {
      Object.defineProperty(DragEvent.prototype, "dataTransfer", {
        ...real,
        get(this: DragEvent) {
          return this.type === "drop" ? transfer : real.get?.call(this);
        },
      });
    },
    endDrop() {
      Object.defineProperty(DragEvent.prototype, "dataTransfer", real);
    },
  };
}
