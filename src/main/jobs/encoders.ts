import { cpSync, existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import type { Encoder } from '../../ml/runtime';
import { getOrCreate } from '../../shared/collections';
import { messageOf, UserError } from '../../shared/errors';

const PACKAGE = '@huggingface/transformers';
const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx/model.onnx'];
/** A project file names its encoder, so a name must not be able to lead out of the folder. */
const NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const USUAL_PIECES = 128;

interface Extractor {
  (text: string, options: { pooling: 'mean'; normalize: true }): Promise<{ data: Float32Array }>;
  model: { config: unknown };
}

interface Transformers {
  env: { cacheDir: string; localModelPath: string; allowRemoteModels: boolean };
  pipeline(task: 'feature-extraction', name: string, options: { dtype: 'fp32' }): Promise<Extractor>;
}

const sizesSchema = z.object({ hidden_size: z.number().catch(0), num_hidden_layers: z.number().catch(0) });

/** Pretrained encoders, kept in one folder on this computer. */
export class Encoders {
  private readonly loaded = new Map<string, Promise<Encoder>>();

  constructor(private readonly folder: string) {}

  async install(source: string, mayDownload: boolean): Promise<string> {
    const transformers = await this.library();
    if (existsSync(source)) {
      const missing = FILES.find((file) => !existsSync(join(source, file)));
      if (missing) throw new UserError(`The encoder's folder ${source} lacks ${missing}.`);
      const name = `local/${basename(resolve(source)).replace(/\W/g, '_')}`;
      for (const file of FILES) cpSync(join(source, file), join(this.folder, name, file), { dereference: true });
      return name;
    }
    if (!NAME.test(source)) throw new UserError(`${source} is neither a folder nor a hub name such as owner/model.`);
    if (mayDownload && !this.has(source)) {
      transformers.env.allowRemoteModels = true;
      await transformers.pipeline('feature-extraction', source, { dtype: 'fp32' }).catch((error) => {
        throw new UserError(`${source} could not be downloaded: ${messageOf(error)}`);
      });
    }
    return source;
  }

  async load(name: string): Promise<Encoder> {
    if (!this.has(name))
      throw new UserError(
        `The encoder ${name} is not on this computer; train BERT with its download allowed, or from a folder.`,
      );
    return getOrCreate(this.loaded, name, async () => {
      const extract = await (await this.library()).pipeline('feature-extraction', name, { dtype: 'fp32' });
      const { hidden_size: width, num_hidden_layers: layers } = sizesSchema.parse(extract.model.config);
      const parameters = 12 * layers * width ** 2;
      // The rounds of an evaluation meet the same reports again.
      const vectors = new Map<string, Promise<Float32Array>>();
      const encode = async (text: string): Promise<Float32Array> =>
        (await extract(text, { pooling: 'mean', normalize: true })).data;
      return {
        cost: { parameters, flops: USUAL_PIECES * (2 * parameters + 4 * layers * USUAL_PIECES * width) },
        encode: (text: string) => getOrCreate(vectors, text, () => encode(text)),
      };
    });
  }

  private has(name: string): boolean {
    return NAME.test(name) && FILES.every((file) => existsSync(join(this.folder, name, file)));
  }

  private async library(): Promise<Transformers> {
    const transformers: Transformers = await import(/* @vite-ignore */ PACKAGE).catch(() => {
      throw new UserError(
        `BERT needs a package that Whofix does not ship; in Whofix's folder, run "npm install --no-save ${PACKAGE}".`,
      );
    });
    Object.assign(transformers.env, { cacheDir: this.folder, localModelPath: this.folder, allowRemoteModels: false });
    return transformers;
  }
}
