import type { Report } from '../../../shared/history';
import type { Model, Source } from '../../model';
import { modelOf, type Scorer } from '../published';
import { ensureBackend } from '../tensor/backends';
import { Parameters } from '../tensor/parameters';
import { explainReading, type Reading, readReport } from '../text/reading';
import { Vocabulary } from '../text/vocabulary';
import { type Design, networkOf } from './blueprint';
import { attribute } from './heatmap';
import { layerShapes, logitsOf } from './network';
import { learn, settingsSchema } from './training';

async function load(design: Design, { data: { settings, arrays } }: Source, people: string[]): Promise<Scorer> {
  const { terms, wordWidth, width } = settingsSchema.parse(settings);
  await ensureBackend();
  const vocabulary = new Vocabulary(terms);
  const network = networkOf({ design, wordWidth, width });
  const parameters = new Parameters(
    { words: [terms.length, wordWidth], ...layerShapes(network, people.length) },
    arrays,
  );
  const read = (report: Report): Reading => readReport(report, network.positions, (term) => vocabulary.has(term));
  return {
    score: (reports) =>
      logitsOf(
        network,
        parameters,
        reports.map((report) => vocabulary.encode(read(report).terms)),
      ),
    async explain(report, wanted) {
      const reading = read(report);
      const attributionFor = await attribute(network, parameters, arrays, vocabulary.encode(reading.terms));
      return attributionFor
        ? wanted.map(attributionFor).map(({ shares, bias }) => explainReading(reading, shares, bias))
        : [];
    },
  };
}

export function classifier(design: Design): Model {
  return modelOf({ learn: (lesson) => learn(design, lesson), load: (source, people) => load(design, source, people) });
}
