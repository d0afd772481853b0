import type { Reading } from '../../shared/meaning';

/** Case, accents and punctuation dropped, so that WONT_FIX and "Won’t fix" are one. */
export function plainWords(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .normalize('NFC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Alternatives, parted by commas. The spaces within one are optional. */
const anyOf = (list: string): string => `(?:${list.trim().replace(/,\s*/g, '|').replace(/ /g, ' ?')})`;
const containing = (list: string): RegExp => new RegExp(`(?:^| )${anyOf(list)}(?: |$)`, 'u');
const exactly = (list: string, prefix = ''): RegExp => new RegExp(`^${prefix}${anyOf(list)}$`, 'u');

const DUPLICATES = `duplicates?, duplicated, dupe?, duplikat, duplicad[oa], duplicat[oa], duplicaat, doublon, duplique,
  dubblett, дубликат, дубль, 重复, 重複, 중복`;
const REFUSALS = `wont (?:fix|do|implement), will not (?:fix|do), invalid, not (?:a )?(?:bug|problem|issue|planned),
  not reproducible, (?:cannot|cant|unable to|no) repro(?:duce)?, unreproducible, works for me, (?:by|as) design(?:ed)?,
  work(?:s|ing) as (?:intended|designed|expected), out of scope, obsolete, outdated, stale, rotten, inactive, abandoned,
  no (?:response|reply|recent activity|issue activity), timed? out, expired, declined, rejected, spam, auto closed,
  cancell?ed, cancell?ad[oa], annulee?, annullat[oa], abgebrochen, storniert, geannuleerd, anulowan[eoy], отмен[её]?н[оа]?,
  withdrawn, retracted, discarded, dropped, aborted, abgelehnt, verworfen, rechazad[oa], descartad[oa], rejeitad[oa],
  rejetee?, refusee?, abandonnee?, afgewezen, rifiutat[oa], odrzucon[eoy], отклонен[оа]?, 已?取消, 已?拒绝, キャンセル, 却下, 취소됨?`;
/** These close a bug unfixed, but as a status or a label they can as well describe an open one. */
const OTHER_ENDS = `incomplete, incomplet[ao]?, unvollstandig, insufficient (?:data|info), needs? (?:more )?info(?:rmation)?,
  later, remind, deferred, postponed, hold, moved, migrated, transferred, upstream, downstream, external, third party,
  answered, information provided, workaround, eol, superseded, unsupported, inactivity, user error, ungultig, invalid[aeo],
  unfixed, unresolved, cantfix, notabug, notourbug, notgnome, noresponse, nofix`;
const NEGATIONS =
  'no, not, never, wont, cant, cannot, dont, unable, nicht, kein\\w*, ne, non, pas, nao, niet, geen, nie, ej, inte, ikke, ei, не';
const UNSPACED_REFUSALS = /不|无法|無法|未|无效|ない|できず|않|없|불가/u;
const FIXES = `fix(?:ed)?, (?:code|bug|hot) fix, done, completed?, implemented, delivered, shipped, released, deployed, merged,
  committed, patched, solved, corrected, finished, erledigt, fertig, behoben, gelost, umgesetzt, list[oa], hech[oa],
  resuelt[oa], solucionad[oa], corregid[oa], finalizad[oa], terminad[oa], completad[oa], terminee?, corrigee?, resolue?, fait,
  fatto, risolt[oa], completat[oa], concluid[oa], resolvid[oa], corrigid[oa], feito, pronto, opgelost, gereed, klaar,
  gotowe, naprawion[eoy], hotovo, klart?, готово?, исправлен[оа]?, выполнен[оа]?, решен[оа]?, 已?完成, 已修复, 已解决,
  完了, 修正済み?, 解決済み?, 완료, 해결됨?, 수정됨`;

const IS = {
  duplicate: containing(DUPLICATES),
  declined: containing(`${REFUSALS}, ${OTHER_ENDS}, ${NEGATIONS}`),
  fixed: containing(FIXES),
  fixedResolution: exactly('resolved, errata, current release, next release, rawhide'),
  openStatus: exactly(
    're ?opened, open, new, unconfirmed, confirmed, assigned, to do, backlog, in progress, in review',
  ),
  closedStatus: exactly(
    'closed, resolved, verified, geschlossen, cerrad[oa], fermee?, fechad[oa], chius[oa], gesloten, закрыт[оа]?, 已?关闭',
  ),
  lastStatus: exactly(
    `${DUPLICATES}, done, erledigt, fertig, listo, terminee?, wont (?:fix|do), cancell?ed, rejected, declined`,
  ),
  plan: exactly(
    'epic, epik, epique, epica, epico, initiative, theme, sub task, unteraufgabe, subtarea, sous tache, subtarefa, подзадача, 子任务, サブタスク',
  ),
};
const LABEL_FAMILY = `(?:${anyOf('resolution, resolved, status, state, closed?(?: as)?, reason, lifecycle, triage, type, kind, issue, meta, \\w')} )?`;
const CLOSING_LABELS: [Reading, RegExp][] = [
  ['duplicate', exactly(DUPLICATES, LABEL_FAMILY)],
  ['declined', exactly(REFUSALS, LABEL_FAMILY)],
];

/** What the name of a closed bug's status or resolution says of how it ended. A refusal may well mention a fix. */
export function outcomeByName(name: string): 'fixed' | 'duplicate' | 'declined' | null {
  const words = plainWords(name);
  if (IS.duplicate.test(words)) return 'duplicate';
  if (IS.declined.test(words) || UNSPACED_REFUSALS.test(words)) return 'declined';
  return IS.fixed.test(words) ? 'fixed' : null;
}

export function resolutionByName(name: string): Reading | null {
  return outcomeByName(name) ?? (IS.fixedResolution.test(plainWords(name)) ? 'fixed' : null);
}

/** Only a whole name counts, since "Dev done" and "Not started" are open. */
export function isOpenByName(status: string): boolean | null {
  const words = plainWords(status);
  if (IS.openStatus.test(words)) return true;
  return IS.closedStatus.test(words) || IS.lastStatus.test(words) ? false : null;
}

/** Only a whole name counts, since "never stale" and "area/invalid-input" close nothing. */
export function labelByName(label: string): Reading {
  const words = plainWords(label);
  return CLOSING_LABELS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'nothing';
}

export function typeByName(type: string): Reading {
  return IS.plan.test(plainWords(type)) ? 'plan' : 'work';
}
