export const OPENINGS = [
  'This happens every time.',
  'It started last week.',
  'Two people on my team see it too.',
  'I can reproduce it in a new notebook.',
  'It only happens now and then.',
  'A customer wrote in about this today.',
];

export const ENDINGS = ['', '', ' on Windows', ' on macOS', ' on Linux', ' after an upgrade', ' in shared notebooks'];

/** What sets one fault apart from its neighbours, and what a duplicate has in common with its original. */
export const CIRCUMSTANCES = [
  ['a docked', 'a managed', 'a borrowed', 'an encrypted', 'a throttled', 'a virtual', 'a kiosk', 'a refurbished'],
  ['laptop', 'tablet', 'workstation', 'netbook', 'terminal', 'convertible', 'desktop', 'handheld'],
  ['Turkish', 'Finnish', 'Polish', 'Korean', 'Greek', 'Dutch', 'Hebrew', 'Czech', 'Welsh', 'Thai', 'Danish', 'Basque'],
];

export const VAGUE = {
  summaries: ['It does not work', 'Broken again', 'Problem with the app', 'Please help', 'Something is wrong', 'Error'],
  descriptions: [
    'Please fix this.',
    'It stopped working.',
    'See the title.',
    'Urgent, nothing works.',
    'Same as before.',
  ],
  questions: [
    'Could you give the steps to reproduce this?',
    'What did you do, and what did you expect? Please give the steps to reproduce it.',
  ],
};

export const WISHES = {
  openings: ['Idea:', 'Wish:', 'Please add', 'Consider adding'],
  things: ['a calendar', 'a mind map', 'a habit tracker', 'voice memos', 'a reading timer', 'stickers', 'a whiteboard'],
  places: ['for students', 'for meetings', 'for recipes', 'for journals', 'for travel', 'for book clubs'],
  reasons: [
    'It would be nice to have some day.',
    'Another app has this feature, and I miss it.',
    'This is only a suggestion, and low priority.',
    'I would love an option for it.',
  ],
};
