import { html } from 'hono/html';
import sharp from 'sharp';
import { pathOf, type Size } from '../../../shared/geometry/outline.ts';
import type { MarkedPortion, NamedClass } from '../../../shared/inspection/result.ts';
import { casingOf } from '../../../shared/palette.ts';
import { UNKNOWN } from '../../../shared/unknown.ts';
import { loadPicture } from '../../store/load.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** About 280 dpi at half the width of A4. */
const SIDE = 960;
const LINE = 2.5;

/** A portion as a JPEG, with each piece and part outlined in its colour. An overruled piece's line is dashed. */
export async function markedPicture(
  workspace: Workspace,
  portion: MarkedPortion,
  classes: NamedClass[],
): Promise<Size & { bytes: Buffer }> {
  const { data, width, height } = await loadPicture(workspace, portion.hash, SIDE);
  const line = (LINE * Math.max(portion.width, portion.height)) / SIDE;
  // The calls on a portion that was left out mean nothing.
  const marks = portion.doubts.length > 0 ? [] : portion.marks;
  const paths = marks.map(({ outline, classId, unknown, overrule }) => {
    const colour =
      classes.find(({ id }) => id === (overrule?.classId ?? classId))?.colour ?? (unknown ? UNKNOWN.colour : '#808080');
    return html`<path d="${pathOf(outline)}" stroke="${casingOf(colour)}" stroke-width="${2 * line}" />
      <path d="${pathOf(outline)}" stroke="${colour}" stroke-dasharray="${overrule ? 2 * line : 'none'}" />`;
  });
  const parts = portion.parts.map(
    ({ outline, colour }) => html`<path d="${pathOf(outline)}" stroke="${casingOf(colour)}" />
      <path d="${pathOf(outline)}" stroke="${colour}" stroke-width="${line / 2}" />`,
  );
  const svg =
    await html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" preserveAspectRatio="none"
    viewBox="0 0 ${portion.width} ${portion.height}" fill="none" stroke-width="${line}" stroke-linejoin="round">${paths}${parts}</svg>`;
  const bytes = await sharp(data, { raw: { width, height, channels: 3 } })
    .composite([{ input: Buffer.from(String(svg)), unlimited: true }])
    .jpeg({ quality: 80, chromaSubsampling: '4:4:4' })
    .toBuffer();
  return { bytes, width, height };
}
