import type { ReactNode } from 'react';
import type { CalibrationStep } from '../../main/station/steps.ts';
import type { Point } from '../../shared/geometry/outline.ts';
import { patchCentres } from '../../shared/station.ts';
import { useText } from '../i18n/language.ts';
import { Handle } from './Handle.tsx';

const place = (share: number): string => `${100 * share}%`;

/** What the operator lays on the preview for a step: a chart's four corner patches, or the two ends of a length. */
export function StepMarks({
  step,
  onChange,
}: {
  step: CalibrationStep;
  onChange(step: CalibrationStep): void;
}): ReactNode {
  const t = useText();
  if (step.kind !== 'chart' && step.kind !== 'length') return null;
  const points = step.kind === 'chart' ? step.corners : step.ends;
  const move = (moved: Point[]): void =>
    onChange(step.kind === 'chart' ? { ...step, corners: moved } : { ...step, ends: moved });
  const [from, to] = points;
  return (
    <>
      <svg aria-hidden width="100%" height="100%" stroke="#000" fill="#fff" style={{ position: 'absolute', inset: 0 }}>
        {step.kind === 'chart' ? (
          [...patchCentres(points).entries()].map(([patch, { x, y }]) => (
            <circle key={patch} cx={place(x)} cy={place(y)} r={3.5} />
          ))
        ) : (
          <line
            x1={place(from.x)}
            y1={place(from.y)}
            x2={place(to.x)}
            y2={place(to.y)}
            stroke="#ff4081"
            strokeWidth={1.5}
          />
        )}
      </svg>
      {[...points.entries()].map(([index, point]) => (
        <Handle
          key={index}
          label={t(`Mark ${index + 1}`, `标记 ${index + 1}`)}
          at={point}
          onMove={(spot) => move(points.with(index, spot))}
        />
      ))}
    </>
  );
}
