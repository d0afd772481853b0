/** Format 2: models and forecasts. */
export const MODEL_CHANGES = '';
