// Plays one shared vector through the typed methods. It runs in Node and in a web page.

export async function play(library, browser, { call, args = [], options }) {
  const name = call.replace(/ (.)/g, (_, letter) => letter.toUpperCase());
  const owner = name in browser ? browser : library;
  try {
    return await owner[name](...args, ...(options ? [options] : []));
  } catch (error) {
    if (!(error instanceof library.TabhandError)) throw error;
    return error.toJSON();
  }
}
