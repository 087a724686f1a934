// What the page was made with. Nothing changes it.

export const data = JSON.parse(document.getElementById("data").textContent);
export const pageKey = document.getElementById("data").dataset.key; // differs whenever the data do
export const pageTitle = document.getElementById("title").textContent;

/** The records of a table that is given as columns. */
export function records(columns = {}) {
  const keys = Object.keys(columns);
  return (columns[keys[0]] ?? []).map((_, position) => {
    const record = { position };
    for (const key of keys) record[key] = columns[key][position];
    return record;
  });
}

export const pick = (list, positions) => positions.map((position) => list[position]);

const ARRAYS = { uint8: Uint8Array, int16: Int16Array, int32: Int32Array, float32: Float32Array, float64: Float64Array };

/** The same keys, with each array that `page.packed` made as a typed array. */
export async function unpacked(arrays = {}) {
  const unpack = async ([name, [type, text]]) => {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    return [name, new ARRAYS[type](await new Response(stream).arrayBuffer())];
  };
  return Object.fromEntries(await Promise.all(Object.entries(arrays).map(unpack)));
}
