import { IconButton, type IconButtonProps, Tooltip } from '@mui/material';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** A button that shows only an icon, with its name as a tooltip and for screen readers. */
export function IconAction({
  icon: Icon,
  label,
  ...props
}: { icon: LucideIcon; label: string } & IconButtonProps): ReactNode {
  const button = (
    <IconButton aria-label={label} {...props}>
      <Icon />
    </IconButton>
  );
  return props.disabled ? button : <Tooltip title={label}>{button}</Tooltip>;
}
