import { z } from 'zod';
import { FieldError } from '../../shared/errors.ts';
import { nameSchema, nothing } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { found } from '../workspace/found.ts';
import { getLot, updateLot } from '../workspace/lots.ts';
import { command, inWorker, query } from '../workspace/operation.ts';
import { findSupplier, type Supplier } from '../workspace/suppliers.ts';

export const supplierOperations = {
  /** A supplier comes with its first lot, and is listed while it has any. */
  'suppliers.list': query('staff', nothing, ({ workspace }) =>
    workspace.all<Supplier & { lots: number }>(
      `SELECT suppliers.id, name, count(*) AS lots FROM suppliers JOIN lots ON supplier_id = suppliers.id
       GROUP BY suppliers.id ORDER BY name`,
    ),
  ),

  'suppliers.rename': inWorker(
    command(
      'staff',
      z.object({ supplier: nameSchema, name: nameSchema, merge: z.boolean().default(false) }),
      ({ workspace }, { supplier, name, merge }): void =>
        workspace.transact(() => {
          const lotsOf = (id: number): { id: number }[] =>
            workspace.all('SELECT id FROM lots WHERE supplier_id = ?', id);
          const { id } = found(findSupplier(workspace, supplier), text('supplier', '供应商'));
          const kept = findSupplier(workspace, name)?.id ?? id;
          if (kept !== id && !merge && lotsOf(kept).length > 0) {
            throw new FieldError(
              'name',
              `Another supplier is called "${name}". Merge the two, or choose another name.`,
              `已有供应商“${name}”。请合并两者，或换一个名称。`,
            );
          }
          workspace.run('UPDATE suppliers SET name = ? WHERE id = ?', name, kept);
          for (const lot of lotsOf(id)) updateLot(workspace, { ...getLot(workspace, lot.id), supplier: name });
        }),
    ),
  ),
};
