/** A folder's last name or an address's scheme. A sorter's own name, or a drive's root, stays as it is. */
export function briefPlace(place: string): string {
  return place.replace(/(?<=^[a-z]{2,}:)\/\/.*/is, '…').replace(/^(?:[a-z]:)?[/\\].*?(?=[/\\][^/\\]+$)/is, '…');
}
