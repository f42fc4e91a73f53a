import type KonvaLibrary from 'konva';
import type { Box } from '../../src/shared/geometry/outline.ts';

declare const Konva: typeof KonvaLibrary;

export interface PeerScene {
  pictureUrl: string;
  pieces: { points: number[]; colour: string }[];
  box: Box;
}

/**
 * Runs in the page: the usual Konva labelling canvas, with a node for each outline. Picture and hover have layers of
 * their own, and hit detection is off while the view moves, as Konva's performance tips advise.
 */
export async function mountPeer({ pictureUrl, pieces, box }: PeerScene): Promise<void> {
  const container = document.body.appendChild(document.createElement('div'));
  container.role = 'application';
  container.style.cssText = `position: absolute; left: ${box.x}px; top: ${box.y}px`;
  const stage = new Konva.Stage({ container, width: box.width, height: box.height });
  const [photo, outlines, live] = [false, true, false].map((listening) => new Konva.Layer({ listening }));
  const image = await createImageBitmap(await (await fetch(pictureUrl)).blob());
  photo.add(new Konva.Image({ image }));
  const style = {
    closed: true,
    strokeScaleEnabled: false,
    perfectDrawEnabled: false,
    shadowForStrokeEnabled: false,
    hitStrokeWidth: 0,
  };
  for (const { points, colour } of pieces)
    outlines.add(new Konva.Line({ ...style, points, stroke: colour, strokeWidth: 1.5, fill: `${colour}50` }));
  const hovered = new Konva.Line({ ...style, stroke: 'white', strokeWidth: 2 });
  live.add(hovered);

  const scale = Math.min((box.width - 16) / image.width, (box.height - 16) / image.height);
  stage
    .scale({ x: scale, y: scale })
    .position({ x: (box.width - scale * image.width) / 2, y: (box.height - scale * image.height) / 2 });
  stage.add(photo, outlines, live);

  let last = { x: 0, y: 0 };
  container.addEventListener('wheel', ({ clientX, clientY, deltaY }) => {
    const [x, y, factor] = [clientX - box.x, clientY - box.y, Math.exp(-0.002 * deltaY)];
    outlines.listening(false);
    stage.position({ x: x - factor * (x - stage.x()), y: y - factor * (y - stage.y()) });
    stage.scale({ x: factor * stage.scaleX(), y: factor * stage.scaleX() });
  });
  container.addEventListener('pointermove', ({ clientX, clientY, buttons }) => {
    if (outlines.listening() === Boolean(buttons)) outlines.listening(!buttons);
    if (buttons) stage.move({ x: clientX - last.x, y: clientY - last.y });
    else hovered.points(outlines.getIntersection({ x: clientX - box.x, y: clientY - box.y })?.getAttr('points') ?? []);
    last = { x: clientX, y: clientY };
  });
}
