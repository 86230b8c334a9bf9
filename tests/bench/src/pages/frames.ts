// A page of cross-site frames. Each name under `localhost` is a site, and so a process, of its own.

export function framesPage(count: number, port: string): string {
  const frames = Array.from({ length: count }, (_, index) => {
    const source = `http://site${index + 1}.localhost:${port}/frame?number=${index + 1}`;
    return `<iframe title="Widget" src="${source}" width="220" height="80"></iframe>`;
  });
  return `<!doctype html><html lang="en"><title>Frames</title><link rel="icon" href="data:,">
<h1>Frames</h1>
<p><button id="count">Tally</button> <span id="counted" role="status">Counted 0</span></p>
${frames.join("\n")}
<script>
  window.counts = 0;
  count.addEventListener("click", () => (counted.textContent = "Counted " + ++counts));
</script>`;
}

export function frame(number: number): string {
  return `<!doctype html><html lang="en"><title>Widget</title>
<p>Widget ${number} is ready</p><button>Share</button>`;
}
