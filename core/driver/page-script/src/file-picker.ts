// Answers `showOpenFilePicker` and `showDirectoryPicker` during one `upload`. The protocol can only
// cancel those pickers. This entry point runs in the page's own world.

const PICKERS = ["showOpenFilePicker", "showDirectoryPicker"] as const;

/** A handle that reads as the real thing does. Like a real one, it has no keys to list. */
function handle(prototype: object, members: Record<string, unknown>) {
  const mayUse = async (asked?: { mode?: string }) =>
    asked?.mode === "readwrite" ? "denied" : "granted";
  const made: object = Object.create(prototype);
  const all = {
    queryPermission: mayUse,
    requestPermission: mayUse,
    isSameEntry: async (other: unknown) => other === made,
    ...members,
  };
  for (const [key, value] of Object.entries(all)) Object.defineProperty(made, key, { value });
  return made;
}

function fileHandle(file: File) {
  return handle(FileSystemFileHandle.prototype, {
    kind: "file",
    name: file.name,
    getFile: async () => file,
    createWritable: () => Promise.reject(new DOMException("It is read-only.", "NotAllowedError")),
  });
}

/** The folder that is `depth` levels down the paths of all these files. */
function folderHandle(files: File[], depth: number): object {
  const steps = (file: File) => file.webkitRelativePath.split("/");
  const children = new Map<string, object>();
  const groups = new Map<string, File[]>();
  for (const file of files) {
    const name = steps(file)[depth + 1] ?? "";
    if (!groups.get(name)?.push(file)) groups.set(name, [file]);
  }
  for (const [name, inside] of groups) {
    const file = inside.find((it) => steps(it).length === depth + 2);
    children.set(name, file ? fileHandle(file) : folderHandle(inside, depth + 1));
  }
  const lister = (list: () => Iterable<unknown>) =>
    async function* () {
      yield* list();
    };
  const child = async (name: string) =>
    children.get(name) ?? Promise.reject(new DOMException("No such entry.", "NotFoundError"));
  const entries = lister(() => children.entries());
  const folder = handle(FileSystemDirectoryHandle.prototype, {
    kind: "directory",
    name: files[0] ? steps(files[0])[depth] : "",
    entries,
    keys: lister(() => children.keys()),
    values: lister(() => children.values()),
    getFileHandle: child,
    getDirectoryHandle: child,
  });
  return Object.defineProperty(folder, Symbol.asyncIterator, { value: entries });
}

/** Takes the pickers' place until `end`. `input` then stands for the one that the page opened. */
export function main() {
  const scope = window as unknown as Record<string, unknown>;
  const originals = PICKERS.filter((name) => scope[name]).map(
    (name) => [name, scope[name]] as const,
  );
  let cancel = () => {};
  const picker = {
    input: null as HTMLInputElement | null,
    end() {
      for (const [name, original] of originals) scope[name] = original;
      cancel();
    },
  };
  for (const [name] of originals) {
    scope[name] = (options?: { multiple?: boolean }) =>
      new Promise((resolve, reject) => {
        const input = document.createElement("input");
        input.type = "file";
        input.multiple = Boolean(options?.multiple);
        input.webkitdirectory = name === "showDirectoryPicker";
        input.onchange = () => {
          const files = [...(input.files ?? [])];
          resolve(input.webkitdirectory ? folderHandle(files, 0) : files.map(fileHandle));
        };
        cancel = () => reject(new DOMException("The user aborted a request.", "AbortError"));
        picker.input = input;
      });
  }
  return picker;
}
