// The oldest browsers that the page is built for. docs/page.md names the same.

export const OLDEST_BROWSERS = { chrome: 113, firefox: 121, safari: 16.4 };
