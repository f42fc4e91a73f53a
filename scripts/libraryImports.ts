// Which libraries a Windows binary needs in order to load. The build's own PC has many that a lab's has not.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Format } from 'pe-library';

/** Every Windows 10 has these, and the sets named api-ms-win-*. The Visual C++ runtime is no part of it. */
const PART_OF_WINDOWS = new Set(
  `advapi32 bcrypt bcryptprimitives cfgmgr32 crypt32 d3d12 dbghelp dnsapi gdi32 iphlpapi kernel32 msvcrt ntdll ole32
  oleaut32 psapi setupapi shell32 shlwapi user32 userenv winhttp winmm winusb ws2_32`
    .split(/\s+/)
    .map((name) => `${name}.dll`),
);

/** From Microsoft's "PE Format", the import directory table. */
const IMPORT_ENTRY = { bytes: 20, nameAt: 12 };

/** In lower case, and without those that are loaded only on first use. */
export function importsOf(file: string): string[] {
  const bytes = readFileSync(file);
  const { buffer } = new Uint8Array(bytes);
  const dos = Format.getImageDosHeader(buffer);
  const headers = Format.getImageNtHeadersByDosHeader(buffer, dos);
  const sections = [...Format.getImageSectionHeadersByNtHeaders(buffer, dos, headers)];
  const offsetOf = (address: number): number => {
    const [section] = sections.filter(({ virtualAddress }) => virtualAddress <= address).slice(-1);
    return address - section.virtualAddress + section.pointerToRawData;
  };

  const table = headers.optionalHeaderDataDirectory.get(Format.ImageDirectoryEntry.Import).virtualAddress;
  const names: string[] = [];
  for (let entry = table; table !== 0; entry += IMPORT_ENTRY.bytes) {
    const name = bytes.readUInt32LE(offsetOf(entry) + IMPORT_ENTRY.nameAt);
    if (name === 0) break;
    names.push(bytes.toString('latin1', offsetOf(name), bytes.indexOf(0, offsetOf(name))).toLowerCase());
  }
  return names;
}

/**
 * What the binaries under a folder import that is neither Windows's own nor beside them. Node loads an addon with
 * LOAD_WITH_ALTERED_SEARCH_PATH, so a library beside node.exe is of no use to it.
 */
export function missingImports(folder: string): { binary: string; library: string }[] {
  const binaries = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(exe|dll|node)$/i.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name));
  return binaries.flatMap((binary) => {
    const beside = ['node.exe', ...readdirSync(dirname(binary)).map((name) => name.toLowerCase())];
    return importsOf(binary)
      .filter((name) => !(PART_OF_WINDOWS.has(name) || name.startsWith('api-ms-win-') || beside.includes(name)))
      .map((library) => ({ binary, library }));
  });
}

export function checkImports(folder: string): void {
  const lines = missingImports(folder).map(({ binary, library }) => `${relative(folder, binary)} needs ${library}`);
  if (lines.length > 0) throw new Error(`On a clean Windows these would not load:\n${lines.join('\n')}`);
}
