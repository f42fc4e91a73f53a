import { parseXml, XmlElement } from '@rgrove/parse-xml';
import XmlBuilder from 'fast-xml-builder';
import { LabError } from '../../../shared/errors.ts';

export type { XmlElement };

/** Entities that a document declares for itself are refused, so none can swell or name another file. */
export function parseRoot(content: string): XmlElement {
  try {
    return parseXml(content.trimStart()).root as XmlElement;
  } catch (cause) {
    const [detail] = (cause as Error).message.split('\n');
    throw new LabError(
      `The XML is damaged or nested too deeply (${detail}). Export it again.`,
      `XML 已损坏或嵌套过深（${detail}）。请重新导出。`,
    );
  }
}

export function localName({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The elements at a path below `parent`, where `*` stands for any name. */
export function select(parent: XmlElement, path: string): XmlElement[] {
  const childrenOf = (element: XmlElement, name: string): XmlElement[] =>
    element.children
      .filter((child) => child instanceof XmlElement)
      .filter((child) => name === '*' || localName(child) === name);
  return path.split('/').reduce((level, name) => level.flatMap((element) => childrenOf(element, name)), [parent]);
}

export function textAt(parent: XmlElement, path: string): string {
  return select(parent, path)[0]?.text.trim() ?? '';
}

/** The text of each child, by its name. */
export function fieldsOf(parent: XmlElement): Record<string, string> {
  return Object.fromEntries(select(parent, '*').map((child) => [localName(child), child.text.trim()]));
}

export const DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n';

const builder = new XmlBuilder({
  format: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** Keys that begin with @ are attributes, and an array repeats its element. */
export function toXml(tree: object): string {
  return builder.build(tree);
}
