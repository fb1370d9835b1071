// Lists a zip and reads single members from it, so that gigabytes of media are never loaded or sent.

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const ZIP64_FIELD = 1;
const IN_ZIP64_FIELD = 0xffffffff;
const LONGEST_TAIL = 20 + 22 + 0xffff;
const LARGEST_DIRECTORY = 500e6;
const STORED = 0;
const DEFLATED = 8;

/** @typedef {{path: string, size: number, open: () => Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}} Member */

/** @param {Blob} zip @param {number} start @param {number} length */
async function read(zip, start, length) {
  return new DataView(await zip.slice(start, start + length).arrayBuffer());
}

/** @param {DataView} view @param {number} at */
const uint64 = (view, at) => Number(view.getBigUint64(at, true));

/** @param {Blob} zip */
async function readDirectory(zip) {
  const tail = await read(zip, Math.max(zip.size - LONGEST_TAIL, 0), LONGEST_TAIL);
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== END_OF_DIRECTORY) end--; // Running off the start throws.
  let size = tail.getUint32(end + 12, true);
  let start = tail.getUint32(end + 16, true);
  if (end >= 20 && tail.getUint32(end - 20, true) === ZIP64_LOCATOR) {
    const record = await read(zip, uint64(tail, end - 12), 56);
    [size, start] = [uint64(record, 40), uint64(record, 48)];
  }
  if (size > LARGEST_DIRECTORY) throw new RangeError("not a zip's directory");
  return read(zip, start, size);
}

/**
 * The unpacked size, the packed size and the offset. Those too large for 32 bits are in an extra field.
 * @param {DataView} directory @param {number} entry @param {number} extraStart @param {number} extraEnd
 */
function readExtent(directory, entry, extraStart, extraEnd) {
  let field = extraStart;
  while (field + 4 <= extraEnd && directory.getUint16(field, true) !== ZIP64_FIELD) {
    field += 4 + directory.getUint16(field + 2, true);
  }
  let taken = 0;
  const [size = 0, packedSize = 0, offset = 0] = [24, 20, 42].map((at) => {
    const value = directory.getUint32(entry + at, true);
    return value === IN_ZIP64_FIELD ? uint64(directory, field + 4 + 8 * taken++) : value;
  });
  return { size, packedSize, offset };
}

/**
 * Throws a RangeError if the file is not a whole zip.
 * @param {Blob} zip
 * @returns {Promise<Member[]>}
 */
export async function listZip(zip) {
  const directory = await readDirectory(zip);
  const decoder = new TextDecoder();
  const members = [];
  for (let entry = 0; entry < directory.byteLength;) {
    if (directory.getUint32(entry, true) !== DIRECTORY_ENTRY) throw new RangeError("not an entry");
    const isEncrypted = directory.getUint16(entry + 8, true) & 1;
    const method = directory.getUint16(entry + 10, true);
    const extraStart = entry + 46 + directory.getUint16(entry + 28, true);
    const extraEnd = extraStart + directory.getUint16(entry + 30, true);
    const { size, packedSize, offset } = readExtent(directory, entry, extraStart, extraEnd);
    const path = decoder.decode(directory.buffer.slice(entry + 46, extraStart));

    async function open() {
      if (isEncrypted || ![STORED, DEFLATED].includes(method)) throw new RangeError("not readable");
      const header = await read(zip, offset, 30);
      const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
      const packed = zip.slice(start, start + packedSize).stream();
      return method === STORED
        ? packed
        : packed.pipeThrough(new DecompressionStream("deflate-raw"));
    }

    members.push({ path: path.replaceAll("\\", "/"), size, open });
    entry = extraEnd + directory.getUint16(entry + 32, true);
  }
  return members;
}
