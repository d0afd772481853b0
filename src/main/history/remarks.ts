import type { Remark } from '../../shared/history';
import type { Topic } from '../../shared/questions';

const REQUEST =
  /\b(?:(?:can|could|would) you|please|pls|we(?:'d| will| would)? need|do you have|which|what)\b[^.?!\n]{0,120}/gi;
const TOPIC_WORDS: Record<Topic, RegExp> = {
  steps: /steps|how to repro|instructions/i,
  example:
    /(?:test|repro\w*) ?(?:case|project|app)|sample|example|snippet|minimal|\brepro\b|(?:attach|share|provide).*(?:project|code)/i,
  version: /(?:which|what|provide|include|add|tell).*(?:version|build\b|\bOS\b|platform)|version info/i,
  log: /\blogs?\b|\btrace\b|(?:stack|back)trace|crash ?report|dump\b|build output/i,
  picture: /screen ?(?:shot|cast|recording)|video/i,
};
const PATCH =
  /\b(?:attach\w*|propos\w+|upload\w*|here(?:'s| is)|submitted|opened|sent|created)\b[^.?!]{0,50}\b(?:patch|PR|pull request|merge request)\b|\bpatch (?:attached|available)|\/pull\/\d|\bCL https?:/i;
const VOLUNTEER =
  /\bI(?:'ll| will| can|'d like to| would like to|'m| am)(?: \w+)? (?:take (?:this|it|care|a look)|work(?:ing)? on|fix\b|look(?:ing)? into|handle|pick)|\bassign (?:this |it )?to me|\b(?:can|may) I (?:work on|take)/i;

/** What a comment does, as far as English phrases tell. A reporter asks nothing of themselves. */
export function remarkOf(author: string, at: number, opening: string, isReporter: boolean): Remark {
  const text = opening.replace(/^>.*$/gm, '');
  const requests = isReporter ? '' : text.match(REQUEST)?.join('\n');
  const asks = requests
    ? (Object.keys(TOPIC_WORDS) as Topic[]).filter((topic) => TOPIC_WORDS[topic].test(requests))
    : [];
  return {
    author,
    at,
    isQuestion: asks.length > 0 || /\?(?:\s|$)/.test(text),
    asks: asks.length > 0 ? asks : null,
    offer: PATCH.test(text) ? 'patch' : VOLUNTEER.test(text) ? 'help' : null,
  };
}
