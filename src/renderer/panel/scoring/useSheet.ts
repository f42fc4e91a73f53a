import { useState, useSyncExternalStore } from 'react';
import { scoreFault } from '../../../shared/panel/factor.ts';
import type { Mark, Sheet } from '../../../shared/panel/sheet.ts';
import type { Text } from '../../../shared/text.ts';
import type { Delivery, Outbox } from './outbox.ts';

export interface Place {
  cup: number;
  factor: number;
}

export interface SheetControl {
  /** With this page's entries laid over what the engine sent. */
  cups: Sheet['cups'];
  delivery: Delivery;
  place: Place;
  /** What is being typed at `place`, until it is entered. */
  draft: string | null;
  fault: Text | undefined;
  type(draft: string | null): void;
  /** Enters the draft, and says whether it could. */
  commit(): boolean;
  /** A draft that is out of range holds the taster where they are. */
  go(place: Place): void;
  toggleTerm(term: string): void;
}

/** A score as typed on any keyboard: null for nothing, and NaN for nonsense. */
export function typedScore(typed: string): number | null {
  const plain = typed.normalize('NFKC').trim().replace(/[,。]/, '.');
  if (plain === '') return null;
  return /^-?[\d.]+$/.test(plain) ? Number(plain) : Number.NaN;
}

function overlaid({ cups }: Sheet, { entries }: Delivery): Sheet['cups'] {
  const latest = new Map(entries.map((entry) => [`${entry.code} ${entry.factor}`, entry]));
  return cups.map(({ code, marks }) => ({
    code,
    marks: marks.map((mark, factor) => latest.get(`${code} ${factor}`) ?? mark),
  }));
}

function firstGap(cups: Sheet['cups']): Place {
  const gaps = cups.map(({ marks }, cup) => ({ cup, factor: marks.findIndex(({ value }) => value === null) }));
  return gaps.find(({ factor }) => factor >= 0) ?? { cup: 0, factor: 0 };
}

export function useSheet(sheet: Sheet, outbox: Outbox): SheetControl {
  const delivery = useSyncExternalStore(outbox.subscribe, outbox.get);
  const cups = overlaid(sheet, delivery);
  const [place, setPlace] = useState(() => firstGap(cups));
  const [draft, setDraft] = useState<string | null>(null);
  const [fault, setFault] = useState<Text>();

  /** Read afresh, because one tap can enter both a score and a term. */
  function amend(change: (mark: Mark) => Partial<Mark>): void {
    const { code, marks } = overlaid(sheet, outbox.get())[place.cup];
    const mark = marks[place.factor];
    const { value, terms } = { ...mark, ...change(mark) };
    if (value !== mark.value || terms !== mark.terms) outbox.add({ code, factor: place.factor, value, terms });
  }

  function type(typed: string | null): void {
    setDraft(typed);
    setFault(undefined);
  }

  function commit(): boolean {
    if (draft === null) return true;
    const value = typedScore(draft);
    const refusal = value === null ? undefined : scoreFault(sheet.factors[place.factor], value);
    if (refusal) {
      setFault(refusal);
      return false;
    }
    amend(() => ({ value }));
    type(null);
    return true;
  }

  return {
    cups,
    delivery,
    place,
    draft,
    fault,
    type,
    commit,
    go: (next) => void (commit() && setPlace(next)),
    toggleTerm(term) {
      commit();
      amend(({ terms }) => ({
        terms: terms.includes(term) ? terms.filter((other) => other !== term) : [...terms, term],
      }));
    },
  };
}
