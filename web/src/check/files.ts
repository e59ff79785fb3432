// Reads files as people save them.

/** The editor would freeze on a huge text, so this is known before any engine is fetched. */
export function refuseIfLarge(name: string, size: number): void {
  if (size > 1 << 20) throw new Error(`${name} is larger than 1 MiB.`);
}

export async function readProgram(file: File): Promise<string> {
  refuseIfLarge(file.name, file.size);
  const bytes = await bytesOf(file);
  try {
    return decode(bytes);
  } catch {
    throw new Error(
      `${file.name} is not text in UTF-8. Open it in your editor, and paste it here.`,
    );
  }
}

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** UTF-8, or UTF-16 with a byte order mark. The mark is dropped. */
export function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  let encoding = 'utf-8';
  if (first === 0xff && second === 0xfe) encoding = 'utf-16le';
  if (first === 0xfe && second === 0xff) encoding = 'utf-16be';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
