import { type Text, text } from '../../shared/text.ts';

function section(guide: string, en: string, zh: string): Text {
  return text(`guides/${guide}.md#${en}`, `zh/${guide}.md#${zh}`);
}

/** Where Help opens, as addresses within docs/. A route's topic also serves the routes beneath it. */
export const TOPICS = {
  '/': section('technician', 'start', '开始使用'),
  '/library': section('technician', 'import-pictures', '导入图片'),
  '/library/lots': section('technician', 'lots', '批次'),
  '/capture': section('technician', 'capture', '采集'),
  '/label': section('technician', 'label', '标注'),
  '/label/wall': section('technician', 'label-hundreds-at-once', '成批标注'),
  '/label/review': section('technician', 'review', '复核'),
  '/panel': section('taster', 'lead-a-tasting', '组织审评'),
  '/panel/tasters': section('taster', 'read-the-results', '查看结果'),
  '/train': section('engineer', 'train', '训练'),
  '/inspect': section('technician', 'inspect-a-lot', '检验批次'),
  '/inspect/reports': section('technician', 'issue-the-report', '签发报告'),
  '/inspect/trends': section('technician', 'issue-the-report', '签发报告'),
  '/inspect/specifications': section('engineer', 'write-a-specification', '制定质量标准'),
  '/inspect/method': section('engineer', 'release-for-inspection', '发布检验方法'),
  '/deploy': section('engineer', 'push-to-sorters', '下发到分选机'),
  '/deploy/try': section('engineer', 'try-the-model', '试分选'),
  '/deploy/line': section('engineer', 'try-the-model', '试分选'),
  '/settings': section('installing', 'back-up', '备份'),
  scoring: section('taster', 'score', '评分'),
  signIn: section('installing', 'share-with-the-lab', '多人共用'),
  recovery: section('installing', 'if-something-goes-wrong', '遇到问题'),
};

export type Topic = keyof typeof TOPICS;

export function topicAt(route: string): Topic {
  return (Object.keys(TOPICS) as Topic[]).findLast((topic) => route.startsWith(topic)) ?? '/';
}
