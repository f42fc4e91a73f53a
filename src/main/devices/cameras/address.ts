/** Splits `device?name=value&…`. Windows's device paths hold question marks of their own. */
export function splitAddress(address: string): { device: string; options: URLSearchParams } {
  const [, device = address, options = ''] = /^(.*)\?([\w[\]]+=[^?]*)$/.exec(address) ?? [];
  return { device, options: new URLSearchParams(options) };
}
