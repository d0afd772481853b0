export const PROJECT_EXTENSION = '.whofix';
