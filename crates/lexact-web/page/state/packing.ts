// Long text in a link: UTF-8, then raw DEFLATE, then base64url with no padding.

/** The limit on decompressed text, so that a short link cannot exhaust the memory. */
const MOST_BYTES = 16 << 20;

/** A cache, since every move writes the same lists to the link again. */
const recent = new Map<string, string>();

export async function pack(text: string): Promise<string> {
  let packed = recent.get(text);
  if (packed === undefined) {
    const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    if (recent.size >= 6) recent.clear();
    recent.set(text, packed);
  }
  return packed;
}

export async function unpack(packed: string): Promise<string> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  let size = 0;
  const guard = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too long");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(stream.pipeThrough(guard)).text();
}
