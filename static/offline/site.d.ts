/** xtask/src/site/seal.rs writes this at the top of the service worker. */
declare const SITE: {
  /** Where this build's code is. */
  folder: string;
  /** The digest of each file that the page needs, by its path in the site. */
  files: Record<string, string>;
  packs: Record<string, string>;
  policy: string;
};
