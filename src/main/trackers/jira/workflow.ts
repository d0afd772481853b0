import { z } from 'zod';
import { type Reading, resolutionKey } from '../../../shared/meaning';
import { type ProjectFacts, TrackerRefusal } from '../tracker';
import type { JiraClient } from './client';
import { issuePath } from './fetching';
import { stockReading } from './terms';

const resolutionSchema = z.object({ id: z.string(), name: z.string() });
const transitionSchema = z.object({
  id: z.string(),
  to: z.object({ name: z.string(), statusCategory: z.object({ key: z.string() }) }),
  fields: z
    .object({ resolution: z.object({ allowedValues: z.array(resolutionSchema).default([]) }).optional() })
    .default({}),
});

type Transition = z.infer<typeof transitionSchema>;

/** The body of a request for a transition. */
export interface Step {
  transition: { id: string };
  fields?: { resolution: { id: string } };
}

/** One way to close an issue: a transition, and a resolution if its screen asks for one. */
interface Ending {
  name: string;
  reading: Reading | null;
  step: Step;
}

/** The steps that this account can take from an issue's status. */
export class Workflow {
  private constructor(
    private readonly transitions: Transition[],
    private readonly facts: ProjectFacts,
  ) {}

  static async of(client: JiraClient, id: string, facts: ProjectFacts): Promise<Workflow> {
    const schema = z.object({ transitions: z.array(transitionSchema) });
    const { transitions } = await client.get(schema, `${issuePath(id)}/transitions`, { expand: 'transitions.fields' });
    if (transitions.length === 0) throw new TrackerRefusal('This account may not change the status of this issue.');
    return new Workflow(transitions, facts);
  }

  /** Into the first of the categories that can be reached. */
  stepInto(...categories: string[]): Step {
    const [transition] = categories.flatMap((key) => this.into(key));
    if (!transition) throw new TrackerRefusal("The workflow has no such step from the issue's status.");
    return { transition: { id: transition.id } };
  }

  /** An ending of that name, or else the only one of its meaning. A refusal is never closed as done. */
  closingAs(resolution: string): Step {
    const endings = this.endings();
    const wanted = this.facts.readingOf('resolution', resolution);
    const alike = endings.filter(({ reading }) => reading === wanted && wanted !== 'unknown');
    const ending =
      endings.find(({ name }) => name.toLowerCase() === resolution.toLowerCase()) ??
      endings.find(({ name }) => resolutionKey(name) === resolutionKey(resolution)) ??
      (new Set(alike.map(({ name }) => name)).size === 1 ? alike[0] : undefined);
    if (ending) return ending.step;
    const others = [...new Set(endings.map(({ name }) => name))].join(', ');
    throw new TrackerRefusal(
      `The workflow cannot close this issue as ${resolution}${others ? `, only as ${others}` : ' from its status'}.`,
    );
  }

  /** Where the workflow has no word for it, any plain ending does, since the link says the rest. */
  closingAsDuplicate(): Step {
    const endings = this.endings();
    const ending =
      endings.find(({ reading }) => reading === 'duplicate') ??
      endings.find(({ step, reading }) => !step.fields && reading !== 'declined') ??
      endings.find(({ reading }) => reading === 'declined');
    return ending?.step ?? this.closingAs('Duplicate');
  }

  private into(category: string): Transition[] {
    return this.transitions.filter(({ to }) => to.statusCategory.key === category);
  }

  private endings(): Ending[] {
    return this.into('done').flatMap(({ id, to, fields }): Ending[] => {
      if (!fields.resolution)
        return [{ name: to.name, reading: this.facts.readingOf('resolution', to.name), step: { transition: { id } } }];
      return fields.resolution.allowedValues.map((resolution) => {
        const reading = this.facts.readingOf('resolution', resolution.name);
        return {
          name: resolution.name,
          reading: reading === 'unknown' ? (stockReading(resolution.id) ?? reading) : reading,
          step: { transition: { id }, fields: { resolution: { id: resolution.id } } },
        };
      });
    });
  }
}
