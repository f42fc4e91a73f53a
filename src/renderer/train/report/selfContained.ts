const PAGE_STYLE = `
  @page { size: A4; margin: 12mm }
  html { color-scheme: light; print-color-adjust: exact }
  body { width: 700px; margin: 24px auto; background: #fff }
  section, tr { break-inside: avoid }
  @media print { body { margin: 0 auto } }`;

/** The file can load nothing and run nothing. */
const METAS = `<meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">`;

async function dataUrlOf(url: string): Promise<string> {
  const picture = await (await fetch(url)).blob();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(picture);
  });
}

/** A copy of `element` as a page of HTML that needs nothing else: styles and pictures inside, links to the app gone. */
export async function selfContained(element: HTMLElement, title: string): Promise<string> {
  const page = document.implementation.createHTMLDocument(title);
  const rules = [...document.styleSheets].flatMap(({ cssRules }) =>
    [...cssRules].filter((rule) => !(rule instanceof CSSFontFaceRule)).map(({ cssText }) => cssText),
  );
  page.head.appendChild(page.createElement('style')).textContent = rules.join('\n') + PAGE_STYLE;
  page.documentElement.lang = document.documentElement.lang;
  page.body.append(page.importNode(element, true));
  for (const link of page.querySelectorAll('a[href^="#/"]')) link.removeAttribute('href');
  await Promise.all(
    [...page.images].map(async (image) => {
      if (!image.src.startsWith('data:')) image.src = await dataUrlOf(image.getAttribute('src') as string);
    }),
  );
  return `<!doctype html>\n${page.documentElement.outerHTML.replace('<head>', `<head>${METAS}`)}`;
}
