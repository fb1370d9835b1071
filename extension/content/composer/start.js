/** @type {Record<string, Site>} */
const SITES_BY_HOST = { "x.com": X_SITE, "twitter.com": X_SITE, "bsky.app": BLUESKY_SITE };

// Any other host that we run on is a Mastodon instance that the user has enabled.
watchComposers(
  SITES_BY_HOST[location.hostname.replace(/^mobile\./, "")] ?? MASTODON_SITE,
  contentLifetime,
);
