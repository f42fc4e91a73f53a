import { Box, Link } from '@mui/material';
import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import { follow, type ManualPlace, markdownOf, pictureOf } from './pages.ts';

const ruled = { border: 1, borderColor: 'divider' };
const PROSE = {
  fontSize: 15,
  lineHeight: 1.65,
  '& h1': { fontSize: 24 },
  '& h2': { fontSize: 19, mt: 4, mb: 1 },
  '& h3': { fontSize: 16 },
  '& :is(h1, h2, h3)': { scrollMarginTop: 16 },
  // Room is kept before a picture loads, so that the heading that was scrolled to stays in place.
  '& img': { ...ruled, borderRadius: 1, width: '100%', aspectRatio: '16 / 10', objectFit: 'contain' },
  '& table': { borderCollapse: 'collapse', my: 2, fontSize: 14 },
  '& :is(th, td)': { ...ruled, px: 1, py: 0.5, textAlign: 'start', verticalAlign: 'top' },
  '& code': { fontSize: 13 },
  '& pre': { ...ruled, borderRadius: 1, p: 1.5, bgcolor: 'background.default', whiteSpace: 'pre-wrap' },
};

interface Props {
  file: string;
  onFollow(place: ManualPlace): void;
}

export const Page = memo(function Page({ file, onFollow }: Props): ReactNode {
  const components: Components = {
    a({ href = '', children }) {
      const place = follow(href, file);
      if (!place) return children;
      return (
        <Link component="button" sx={{ font: 'inherit', verticalAlign: 'baseline' }} onClick={() => onFollow(place)}>
          {children}
        </Link>
      );
    },
    img: ({ src = '', alt }) => <img src={pictureOf(follow(src, file)?.file ?? '')} alt={alt} />,
  };
  return (
    <Box lang={file.startsWith('zh/') ? 'zh-CN' : 'en'} sx={PROSE}>
      <Markdown remarkPlugins={[remarkGfm]} rehypePlugins={[rehypeSlug]} components={components}>
        {markdownOf(file)}
      </Markdown>
    </Box>
  );
});
