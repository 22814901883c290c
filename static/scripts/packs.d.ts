/** The digest of each pack, by its path in the site. xtask/src/site/seal.rs writes it. */
export const PACKS: Record<string, string>;
