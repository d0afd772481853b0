import { IconPhoto } from '@tabler/icons-react';
import { createElement, Fragment, type ReactNode, useMemo, useState } from 'react';
import { counted } from '../../../shared/wording';
import { BugLink } from './BugLink';
import { foldsOf } from './folds';
import { HeatText } from './HeatText';
import type { Heatmap, Mark } from './heat-marks';
import { type Home, isWebAddress } from './markup/links';
import { leavesOf, type MarkupNode, splitAround } from './markup/nodes';
import { parseMarkup } from './markup/parse';
import classes from './report.module.css';

interface Drawing {
  marks: Mark[];
  /** The piece of text in which the model stopped reading, and the offset in it. */
  cut?: { leaf: MarkupNode; at: number };
}

function drawAll(nodes: MarkupNode[], drawing: Drawing): ReactNode {
  return [...nodes.entries()].map(([position, node]) => <Fragment key={position}>{draw(node, drawing)}</Fragment>);
}

function draw(node: MarkupNode, drawing: Drawing): ReactNode {
  const { marks, cut } = drawing;
  if (node.kind === 'text') {
    if (cut?.leaf !== node) return <HeatText text={node.text} start={node.start} marks={marks} />;
    return (
      <>
        <HeatText text={node.text.slice(0, cut.at)} start={node.start} marks={marks} />
        <span className={classes.cut}>The model stopped reading here</span>
        {node.text.slice(cut.at)}
      </>
    );
  }
  const children = drawAll(node.children, drawing);
  switch (node.kind) {
    case 'bug':
      return (
        <BugLink id={node.id} text={drawAll(leavesOf(node), drawing)}>
          {children}
        </BugLink>
      );
    case 'image':
    case 'link': {
      // An image is never fetched, since that would tell its host who read the bug and when.
      const icon = node.kind === 'image' && <IconPhoto size={14} role="img" aria-label="Image" />;
      const label = node.children.length > 0 ? children : node.href;
      if (!isWebAddress(node.href))
        return (
          <span>
            {icon}
            {label}
          </span>
        );
      return (
        <a href={node.href} title={node.href} target="_blank" rel="noreferrer">
          {icon}
          {label}
        </a>
      );
    }
    case 'heading':
      return <h3>{children}</h3>;
    case 'hr':
      return <hr />;
    case 'table':
      return (
        <table>
          <tbody>{children}</tbody>
        </table>
      );
    default:
      return createElement(node.kind, { start: node.firstNumber }, children);
  }
}

function Fold({ closed, label, children }: { closed: ReactNode; label: string; children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div className={classes.fold}>
      {isOpen ? children : closed}
      <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        {isOpen ? 'Show less' : label}
      </button>
    </div>
  );
}

/** A bug's title, in which only backticks are markup. */
export function Summary({ text, marks = [] }: { text: string; marks?: Mark[] }): ReactNode {
  const nodes = splitAround({ kind: 'text', text, start: 0 }, /(?<!\w)`([^`]+)`/g, ([, code], start) => [
    { kind: 'code', children: [{ kind: 'text', text: code, start: start + 1 }] },
  ]);
  return drawAll(nodes, { marks });
}

interface ProseProps {
  text: string;
  home: Home;
  heat?: Heatmap | null;
  marks?: Mark[];
}

/** A description or a comment. All of it becomes text nodes and plain elements, never HTML. */
export function Prose({ text, home: { id, url }, heat, marks = [] }: ProseProps): ReactNode {
  const blocks = useMemo(() => parseMarkup(text, { id, url }), [text, id, url]);
  const cutAt = heat?.explanation.cutAt ?? Number.POSITIVE_INFINITY;
  const leaf = blocks.flatMap(leavesOf).find(({ start, text: piece }) => start + piece.length > cutAt);
  const drawing = { marks, cut: leaf && { leaf, at: Math.max(0, cutAt - leaf.start) } };
  // Whoever asks for every token's weight wants to see every token.
  if (heat && !heat.brief) return <div className={classes.prose}>{drawAll(blocks, drawing)}</div>;

  const templates = heat?.explanation.templates.filter(({ field }) => field === 'description') ?? [];
  return (
    <div className={classes.prose}>
      {...foldsOf(blocks, templates).map(({ whole, fold }) => {
        if (!fold) return drawAll(whole, drawing);
        const hidden = marks.filter(({ start }) => start >= fold.start && start < fold.end).length;
        const notes = [
          fold.label,
          hidden > 0 && counted(hidden, 'marked word'),
          cutAt >= fold.start && cutAt < fold.end && 'the model stopped reading in these',
        ];
        return (
          <Fold key={fold.start} closed={drawAll(fold.preview, drawing)} label={notes.filter(Boolean).join(' · ')}>
            {drawAll(whole, drawing)}
          </Fold>
        );
      })}
    </div>
  );
}
